package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Mirrors;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * {@code Unsafe}'s single accesses. Only one thread runs at a time, so every access here is atomic.
 */
final class UnsafeNatives implements Library {
  private static final String UNSAFE = "jdk.internal.misc.Unsafe.";
  private static final int PAGE_BYTES = 4096;

  // The slots of an access: the receiver, the base, the offset, then the values.
  private static final int BASE = 1;
  private static final int OFFSET = 2;
  private static final int VALUE = 4;

  private final Cells cells;

  UnsafeNatives(Cells cells) {
    this.cells = cells;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "jdk.internal.misc.UnsafeConstants.<clinit>" ->
          call -> {
            JvmClass constants = method.owner();
            long statics = call.raw.mirror(constants);
            call.raw.setInt(statics, constants.field("ADDRESS_SIZE0"), Long.BYTES);
            call.raw.setInt(statics, constants.field("PAGE_SIZE"), PAGE_BYTES);
            call.raw.setInt(statics, constants.field("UNALIGNED_ACCESS"), 1);
          };
      case "jdk.internal.misc.ScopedMemoryAccess.registerNatives",
          UNSAFE + "fullFence",
          UNSAFE + "loadFence",
          UNSAFE + "storeFence" ->
          Native.NOTHING;
      case "java.util.concurrent.atomic.AtomicLong.VMSupportsCS8" -> Native.returning(1);
      case UNSAFE + "arrayBaseOffset0" -> Native.returning(Cells.ARRAY_BASE);
      case UNSAFE + "arrayIndexScale0" ->
          call -> call.push(call.classAt(1).elementType().orElseThrow().bytes());
      case UNSAFE + "objectFieldOffset1", UNSAFE + "knownObjectFieldOffset0" ->
          UnsafeNatives::fieldOffset;
      case UNSAFE + "ensureClassInitialized0" ->
          call -> call.initialize(call.classAt(1), Native.NOTHING);
      case UNSAFE + "shouldBeInitialized0" ->
          call -> call.push(call.classAt(1).state() != ClassState.INITIALIZED);
      case UNSAFE + "allocateInstance" -> UnsafeNatives::allocateInstance;
      case UNSAFE + "throwException" -> call -> call.raise(call.objectAt(1));
      default ->
          name.startsWith(UNSAFE) && method.descriptor().startsWith("(Ljava/lang/Object;J")
              ? access(method.name())
              : null;
    };
  }

  private static void fieldOffset(Call call) {
    String name = call.stringAt(2);
    for (JvmField field : call.classAt(1).declaredFields()) {
      if (field.name().equals(name)) {
        call.pushLong(field.offset());
        return;
      }
    }
    throw new GuestException(InternalError.class, name);
  }

  private static void allocateInstance(Call call) {
    JvmClass type = call.classAt(1);
    if (Modifier.isAbstract(type.modifiers()) || Mirrors.isPrimitive(type)) {
      throw new GuestException(InstantiationException.class, Mirrors.nameOf(type));
    }
    call.initialize(type, ready -> ready.pushReference(ready.raw.allocate(type)));
  }

  /** Returns the body for a name such as {@code getIntVolatile}, or null if Java code does it. */
  private @Nullable Native access(String name) {
    for (String verb : List.of("get", "put", "compareAndSet", "compareAndExchange")) {
      ValueType type = name.startsWith(verb) ? typeNamed(name.substring(verb.length())) : null;
      if (type != null) {
        return switch (verb) {
          case "get" -> call -> Kind.of(type).push(call.frame, read(call, type));
          case "put" -> call -> write(call, type, VALUE);
          case "compareAndSet" -> call -> call.push(exchange(call, type) == expected(call, type));
          default -> call -> Kind.of(type).push(call.frame, exchange(call, type));
        };
      }
    }
    return null;
  }

  private static @Nullable ValueType typeNamed(String rest) {
    String name = rest.replace("Volatile", "").toUpperCase(Locale.ROOT);
    for (ValueType type : ValueType.values()) {
      if (type.name().equals(name)) {
        return type;
      }
    }
    return null;
  }

  private long read(Call call, ValueType type) {
    return cells.get(call.raw, call.nullableAt(BASE), call.longAt(OFFSET), type);
  }

  private void write(Call call, ValueType type, int slot) {
    long value = Kind.of(type).load(call.frame, slot);
    cells.put(call.raw, call.nullableAt(BASE), call.longAt(OFFSET), type, value);
  }

  private static long expected(Call call, ValueType type) {
    return Kind.of(type).load(call.frame, VALUE);
  }

  /** Writes the new value if the expected one is there, and returns what was. */
  private long exchange(Call call, ValueType type) {
    long witness = read(call, type);
    if (witness == expected(call, type)) {
      write(call, type, VALUE + Kind.of(type).slots());
    }
    return witness;
  }
}
