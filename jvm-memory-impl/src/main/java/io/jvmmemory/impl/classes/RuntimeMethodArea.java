package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.internal.MemoryOwner;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The loaders of one runtime, and the steps by which a class enters and leaves it. */
public final class RuntimeMethodArea implements MethodArea {
  /**
   * Loaders without classes are charged nothing, so this many closed ones cause a collection
   * instead.
   */
  private static final int MAX_CLOSED_EMPTY_LOADERS = 16_384;

  private final Safepoints safepoints;
  private final ClassTable table;
  private final Mirrors mirrors;
  private final RuntimeLoader boot;

  /** By id. Changing it takes the runtime's lock. */
  private final Map<Integer, RuntimeLoader> loaders = new ConcurrentSkipListMap<>();

  private final AtomicInteger closedEmptyLoaders = new AtomicInteger();
  private int lastLoaderId;
  private @Nullable ClassBudget budget;

  public RuntimeMethodArea(
      Safepoints safepoints,
      MemoryOwner memory,
      Mirrors.Allocator allocator,
      @Nullable ClassSource bootSource) {
    this.safepoints = safepoints;
    table = new ClassTable(safepoints, memory);
    mirrors = new Mirrors(table, allocator);
    boot = new RuntimeLoader(this, 0, "boot", null, bootSource, /* permanent= */ true);
    loaders.put(boot.id(), boot);
  }

  /** Loads the classes that every runtime needs. The heap must be ready, for their statics. */
  public void start(ClassBudget classBudget) {
    budget = classBudget;
    boot.load(BootClasses.CLASS);
    List<RuntimeClass> interfaces =
        List.of(boot.load(BootClasses.CLONEABLE), boot.load(BootClasses.SERIALIZABLE));
    table.startArrays(boot, new Supertypes(boot.load(BootClasses.OBJECT), interfaces));
  }

  @Override
  public RuntimeLoader bootLoader() {
    return boot;
  }

  @Override
  public JvmClassLoader newLoader(String name, JvmClassLoader parent) {
    return addLoader(name, parent, null, /* permanent= */ false);
  }

  @Override
  public JvmClassLoader newLoader(String name, JvmClassLoader parent, ClassSource source) {
    return addLoader(name, parent, requireNonNull(source), /* permanent= */ false);
  }

  @Override
  public JvmClassLoader newPermanentLoader(String name, JvmClassLoader parent, ClassSource source) {
    checkArgument(
        own(parent).isPermanent(),
        "A permanent loader cannot have the parent %s, which can be unloaded",
        parent);
    return addLoader(name, parent, requireNonNull(source), /* permanent= */ true);
  }

  private JvmClassLoader addLoader(
      String name, JvmClassLoader parent, @Nullable ClassSource source, boolean permanent) {
    requireNonNull(name);
    RuntimeLoader ownParent = own(parent);
    return ownParent.changing(
        () -> {
          if (closedEmptyLoaders.get() >= Math.max(MAX_CLOSED_EMPTY_LOADERS, loaders.size() / 2)) {
            budget().collect();
            closedEmptyLoaders.set(0);
          }
          lastLoaderId = Math.incrementExact(lastLoaderId);
          RuntimeLoader loader =
              new RuntimeLoader(this, lastLoaderId, name, ownParent, source, permanent);
          loaders.put(loader.id(), loader);
          return loader;
        });
  }

  @Override
  public List<JvmClassLoader> loaders() {
    return safepoints.exclusively(() -> List.copyOf(loaders.values()));
  }

  @Override
  public List<JvmClass> classes() {
    safepoints.checkUsable();
    return table.classes();
  }

  /** Returns {@code loader} if it belongs to this runtime. */
  public RuntimeLoader own(JvmClassLoader loader) {
    if (requireNonNull(loader, "loader") instanceof RuntimeLoader own && own.area() == this) {
      return own;
    }
    throw new ForeignObjectException("Class " + loader + " belongs to another model JVM");
  }

  void emptyLoaderClosed() {
    closedEmptyLoaders.incrementAndGet();
  }

  /** Makes a derived class part of the runtime, or throws and changes nothing. */
  void add(InstanceClass type) {
    Runnable charge = budget().reserve(type);
    mirrors.prepareAndAdd(type);
    charge.run();
  }

  /** Returns the loaders that have not been unloaded. The world is stopped. */
  public Collection<RuntimeLoader> runtimeLoaders() {
    return loaders.values();
  }

  /**
   * Returns the loader that {@code object} stands for as a mirror or loader object, or else its
   * class's.
   */
  public RuntimeLoader loaderNamedBy(int object) {
    RuntimeClass type = table.classOf(object);
    return switch (type.role()) {
      case MIRROR -> table.get(mirrors.standsFor(object, type)).loader();
      case LOADER -> requireNonNull(loaders.get(mirrors.standsFor(object, type)));
      default -> type.loader();
    };
  }

  /** Returns the loader that {@code object}, which must be a loader object, stands for. */
  public RuntimeLoader loaderOfObject(int object) {
    RuntimeClass type = table.classOf(object);
    if (type.role() != Role.LOADER) {
      throw new TypeMismatchException("An instance of " + type + " is not a class loader");
    }
    return loaderNamedBy(object);
  }

  /** Unloads each loader that {@code isDead}. The world is stopped. */
  public void unloadIf(Predicate<RuntimeLoader> isDead) {
    closedEmptyLoaders.set(0);
    for (RuntimeLoader loader : loaders.values().stream().filter(isDead).toList()) {
      loader.defined.forEach(table::remove);
      budget().release(loader);
      loader.unload();
      loaders.remove(loader.id());
    }
  }

  public Mirrors mirrors() {
    return mirrors;
  }

  public ClassTable table() {
    return table;
  }

  ClassBudget budget() {
    return requireNonNull(budget);
  }

  Safepoints safepoints() {
    return safepoints;
  }
}
