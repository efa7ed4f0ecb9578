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
    ValueType element = elementsFor(raw, base, offset, as, 1);
    return narrow(
        isOneElement(element, offset, as)
            ? Kind.of(element).get(raw, base, indexOf(offset, element))
            : getBytes(raw, base, element, offset, as.bytes()),
        as);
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
    ValueType element = elementsFor(raw, base, offset, as, 1);
    if (isOneElement(element, offset, as)) {
      Kind.of(element).set(raw, base, indexOf(offset, element), narrow(value, element));
    } else {
      putBytes(raw, base, element, offset, as.bytes(), value);
    }
  }

  /** Reads from an array of primitives, or from outside the heap. */
  byte[] read(RawAccess raw, long base, long offset, int count) {
    if (base == RawAccess.NULL) {
      return outsideHeap.read(offset, count);
    }
    ValueType element = elementsFor(raw, base, offset, ValueType.BYTE, count);
    byte[] bytes = new byte[count];
    for (int done = 0; done < count; done += Long.BYTES) {
      int part = Math.min(Long.BYTES, count - done);
      long bits = getBytes(raw, base, element, offset + done, part);
      for (int i = 0; i < part; i++) {
        bytes[done + i] = (byte) (bits >>> (i * Byte.SIZE));
      }
    }
    return bytes;
  }

  /** Writes to an array of primitives, or outside the heap. */
  void write(RawAccess raw, long base, long offset, byte[] bytes) {
    if (base == RawAccess.NULL) {
      outsideHeap.write(offset, bytes);
      return;
    }
    ValueType element = elementsFor(raw, base, offset, ValueType.BYTE, bytes.length);
    for (int done = 0; done < bytes.length; done += Long.BYTES) {
      int part = Math.min(Long.BYTES, bytes.length - done);
      long bits = 0;
      for (int i = 0; i < part; i++) {
        bits |= Byte.toUnsignedLong(bytes[done + i]) << (i * Byte.SIZE);
      }
      putBytes(raw, base, element, offset + done, part, bits);
    }
  }

  /** Returns up to eight bytes at the low end of a long, reading each of their elements once. */
  private static long getBytes(
      RawAccess raw, long array, ValueType element, long offset, int count) {
    Kind kind = Kind.of(element);
    long bits = 0;
    for (long at = offset; at < offset + count; at = nextElement(at, element)) {
      long whole = kind.get(raw, array, indexOf(at, element)) & lowBytes(element.bytes());
      bits |= (whole >>> shiftOf(at, element)) << ((at - offset) * Byte.SIZE);
    }
    return bits;
  }

  private static void putBytes(
      RawAccess raw, long array, ValueType element, long offset, int count, long bits) {
    Kind kind = Kind.of(element);
    for (long at = offset; at < offset + count; at = nextElement(at, element)) {
      int index = indexOf(at, element);
      int part = (int) (Math.min(nextElement(at, element), offset + count) - at);
      long whole = (bits >>> ((at - offset) * Byte.SIZE)) << shiftOf(at, element);
      if (part < element.bytes()) {
        long written = lowBytes(part) << shiftOf(at, element);
        whole = (whole & written) | (kind.get(raw, array, index) & ~written);
      }
      kind.set(raw, array, index, narrow(whole, element));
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

  /** Returns the type of an array's elements, if it has {@code count} such values at an offset. */
  private static ValueType elementsFor(
      RawAccess raw, long array, long offset, ValueType as, int count) {
    JvmClass type = raw.typeOf(array);
    ValueType element = type.elementType().orElseThrow();
    long end = ARRAY_BASE + (long) raw.length(array) * element.bytes();
    if (offset < ARRAY_BASE
        || offset > end - (long) count * as.bytes()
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

  private static long nextElement(long offset, ValueType element) {
    return (offset | (element.bytes() - 1)) + 1;
  }

  private static long lowBytes(int count) {
    return -1L >>> (Long.SIZE - count * Byte.SIZE);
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
