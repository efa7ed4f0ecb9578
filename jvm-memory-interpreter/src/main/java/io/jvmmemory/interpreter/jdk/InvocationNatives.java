package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.MemberNatives.classIn;
import static io.jvmmemory.interpreter.jdk.MemberNatives.methodOf;
import static io.jvmmemory.interpreter.jdk.MemberNatives.referenceIn;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code Method.invoke} and {@code Constructor.newInstance}. The JDK's own accessors stay on the
 * stack, so that traces and messages are as on {@code java}, but they generate no code and use no
 * method handles. JDK 17 has native accessors. Later ones get a subclass of theirs that holds the
 * member in place of a handle.
 */
final class InvocationNatives implements Library {
  private static final String PACKAGE = "jdk.internal.reflect.";
  private static final String FACTORY = PACKAGE + "MethodHandleAccessorFactory.";
  private static final String DIRECT_METHOD = PACKAGE + "DirectMethodHandleAccessor";
  private static final String DIRECT_CONSTRUCTOR = PACKAGE + "DirectConstructorHandleAccessor";
  private static final String NATIVE_CONSTRUCTOR = PACKAGE + "NativeConstructorAccessorImpl";
  private static final String SUBCLASS = "$Interpreted";
  private static final String MEMBER = "member";
  private static final int WITHOUT_NATIVE_ACCESSORS = 22;

  /** The class to allocate, which for serialization is not that of the constructor. */
  private static final String INSTANTIATED = "instantiated";

