package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.util.Locale;

/** {@code System.arraycopy}. The model does the copy, and a refusal is put in HotSpot's words. */
final class ArrayCopy implements Native {
  @Override
  public void run(Call call) {
    long source = call.objectAt(0);
    long destination = call.objectAt(2);
    int from = call.intAt(1);
    int to = call.intAt(3);
    int count = call.intAt(4);
    try {
      call.raw.copyElements(source, from, destination, to, count);
    } catch (ArrayStoreException | ArrayIndexOutOfBoundsException e) {
      explain(call.raw, source, from, destination, to, count);
    }
  }

  private static void explain(
      RawAccess raw, long source, int from, long destination, int to, int count) {
    JvmClass sourceType = raw.typeOf(source);
    JvmClass destinationType = raw.typeOf(destination);
    if (!sourceType.isArray()) {
      throw mismatch("source type " + sourceType + " is not an array");
    } else if (!destinationType.isArray()) {
      throw mismatch("destination type " + destinationType + " is not an array");
    } else if (!sourceType.elementType().equals(destinationType.elementType())) {
      throw mismatch(
          "type mismatch: can not copy "
              + kind(sourceType)
              + "[] into "
              + kind(destinationType)
              + "[]");
    }
    String sourceText = kind(sourceType) + "[" + raw.length(source) + "]";
    String destinationText = kind(destinationType) + "[" + raw.length(destination) + "]";
    if (from < 0) {
      throw outOfBounds("source index " + from, sourceText);
    } else if (to < 0) {
      throw outOfBounds("destination index " + to, destinationText);
    } else if (count < 0) {
      throw new GuestException(
          ArrayIndexOutOfBoundsException.class, "arraycopy: length " + count + " is negative");
    } else if (count > raw.length(source) - from) {
      throw outOfBounds("last source index " + ((long) from + count), sourceText);
    } else if (count > raw.length(destination) - to) {
      throw outOfBounds("last destination index " + ((long) to + count), destinationText);
    }
    throw copyUpToMismatch(raw, source, from, destination, to);
  }

  /** The elements before the one of the wrong class are copied. */
  private static GuestException copyUpToMismatch(
      RawAccess raw, long source, int from, long destination, int to) {
    JvmClass held = raw.typeOf(source).componentClass().orElseThrow();
    JvmClass wanted = raw.typeOf(destination).componentClass().orElseThrow();
    for (int i = 0; ; i++) {
      long element = raw.getReference(source, from + i);
      if (element != RawAccess.NULL && !raw.typeOf(element).isSubtypeOf(wanted)) {
        return mismatch(
            wanted.isSubtypeOf(held)
                ? "element type mismatch: can not cast one of the elements of "
                    + held
                    + "[] to the type of the destination array, "
                    + wanted
                : "type mismatch: can not copy " + held + "[] into " + wanted + "[]");
      }
      raw.setReference(destination, to + i, element);
    }
  }

  private static String kind(JvmClass arrayClass) {
    ValueType element = arrayClass.elementType().orElseThrow();
    return element == ValueType.REFERENCE
        ? "object array"
        : element.name().toLowerCase(Locale.ROOT);
  }

  private static GuestException mismatch(String problem) {
    return new GuestException(ArrayStoreException.class, "arraycopy: " + problem);
  }

  private static GuestException outOfBounds(String index, String array) {
    return new GuestException(
        ArrayIndexOutOfBoundsException.class,
        "arraycopy: " + index + " out of bounds for " + array);
  }
}
