package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Mirrors;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The methods that make a variable handle, and those that ask one about itself. */
final class VarHandleNatives {
  private static final String FACTORY = "java.lang.invoke.MethodHandles.";
  private static final String HANDLE = "java.lang.invoke.VarHandle.";

  /** Since Java 22, the first access initializes the class of a static field. */
  private static final boolean INITIALIZES_EAGERLY = Runtime.version().feature() < 22;

  private final Machine machine;
  private @Nullable HandleObjects handles;

  VarHandleNatives(Machine machine) {
    this.machine = machine;
  }

  @Nullable Native find(String name) {
    return switch (name) {
      case Lookup.CLASS + ".findVarHandle" -> call -> findField(call, false);
      case Lookup.CLASS + ".findStaticVarHandle" -> call -> findField(call, true);
      case Lookup.CLASS + ".unreflectVarHandle" -> this::unreflect;
      case FACTORY + "arrayElementVarHandle" -> this::arrayElement;
      case FACTORY + "byteArrayViewVarHandle" -> this::byteArrayView;
      case HANDLE + "varType" -> call -> call.pushClass(variable(call).type.guestClass);
      case HANDLE + "coordinateTypes" -> this::coordinateTypes;
      case HANDLE + "isAccessModeSupported" -> this::isAccessModeSupported;
      case HandleObjects.CLASS + ".withInvokeBehavior" -> call -> withBehavior(call, false);
      case HandleObjects.CLASS + ".withInvokeExactBehavior" -> call -> withBehavior(call, true);
      case HANDLE + "fullFence",
          HANDLE + "acquireFence",
          HANDLE + "releaseFence",
          HANDLE + "loadLoadFence",
          HANDLE + "storeStoreFence" ->
          Native.NOTHING;
      default -> null;
    };
  }

  Native accessSite(String method, String descriptor) {
    return new AccessSite(handles(), Mode.of(method), descriptor);
  }

  /** The first call loads classes, and so is a safepoint. */
  private HandleObjects handles() {
    if (handles == null) {
      handles = new HandleObjects(machine);
    }
    return handles;
  }

  private Variable variable(Call call) {
    return handles().receiver(call).variable();
  }

  private void findField(Call call, boolean isStatic) {
    Type type = new Type(call.classAt(3));
    give(call, Lookup.at(call, 0).field(call.classAt(1), call.stringAt(2), type, isStatic));
  }

  private void unreflect(Call call) {
    long field = call.objectAt(1);
    JvmClass reflected = call.raw.typeOf(field);
    JvmClass owner = call.raw.mirroredClass(call.raw.getReference(field, reflected.field("clazz")));
    JvmClass type = call.raw.mirroredClass(call.raw.getReference(field, reflected.field("type")));
    String name = call.raw.readString(call.raw.getReference(field, reflected.field("name")));
    boolean isStatic = Modifier.isStatic(call.raw.getInt(field, reflected.field("modifiers")));
    give(call, Lookup.at(call, 0).field(owner, name, new Type(type), isStatic));
  }

  private void arrayElement(Call call) {
    JvmClass array = call.classAt(0);
    give(call, new ElementVariable(array, index(), elementOf(array)));
  }

  private void byteArrayView(Call call) {
    Type viewed = elementOf(call.classAt(0));
    JvmField bigEndian = machine.field("java.nio.ByteOrder.BIG_ENDIAN");
    boolean isBigEndian =
        call.objectAt(1) == call.raw.getReference(call.raw.mirror(bigEndian.owner()), bigEndian);
    ValueType element = call.classAt(0).elementType().orElseThrow();
    if (element == ValueType.REFERENCE || element.bytes() == 1) {
      throw new GuestException(UnsupportedOperationException.class, null);
    }
    give(
        call, new ByteView(machine.bootClass("[B"), index(), viewed, element.bytes(), isBigEndian));
  }

  private Type index() {
    return Type.resolve(machine, ConstantDescs.CD_int);
  }

  private Type elementOf(JvmClass array) {
    if (!array.isArray()) {
      throw new GuestException(
          IllegalArgumentException.class, "not an array: " + Mirrors.nameOf(array));
    }
    return new Type(Objects.requireNonNull(machine.mirrors.componentOf(array)));
  }

  private void give(Call call, Variable variable) {
    handles().push(call, variable, false);
    JvmClass owner = variable.classToInitialize();
    if (owner != null && INITIALIZES_EAGERLY) {
      call.initialize(owner, Native.NOTHING);
    }
  }

  private void withBehavior(Call call, boolean exact) {
    if (handles().receiver(call).exact() == exact) {
      call.pushReference(call.objectAt(0));
    } else {
      handles().push(call, variable(call), exact);
    }
  }

  private void coordinateTypes(Call call) {
    List<Type> coordinates = variable(call).coordinates;
    for (Type coordinate : coordinates) {
      call.pushClass(coordinate.guestClass);
    }
    String descriptor = "(" + "Ljava/lang/Object;".repeat(coordinates.size()) + ")Ljava/util/List;";
    call.invoke(machine.method("java.util.List.of", descriptor), Native.NOTHING);
  }

  /** The guest's enum is the host's, loaded again. */
  private void isAccessModeSupported(Call call) {
    JvmField name = machine.field("java.lang.Enum.name");
    String mode = call.raw.readString(call.raw.getReference(call.objectAt(1), name));
    call.push(variable(call).supports(Mode.of(VarHandle.AccessMode.valueOf(mode).methodName())));
  }
}