  /** Who checks a call and wraps its exception: the native method, or the accessor around it. */
  private enum Accessor {
    NATIVE,
    DIRECT
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case PACKAGE + "Reflection.getCallerClass" -> InvocationNatives::callerClass;
      // No method needs to be told its caller, as the search for that passes over reflection.
      case PACKAGE + "Reflection.isCallerSensitive" -> Native.returning(0);
      case PACKAGE + "ReflectionFactory.inflationThreshold" -> Native.returning(Integer.MAX_VALUE);
      case PACKAGE + "NativeMethodAccessorImpl.invoke0" ->
          call -> invoke(call, Accessor.NATIVE, call.keep(call.objectAt(0)));
      case NATIVE_CONSTRUCTOR + ".newInstance0" -> InvocationNatives::constructNatively;
      case PACKAGE + "ReflectionFactory.generateConstructor" ->
          Runtime.version().feature() < WITHOUT_NATIVE_ACCESSORS
              ? InvocationNatives::serializationConstructor
              : null;
      case "java.lang.reflect.InvocationHandler.invokeDefault" -> InvocationNatives::invokeDefault;
      case FACTORY + "<clinit>" -> Native.NOTHING;
      case FACTORY + "newMethodAccessor" -> InvocationNatives::directMethodAccessor;
      case FACTORY + "newConstructorAccessor" ->
          call -> directConstructorAccessor(call, classIn(call.raw, call.objectAt(0), "clazz"), 0);
      case FACTORY + "newSerializableConstructorAccessor" ->
          call -> directConstructorAccessor(call, call.classAt(0), 1);
      case DIRECT_METHOD + ".invokeImpl" -> call -> invoke(call, Accessor.DIRECT, memberOf(call));
      case DIRECT_CONSTRUCTOR + ".invokeImpl" ->
          call -> {
            JvmClass type = classIn(call.raw, call.objectAt(0), INSTANTIATED);
            construct(call, Accessor.DIRECT, memberOf(call), type);
          };
      default -> null;
    };
  }

  /** The first two frames are this method's, and that of the method that asks. */
  private static void callerClass(Call call) {
    int depth = 0;
    for (Frame frame : call.thread.stack.frames()) {
      if (depth++ >= 2 && !isGoBetween(frame.method())) {
        call.pushClass(frame.method().owner());
        return;
      }
    }
    call.pushClass(call.machine.bootClass("java.lang.Object"));
  }

  private static boolean isGoBetween(JvmMethod method) {
    String owner = method.owner().name();
    return (owner.equals("java.lang.reflect.Method") && method.name().equals("invoke"))
        || (owner.startsWith(PACKAGE) && owner.contains("Method") && owner.contains("Accessor"));
  }

  private static Handle memberOf(Call call) {
    return call.keep(referenceIn(call.raw, call.objectAt(0), MEMBER));
  }

  /** Pushes an instance of the subclass of an accessor, on which no constructor has run. */
  private static NewObject pushAccessor(Call call, String superclass) {
    JvmClassLoader boot = call.machine.loaders.boot;
    String name = superclass + SUBCLASS;
    if (boot.findLoaded(name).isEmpty()) {
      boot.define(
          ClassDefinition.named(name)
              .extending(superclass)
              .field(MEMBER, "Ljava/lang/reflect/Executable;")
              .field(INSTANTIATED, "Ljava/lang/Class;"));
    }
    return NewObject.push(call, name);
  }

  private static void directMethodAccessor(Call call) {
    call.initialize(
        methodOf(call.raw, call.objectAt(0)).owner(),
        ready -> {
          pushAccessor(call, DIRECT_METHOD).argument(MEMBER, 0);
          call.frame.duplicate(1, 0);
          call.pushReference(call.objectAt(0));
          call.pushReference(RawAccess.NULL);
          call.push(false);
          call.invoke(
              call.machine.method(
                  DIRECT_METHOD + ".<init>",
                  "(Ljava/lang/reflect/Method;Ljava/lang/invoke/MethodHandle;Z)V"),
              Native.NOTHING);
        });
  }

  private static void directConstructorAccessor(Call call, JvmClass type, int slot) {
    call.initialize(
        type,
        ready -> {
          pushAccessor(call, DIRECT_CONSTRUCTOR).argument(MEMBER, slot).type(INSTANTIATED, type);
          call.frame.duplicate(1, 0);
          call.pushReference(call.objectAt(slot));
          call.pushReference(RawAccess.NULL);
          call.invoke(
              call.machine.method(
                  DIRECT_CONSTRUCTOR + ".<init>",
                  "(Ljava/lang/reflect/Constructor;Ljava/lang/invoke/MethodHandle;)V"),
              Native.NOTHING);
        });
  }

  private static void constructNatively(Call call) {
    long constructor = call.objectAt(0);
    long accessor = referenceIn(call.raw, constructor, "constructorAccessor");
    JvmClass type =
        accessor != RawAccess.NULL && call.raw.typeOf(accessor).name().endsWith(SUBCLASS)
            ? classIn(call.raw, accessor, INSTANTIATED)
            : classIn(call.raw, constructor, "clazz");
    construct(call, Accessor.NATIVE, call.keep(constructor), type);
  }

  /** Returns a copy of the constructor in slot 2 that allocates the class in slot 1. */
  private static void serializationConstructor(Call call) {
    Handle copy = call.keep(call.raw.allocateCopy(call.objectAt(2)));
    pushAccessor(call, NATIVE_CONSTRUCTOR)
        .reference("c", () -> call.frame.pushHandle(copy))
        .argument(INSTANTIATED, 1);
    copy.set(copy.type().field("constructorAccessor"), call.frame.popHandle());
    copy.setInt(copy.type().field("override"), 1);
    call.frame.pushHandle(copy);
  }

  /** The receiver is in slot 1, and the arguments in slot 2. */
  private static void invoke(Call call, Accessor accessor, Handle member) {
    JvmMethod method = methodOf(call.raw, member.raw());
    char result = Descriptors.resultOf(method.descriptor()).charAt(0);
    call.initialize(
        method.owner(),
        ready -> {
          JvmMethod target = method;
          if (!method.isStatic()) {
            JvmClass actual = call.raw.typeOf(call.objectAt(1));
            if (!actual.isSubtypeOf(method.owner())) {
              throw illegal("object is not an instance of declaring class");
            }
            target = actual.selectVirtual(method);
            call.pushReference(call.objectAt(1));
          }
          pushArguments(call, accessor, method, member, 2);
          call.invoke(target, done -> Boxes.returnBoxed(call, result), onThrow(accessor));
        });
  }

  /** Runs an interface's own body of a method on a proxy. */
  private static void invokeDefault(Call call) {
    JvmClass proxy = call.raw.typeOf(call.objectAt(0));
    JvmMethod method = methodOf(call.raw, call.objectAt(1));
    if (!proxy.isSubtypeOf(call.machine.bootClass("java.lang.reflect.Proxy"))) {
      throw illegal("'proxy' is not a proxy instance");
    } else if (method.isAbstract()
        || method.isStatic()
        || !Modifier.isPublic(method.modifiers())
        || !method.owner().isInterface()
        || !proxy.isSubtypeOf(method.owner())) {
      throw illegal(method + " is not a default method of the proxy");
    }
    char result = Descriptors.resultOf(method.descriptor()).charAt(0);
    call.pushReference(call.objectAt(0));
    pushArguments(call, Accessor.NATIVE, method, call.keep(call.objectAt(1)), 2);
    call.invoke(method, done -> Boxes.returnBoxed(call, result));
  }

  /** The arguments are in slot 1. */
  private static void construct(Call call, Accessor accessor, Handle member, JvmClass type) {
    JvmMethod constructor = methodOf(call.raw, member.raw());
    if (Modifier.isAbstract(type.modifiers())) {
      throw new GuestException(InstantiationException.class, type.name());
    }
    call.initialize(
        type,
        ready -> {
          call.pushReference(call.raw.allocate(type));
          call.frame.duplicate(1, 0);
          pushArguments(call, accessor, constructor, member, 1);
          call.invoke(constructor, Native.NOTHING, onThrow(accessor));
        });
  }

  private static void pushArguments(
      Call call, Accessor accessor, JvmMethod method, Handle member, int slot) {
    RawAccess raw = call.raw;
    List<String> parameters = Descriptors.parametersOf(method.descriptor());
    long types = referenceIn(raw, member.raw(), "parameterTypes");
    long arguments = call.nullableAt(slot);
    if ((arguments == RawAccess.NULL ? 0 : raw.length(arguments)) != parameters.size()) {
      throw illegal("wrong number of arguments");
    }
    for (int i = 0; i < parameters.size(); i++) {
      char type = parameters.get(i).charAt(0);
      long argument = raw.getReference(arguments, i);
      if (!Boxes.fits(raw, argument, type, raw.mirroredClass(raw.getReference(types, i)))) {
        throw mismatch(accessor, argument == RawAccess.NULL);
      }
      Kind.of(type).push(call.frame, Boxes.unbox(raw, argument, type));
    }
  }

  private static GuestException mismatch(Accessor accessor, boolean isNull) {
    if (accessor == Accessor.NATIVE) {
      return illegal(isNull ? null : "argument type mismatch");
    }
    return new GuestException(isNull ? NullPointerException.class : ClassCastException.class, null);
  }

  private static @Nullable Native onThrow(Accessor accessor) {
    return accessor == Accessor.NATIVE ? InvocationNatives::wrap : null;
  }

  private static void wrap(Call call) {
    String name = InvocationTargetException.class.getName();
    long wrapper = call.machine.throwables.create(call.thread, name, null);
    if (call.raw.typeOf(wrapper).name().equals(name)) {
      JvmClass type = call.raw.typeOf(wrapper);
      call.raw.setReference(wrapper, type.field("target"), call.frame.peekReference(0));
      call.raw.setReference(wrapper, type.field("cause"), RawAccess.NULL);
    }
    call.raise(wrapper);
  }

  private static GuestException illegal(@Nullable String message) {
    return new GuestException(IllegalArgumentException.class, message);
  }
}
