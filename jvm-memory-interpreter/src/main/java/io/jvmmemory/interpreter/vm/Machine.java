package io.jvmmemory.interpreter.vm;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.bootstrap.Types;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of one running guest. */
public final class Machine {
  /** The package of the interpreter's own classes that run in the guest. */
  public static final String GUEST_PACKAGE = "io.jvmmemory.interpreter.guest.";

  public final Jvm jvm;
  public final Methods methods;
  public final Scheduler scheduler;
  public final Monitors monitors;
  public final Loaders loaders;
  public final Verification verification;
  public final Mirrors mirrors;
  public final Backtraces backtraces;
  public final Throwables throwables;
  public final ThreadObjects threadObjects;

  public @Nullable ThrowObserver throwObserver;

  final CallSites callSites;
  private final Map<String, JvmField> fields = new HashMap<>();

  /** Takes a runtime whose boot classes are the JDK's, and the program's own classes. */
  public Machine(Jvm jvm, ClassSource application, long seed) {
    this.jvm = jvm;
    methods = new Methods(jvm);
    scheduler = new Scheduler(seed);
    monitors = new Monitors(scheduler);
    loaders = new Loaders(this, application);
    verification = new Verification(loaders);
    mirrors = new Mirrors(this);
    backtraces = new Backtraces(this);
    throwables = new Throwables(this);
    threadObjects = new ThreadObjects(this);
    callSites = new CallSites(this);
  }

  /** Returns a class of the boot loader. This is a safepoint if it is not yet loaded. */
  public JvmClass bootClass(String name) {
    return jvm.methodArea().load(name);
  }

  /**
   * Returns the type, primitive or not, that {@code loader} knows by a symbol. This may load it.
   */
  public JvmClass resolve(JvmClassLoader loader, ClassDesc symbol) {
    return symbol.isPrimitive()
        ? mirrors.primitive(symbol.displayName())
        : loader.load(Types.nameOf(symbol));
  }

  /** Returns a field such as {@code java.lang.Thread.name}. This may load its class. */
  public JvmField field(String qualifiedName) {
    JvmField field = fields.get(qualifiedName);
    if (field == null) {
      int dot = qualifiedName.lastIndexOf('.');
      field = bootClass(qualifiedName.substring(0, dot)).field(qualifiedName.substring(dot + 1));
      fields.put(qualifiedName, field);
    }
    return field;
  }

  /** Returns a method such as {@code java.lang.Thread.exit}. This may load its class. */
  public JvmMethod method(String qualifiedName, String descriptor) {
    int dot = qualifiedName.lastIndexOf('.');
    return bootClass(qualifiedName.substring(0, dot))
        .method(qualifiedName.substring(dot + 1), descriptor);
  }

  /** Returns whether a class of the boot loader declares a field, as JDKs differ in that. */
  public boolean hasField(String className, String fieldName) {
    for (JvmField field : bootClass(className).declaredFields()) {
      if (field.name().equals(fieldName)) {
        return true;
      }
    }
    return false;
  }

  /** Starts a thread whose whole life is {@code body}, which must let no exception out. */
  public GuestThread startThread(String name, Native body) {
    GuestThread thread = new GuestThread(this, jvm.newThread(name), body);
    scheduler.add(thread);
    return thread;
  }
}
