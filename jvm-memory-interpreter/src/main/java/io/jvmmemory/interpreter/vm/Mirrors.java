package io.jvmmemory.interpreter.vm;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills in the fields of {@code Class} objects that the JDK expects of the virtual machine. */
public final class Mirrors {
  /** A primitive type has a mirror but no class, so an empty class in this package stands in. */
  private static final String PRIMITIVES = Machine.GUEST_PACKAGE + "primitive.";

  private static final String CLASS = "java.lang.Class";

  private final Machine machine;
  private final JvmField moduleField;
  private final Map<String, GlobalHandle> modules = new HashMap<>();

  Mirrors(Machine machine) {
    this.machine = machine;
    moduleField = machine.field(CLASS + ".module");
  }

  /** Returns the mirror of {@code type}. This is a safepoint the first time. */
  long of(GuestThread thread, JvmClass type) {
    long mirror = thread.raw.mirror(type);
    return thread.raw.getReference(mirror, moduleField) != RawAccess.NULL
        ? mirror
        : prepare(thread, type);
  }

  private long prepare(GuestThread thread, JvmClass type) {
    RawAccess raw = thread.raw;
    JvmClass component = componentOf(type);
    if (component != null) {
      long componentMirror = of(thread, component);
      raw.setReference(raw.mirror(type), machine.field(CLASS + ".componentType"), componentMirror);
    }
    if (machine.hasField(CLASS, "modifiers")) {
      raw.setInt(raw.mirror(type), machine.field(CLASS + ".modifiers"), type.modifiers());
      raw.setInt(raw.mirror(type), machine.field(CLASS + ".primitive"), isPrimitive(type) ? 1 : 0);
    }
    long loader = machine.loaders.objectOf(thread, type.loader());
    raw.setReference(raw.mirror(type), machine.field(CLASS + ".classLoader"), loader);
    long module =
        loader == RawAccess.NULL
            ? bootModule(raw, requireNonNull(moduleName(type)))
            : raw.getReference(loader, machine.field("java.lang.ClassLoader.unnamedModule"));
    raw.setReference(raw.mirror(type), moduleField, module);
    return raw.mirror(type);
  }

  /** Returns the object for a module of the JDK. It has a name and nothing else. */
  public long bootModule(RawAccess raw, String name) {
    GlobalHandle module = modules.get(name);
    if (module == null) {
      module = raw.newGlobal(raw.allocate(machine.bootClass("java.lang.Module")));
      long text = raw.intern(name);
      raw.setReference(raw.resolve(module), machine.field("java.lang.Module.name"), text);
      modules.put(name, module);
    }
    return raw.resolve(module);
  }

  /** Returns the name of the module of {@code type}, or null if that is unnamed. */
  public @Nullable String moduleName(JvmClass type) {
    if (type.loader() != machine.loaders.boot) {
      return null;
    }
    String element = Loaders.elementName(type.name());
    String packageName = element == null ? "" : Types.packageOf(element);
    Module base = Object.class.getModule();
    if (!base.getPackages().contains(packageName)) {
      for (Module module : ModuleLayer.boot().modules()) {
        if (module.getPackages().contains(packageName) && !packageName.startsWith("io.jvmmemory")) {
          return module.getName();
        }
      }
    }
    return base.getName();
  }

  /** Returns the class of an array's elements, primitive or not, or null if this is no array. */
  public @Nullable JvmClass componentOf(JvmClass type) {
    ValueType element = type.elementType().orElse(null);
    return element == null || element == ValueType.REFERENCE
        ? type.componentClass().orElse(null)
        : primitive(element.name().toLowerCase(Locale.ROOT));
  }

  /** Returns what stands for {@code int}, {@code void} and the like. This may be a safepoint. */
  public JvmClass primitive(String name) {
    JvmClass known = machine.loaders.boot.findLoaded(PRIMITIVES + name).orElse(null);
    return known != null
        ? known
        : machine.loaders.boot.define(
            ClassDefinition.named(PRIMITIVES + name).modifiers(Modifier.PUBLIC | Modifier.FINAL));
  }

  public static boolean isPrimitive(JvmClass type) {
    return type.name().startsWith(PRIMITIVES) && type.loader().parent().isEmpty();
  }

  /** Returns what {@code Class.getName} does. */
  public static String nameOf(JvmClass type) {
    return isPrimitive(type) ? type.name().substring(PRIMITIVES.length()) : type.name();
  }

  /** Returns HotSpot's message for a failed cast. */
  public String castFailure(JvmClass actual, JvmClass wanted) {
    String here = whereIs(actual);
    String there = whereIs(wanted);
    String places =
        here.equals(there)
            ? actual + " and " + wanted + " are in " + here
            : actual + " is in " + here + "; " + wanted + " is in " + there;
    return "class " + actual + " cannot be cast to class " + wanted + " (" + places + ")";
  }

  private String whereIs(JvmClass type) {
    String module = moduleName(type);
    if (module != null) {
      return "module " + module + " of loader 'bootstrap'";
    }
    return "unnamed module of loader " + machine.loaders.describe(type.loader());
  }
}
