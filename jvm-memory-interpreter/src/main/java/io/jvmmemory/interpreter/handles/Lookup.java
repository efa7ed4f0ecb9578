package io.jvmmemory.interpreter.handles;

import static java.lang.invoke.MethodHandles.Lookup.MODULE;
import static java.lang.invoke.MethodHandles.Lookup.PACKAGE;
import static java.lang.invoke.MethodHandles.Lookup.PRIVATE;
import static java.lang.invoke.MethodHandles.Lookup.PROTECTED;
import static java.lang.invoke.MethodHandles.Lookup.PUBLIC;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Mirrors;
import java.lang.reflect.Modifier;

/** The rights of a {@link java.lang.invoke.MethodHandles.Lookup}, by its class and its modes. */
record Lookup(Machine machine, JvmClass from, int modes) {
  static final String CLASS = "java.lang.invoke.MethodHandles$Lookup";

  /** Reads an argument of the current native method. */
  static Lookup at(Call call, int slot) {
    JvmField lookupClass = call.machine.field(CLASS + ".lookupClass");
    long object = call.objectAt(slot);
    return new Lookup(
        call.machine,
        call.raw.mirroredClass(call.raw.getReference(object, lookupClass)),
        call.raw.getInt(object, lookupClass.owner().field("allowedModes")));
  }

  /** Pushes a guest object with these rights. */
  void push(Call call) {
    JvmClass type = machine.bootClass(CLASS);
    call.pushReference(call.raw.allocate(type));
    long mirror = call.thread.mirror(from);
    call.raw.setReference(call.frame.peekReference(0), type.field("lookupClass"), mirror);
    call.raw.setInt(call.frame.peekReference(0), type.field("allowedModes"), modes);
  }

  /** Does what {@code privateLookupIn} does. Only the JDK has named modules, and none is open. */
  Lookup privateIn(JvmClass target) {
    if (target.isArray() || Mirrors.isPrimitive(target)) {
      throw new GuestException(
          IllegalArgumentException.class, Mirrors.nameOf(target) + " is no class or interface");
    }
    if (!has(PRIVATE) || !has(MODULE)) {
      throw refusal("caller does not have PRIVATE and MODULE lookup mode");
    }
    String module = machine.mirrors.moduleName(target);
    boolean sameModule = target.loader() == from.loader();
    if (module != null && !sameModule) {
      throw refusal("module " + module + " does not open " + packageOf(target) + " to " + from);
    }
    return new Lookup(
        machine, target, PUBLIC | PROTECTED | PACKAGE | PRIVATE | (sameModule ? MODULE : 0));
  }

  /** Returns a field that {@code receiver} declares or inherits, if this lookup may use it. */
  Variable field(JvmClass receiver, String name, Type type, boolean isStatic) {
    if (!canAccess(receiver)) {
      throw refusal("symbolic reference class is not accessible: " + receiver + ", from " + from);
    }
    JvmField field;
    try {
      field = receiver.field(name, type.symbol.descriptorString());
    } catch (LinkageException e) {
      throw new GuestException(
          NoSuchFieldException.class, "no such field: " + describe(receiver, name, type, isStatic));
    }
    if (field.isStatic() != isStatic) {
      throw refusal("no such field: " + describe(receiver, name, type, isStatic));
    }
    if (!canAccess(field)) {
      throw refusal(
          "member is not accessible: "
              + describe(receiver, name, type, isStatic)
              + ", from "
              + from);
    }
    // Another package's protected field can be used only in instances of one's own class.
    boolean narrows =
        Modifier.isProtected(field.modifiers())
            && !isStatic
            && !sharesPackageWith(field.owner())
            && !receiver.isSubtypeOf(from);
    if (narrows && !from.isSubtypeOf(receiver)) {
      throw refusal("member is protected: " + describe(receiver, name, type, isStatic));
    }
    return new FieldVariable(narrows ? from : receiver, field, type);
  }

  boolean canAccess(JvmClass type) {
    JvmClass component = machine.mirrors.componentOf(type);
    if (component != null) {
      return canAccess(component);
    }
    if (Mirrors.isPrimitive(type) || (has(PACKAGE) && sharesPackageWith(type))) {
      return modes != 0;
    }
    return modes != 0 && Modifier.isPublic(type.modifiers()) && isExported(type);
  }

  private boolean isExported(JvmClass type) {
    String module = machine.mirrors.moduleName(type);
    return module == null
        || (has(MODULE) && type.loader() == from.loader())
        || ModuleLayer.boot().findModule(module).orElseThrow().isExported(packageOf(type));
  }

  private boolean canAccess(JvmField field) {
    int modifiers = field.modifiers();
    if (Modifier.isPrivate(modifiers)) {
      return has(PRIVATE) && (from == field.owner() || from.nestHost() == field.owner().nestHost());
    }
    return Modifier.isPublic(modifiers)
        || (has(PACKAGE) && sharesPackageWith(field.owner()))
        || (Modifier.isProtected(modifiers) && has(PROTECTED) && from.isSubtypeOf(field.owner()));
  }

  private boolean has(int mode) {
    return (modes & mode) != 0;
  }

  private boolean sharesPackageWith(JvmClass type) {
    return type.loader() == from.loader() && packageOf(type).equals(packageOf(from));
  }

  private static String packageOf(JvmClass type) {
    return Types.packageOf(type.name());
  }

  private static String describe(JvmClass receiver, String name, Type type, boolean isStatic) {
    return String.join(
        "/",
        Mirrors.nameOf(receiver) + "." + name,
        Mirrors.nameOf(type.guestClass),
        isStatic ? "getStatic" : "getField");
  }

  private static GuestException refusal(String reason) {
    return new GuestException(IllegalAccessException.class, reason);
  }
}
