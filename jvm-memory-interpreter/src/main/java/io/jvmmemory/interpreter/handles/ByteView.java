package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.thread.RawAccess;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** Wider primitives, at any index of a byte array. */
final class ByteView extends Variable {
  /** Java 23 withdrew all but plain access, as it no longer promises to align elements. */
  private static final boolean HAS_ATOMIC_MODES = Runtime.version().feature() < 23;

  private final int bytes;
  private final boolean bigEndian;
  private final boolean signed;

  ByteView(JvmClass byteArray, Type index, Type viewed, int bytes, boolean bigEndian) {
    super(byteArray, viewed, List.of(new Type(byteArray), index));
    this.bytes = bytes;
    this.bigEndian = bigEndian;
    signed = !viewed.symbol.equals(ConstantDescs.CD_char);
  }

  @Override
  boolean isSameAs(Variable other) {
    return other instanceof ByteView view && view.type.equals(type) && view.bigEndian == bigEndian;
  }

  @Override
  boolean supports(Mode mode) {
    if (!HAS_ATOMIC_MODES || mode.onlyReads() || mode.onlyWrites()) {
      return HAS_ATOMIC_MODES || mode.isPlain();
    }
    boolean isNumeric = mode == Mode.GET_AND_ADD || mode.isBitwise();
    return bytes >= Integer.BYTES
        && (!isNumeric || type.kind == Kind.INT || type.kind == Kind.LONG);
  }

  @Override
  void check(RawAccess raw, Mode mode, long array, int index, long operand) {
    checkIndex(index, raw.length(array) - (bytes - 1));
    if (!mode.isPlain() && index % bytes != 0) {
      throw new GuestException(IllegalStateException.class, "Misaligned access at index: " + index);
    }
  }

  @Override
  long get(RawAccess raw, long array, int index) {
    long bits = 0;
    for (int i = 0; i < bytes; i++) {
      bits |= (raw.getInt(array, index + i) & 0xFFL) << shift(i);
    }
    int unused = Long.SIZE - bytes * Byte.SIZE;
    return signed ? bits << unused >> unused : bits;
  }

  @Override
  void set(RawAccess raw, long array, int index, long value) {
    for (int i = 0; i < bytes; i++) {
      raw.setInt(array, index + i, (byte) (value >> shift(i)));
    }
  }

  private int shift(int position) {
    return (bigEndian ? bytes - 1 - position : position) * Byte.SIZE;
  }
}
