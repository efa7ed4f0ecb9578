package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Mirrors;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** {@code java.lang.reflect.Array}. */
final class ArrayNatives implements Library {
  private static final int MAX_DIMENSIONS = 255;
  private static final String MISMATCH = "argument type mismatch";

  // The slots of an access.
  private static final int ARRAY = 0;
  private static final int INDEX = 1;
  private static final int VALUE = 2;

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (!method.isNative() || !name.startsWith("java.lang.reflect.Array.")) {
      return null;
    }
    String descriptor = method.descriptor();
    return switch (method.name()) {
      case "newArray" ->
          call ->
              call.pushReference(
                  call.raw.allocateArray(arrayOf(call, call.classAt(0)), length(call.intAt(1))));
      case "multiNewArray" -> ArrayNatives::newArrays;
      case "getLength" ->
          call -> {
            elementType(call);
            call.push(call.raw.length(call.objectAt(ARRAY)));
          };
      case "get" -> ArrayNatives::get;
      case "set" -> ArrayNatives::set;
      default ->
          method.name().startsWith("get")
              ? call -> getPrimitive(call, descriptor.charAt(descriptor.length() - 1))
              : call -> setPrimitive(call, descriptor.charAt(descriptor.length() - 3));
    };
  }

  private static int length(int wanted) {
    if (wanted < 0) {
      throw new GuestException(NegativeArraySizeException.class, Integer.toString(wanted));
    }
    return wanted;
  }

  private static JvmClass arrayOf(Call call, JvmClass component) {
    if (!Mirrors.isPrimitive(component)) {
      if (component.name().lastIndexOf('[') + 1 >= MAX_DIMENSIONS) {
        throw illegal(null);
      }
      return component.arrayClass();
    }
    for (char descriptor : "ZBCSIJFD".toCharArray()) {
      JvmClass array = call.machine.bootClass("[" + descriptor);
      if (call.machine.mirrors.componentOf(array) == component) {
        return array;
      }
    }
    throw illegal(null);
  }

  private static void newArrays(Call call) {
    JvmClass type = call.classAt(0);
    int dimensions = call.raw.length(call.objectAt(1));
    if (dimensions == 0 || dimensions > MAX_DIMENSIONS) {
      throw illegal("Wrong number of dimensions");
    }
    int[] lengths = new int[dimensions];
    for (int i = 0; i < dimensions; i++) {
      lengths[i] = length(call.raw.getInt(call.objectAt(1), i));
      type = arrayOf(call, type);
    }
    try (HandleScope scope = call.thread.model.openScope()) {
      call.pushReference(allocate(scope, type, lengths, 0).raw());
    }
  }

  private static Handle allocate(HandleScope scope, JvmClass type, int[] lengths, int level) {
    Handle array = scope.allocateArray(type, lengths[level]);
    for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++) {
      Handle element = allocate(scope, type.componentClass().orElseThrow(), lengths, level + 1);
      array.set(i, element);
      element.release();
    }
    return array;
  }

  private static char elementType(Call call) {
    return call.raw
        .typeOf(call.objectAt(ARRAY))
        .elementType()
        .orElseThrow(() -> illegal("Argument is not an array"))
        .descriptor();
  }

  private static char primitiveType(Call call) {
    char type = elementType(call);
    if (!Boxes.isPrimitive(type)) {
      throw illegal("Argument is not an array of primitive type");
    }
    return type;
  }

  private static int index(Call call) {
    int index = call.intAt(INDEX);
    if (index < 0 || index >= call.raw.length(call.objectAt(ARRAY))) {
      throw new GuestException(ArrayIndexOutOfBoundsException.class, null);
    }
    return index;
  }

  private static long read(Call call, char type) {
    return Kind.of(type).get(call.raw, call.objectAt(ARRAY), index(call));
  }

  private static void get(Call call) {
    char type = elementType(call);
    Kind.of(type).push(call.frame, read(call, type));
    Boxes.returnBoxed(call, type);
  }

  private static void getPrimitive(Call call, char wanted) {
    char type = primitiveType(call);
    Kind.of(wanted).push(call.frame, widen(read(call, type), type, wanted));
  }

  private static void set(Call call) {
    char type = elementType(call);
    long array = call.objectAt(ARRAY);
    long value = call.nullableAt(VALUE);
    boolean primitive = Boxes.isPrimitive(type);
    if (primitive && value == RawAccess.NULL) {
      throw illegal(null);
    }
    int index = index(call);
    JvmClass arrayClass = call.raw.typeOf(array);
    if (!Boxes.fits(call.raw, value, type, arrayClass.componentClass().orElse(arrayClass))) {
      throw illegal(primitive ? MISMATCH : "array element type mismatch");
    }
    Kind.of(type).set(call.raw, array, index, Boxes.unbox(call.raw, value, type));
  }

  private static void setPrimitive(Call call, char given) {
    char type = primitiveType(call);
    int index = index(call);
    long value = widen(Kind.of(given).load(call.frame, VALUE), given, type);
    Kind.of(type).set(call.raw, call.objectAt(ARRAY), index, value);
  }

  private static long widen(long value, char from, char to) {
    if (!Boxes.widens(from, to)) {
      throw illegal(MISMATCH);
    }
    return Boxes.widen(value, from, to);
  }

  private static GuestException illegal(@Nullable String message) {
    return new GuestException(IllegalArgumentException.class, message);
  }
}
