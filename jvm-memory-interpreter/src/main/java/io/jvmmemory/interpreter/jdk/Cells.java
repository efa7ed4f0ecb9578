package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.PerClass;
import io.jvmmemory.thread.RawAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Memory as {@code Unsafe} addresses it, by an object and an offset. Each access is turned into one
 * of a field, of elements or of a block outside the heap, so a wrong offset is an error and never
 * harms the heap. Values are as {@link Kind} carries them.
 */
final class Cells {
  static final int ARRAY_BASE = 16;

  final NativeMemory outsideHeap;

  private final PerClass<@Nullable JvmField[]> instanceFields =
      new PerClass<>(type -> byOffset(type.instanceFields()));

  private final PerClass<@Nullable JvmField[]> staticFields =
      new PerClass<>(
          type -> byOffset(type.declaredFields().stream().filter(JvmField::isStatic).toList()));

  Cells(DirectMemory directMemory) {
    outsideHeap = new NativeMemory(directMemory);
  }

  private static @Nullable JvmField[] byOffset(List<JvmField> fields) {
    int end = 0;
    for (JvmField field : fields) {
      end = Math.max(end, field.offset() + 1);
    }
    @Nullable JvmField[] table = new JvmField[end];
    for (JvmField field : fields) {
      table[field.offset()] = field;
    }
    return table;
  }

  long get(RawAccess raw, long base, long offset, ValueType as) {
    if (base == RawAccess.NULL) {
      return narrow(outsideHeap.get(offset, as), as);
    }
    if (!raw.typeOf(base).isArray()) {
      JvmField field = fieldAt(raw, base, offset, as);
      return narrow(Kind.of(field.type()).get(raw, base, field), as);
    }
    ValueType element = elementsFor(raw, base, offset, as);
    if (isOneElement(element, offset, as)) {
      return narrow(Kind.of(element).get(raw, base, indexOf(offset, element)), as);
    }
    long bits = 0;
    for (int i = 0; i < as.bytes(); i++) {
      long whole = Kind.of(element).get(raw, base, indexOf(offset + i, element));
      bits |= byteOf(whole, shiftOf(offset + i, element)) << (i * Byte.SIZE);
    }
    return narrow(bits, as);
  }

  void put(RawAccess raw, long base, long offset, ValueType as, long value) {
    if (base == RawAccess.NULL) {
      outsideHeap.put(offset, as, value);
      return;
    }
    if (!raw.typeOf(base).isArray()) {
      JvmField field = fieldAt(raw, base, offset, as);
      Kind.of(field.type()).set(raw, base, field, narrow(value, field.type()));
      return;
    }
    ValueType element = elementsFor(raw, base, offset, as);
    Kind kind = Kind.of(element);
    if (isOneElement(element, offset, as)) {
      kind.set(raw, base, indexOf(offset, element), narrow(value, element));
      return;
    }
    for (int i = 0; i < as.bytes(); i++) {
      int index = indexOf(offset + i, element);
      int shift = shiftOf(offset + i, element);
      long others = kind.get(raw, base, index) & ~(0xFFL << shift);
      kind.set(raw, base, index, narrow(others | (byteOf(value, i * Byte.SIZE) << shift), element));
    }
  }

  byte[] read(RawAccess raw, long base, long offset, int count) {
    if (base == RawAccess.NULL) {
      return outsideHeap.read(offset, count);
    }
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) get(raw, base, offset + i, ValueType.BYTE);
    }
    return bytes;
  }

  void write(RawAccess raw, long base, long offset, byte[] bytes) {
    if (base == RawAccess.NULL) {
      outsideHeap.write(offset, bytes);
      return;
    }
    for (int i = 0; i < bytes.length; i++) {
      put(raw, base, offset + i, ValueType.BYTE, bytes[i]);
    }
  }

  private JvmField fieldAt(RawAccess raw, long base, long offset, ValueType as) {
    JvmClass type = raw.typeOf(base);
    JvmField field = lookUp(instanceFields.get(type), offset);
    if (field == null && type.name().equals("java.lang.Class")) {
      field = lookUp(staticFields.get(raw.mirroredClass(base)), offset);
    }
    if (field == null || field.type().bytes() != as.bytes() || !compatible(field.type(), as)) {
      throw unsafe(type, offset, as);
    }
    return field;
  }

  private static @Nullable JvmField lookUp(@Nullable JvmField[] table, long offset) {
    return offset >= 0 && offset < table.length ? table[(int) offset] : null;
  }

  private static ValueType elementsFor(RawAccess raw, long array, long offset, ValueType as) {
    JvmClass type = raw.typeOf(array);
    ValueType element = type.elementType().orElseThrow();
    long end = ARRAY_BASE + (long) raw.length(array) * element.bytes();
    if (offset < ARRAY_BASE
        || offset > end - as.bytes()
        || !compatible(element, as)
        || (as == ValueType.REFERENCE && !isOneElement(element, offset, as))) {
      throw unsafe(type, offset, as);
    }
    return element;
  }

  private static boolean compatible(ValueType held, ValueType as) {
    return (held == ValueType.REFERENCE) == (as == ValueType.REFERENCE);
  }

  private static boolean isOneElement(ValueType element, long offset, ValueType as) {
    return element.bytes() == as.bytes() && shiftOf(offset, element) == 0;
  }

  private static int indexOf(long offset, ValueType element) {
    return (int) ((offset - ARRAY_BASE) >> Integer.numberOfTrailingZeros(element.bytes()));
  }

  private static int shiftOf(long offset, ValueType element) {
    return ((int) offset & (element.bytes() - 1)) * Byte.SIZE;
  }

  private static long byteOf(long bits, int shift) {
    return (bits >>> shift) & 0xFF;
  }

  static long narrow(long bits, ValueType type) {
    return switch (type) {
      case BOOLEAN -> (byte) bits == 0 ? 0 : 1;
      case BYTE -> (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      case INT, FLOAT -> (int) bits;
      default -> bits;
    };
  }

  private static GuestException unsafe(JvmClass type, long offset, ValueType as) {
    return new GuestException(
        InternalError.class,
        "unsafe access: an instance of " + type + " has no " + as + " at offset " + offset);
  }
}
