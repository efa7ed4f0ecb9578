package io.jvmmemory.impl.classes;

import com.google.common.collect.Lists;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.sync.Safepoints;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A class loader: its namespace, and the objects that live as long as its classes. */
public final class RuntimeLoader implements JvmClassLoader {
  private final RuntimeMethodArea area;
  private final int id;
  private final String name;
  private final @Nullable RuntimeLoader parent;

  /** Finds the classes that this loader defines when its parent has none. */
  private final Function<String, @Nullable ClassDefinition> finder;

  /** The classes that this loader has defined or initiated. */
  private final Map<String, InstanceClass> namespace = new ConcurrentHashMap<>();

  /** Its own classes, array classes included. The class table guards this. */
  final List<RuntimeClass> defined = new ArrayList<>();

  /** Mirrors, the loader's object, and whatever else its classes refer to. */
  private final RootTable roots = new RootTable();

  /** Where {@link Mirrors} keeps this loader's object. */
  volatile int objectIndex = RuntimeClass.NO_MIRROR;

  /** One for the embedder until it closes this loader, and one for each operation in progress. */
  private final AtomicInteger holds = new AtomicInteger(1);

  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean unloaded;

  RuntimeLoader(
      RuntimeMethodArea area,
      int id,
      String name,
      @Nullable RuntimeLoader parent,
      Function<String, @Nullable ClassDefinition> finder) {
    this.area = area;
    this.id = id;
    this.name = name;
    this.parent = parent;
    this.finder = finder;
  }

  @Override
  public InstanceClass define(ClassDefinition definition) {
    return changing(
        () -> {
          InstanceClass type = new Derivation(this, definition).derive();
          area.add(type);
          namespace.put(type.name(), type);
          return type;
        });
  }

  @Override
  public RuntimeClass load(String className) {
    area.safepoints().checkUsable();
    checkNotUnloaded();
    if (className.startsWith("[")) {
      return loadArray(className);
    }
    String binaryName = Descriptors.binaryName(className);
    InstanceClass type = namespace.get(binaryName);
    return type != null ? type : changing(() -> delegate(binaryName));
  }

  /** Asks each ancestor from the boot loader down, unless one already knows the name. */
  private InstanceClass delegate(String className) {
    InstanceClass type = visible(className);
    for (Iterator<RuntimeLoader> down = Lists.reverse(selfAndAncestors()).iterator();
        type == null && down.hasNext(); ) {
      type = down.next().findOwn(className);
    }
    if (type == null) {
      throw new LinkageException(NoClassDefFoundError.class, className);
    }
    namespace.put(className, type);
    return type;
  }

  private @Nullable InstanceClass findOwn(String className) {
    ClassDefinition definition = finder.apply(className);
    return definition == null ? null : define(definition);
  }

  private RuntimeClass loadArray(String arrayName) {
    if (!Descriptors.isFieldDescriptor(arrayName)) {
      throw new LinkageException(NoClassDefFoundError.class, arrayName);
    }
    String component = arrayName.substring(1);
    ValueType element = Descriptors.typeOf(component.charAt(0));
    return element == ValueType.REFERENCE
        ? load(Descriptors.className(component)).arrayClass()
        : table().get(ClassTable.primitiveArrayId(element));
  }

  /** Returns the class that this loader has defined or initiated under this name, or null. */
  public @Nullable InstanceClass known(String className) {
    return namespace.get(className);
  }

  /** Returns the class that this loader or its nearest ancestor knows by this name, or null. */
  @Nullable InstanceClass visible(String className) {
    InstanceClass type = null;
    for (RuntimeLoader loader = this; type == null && loader != null; loader = loader.parent) {
      type = loader.known(className);
    }
    return type;
  }

  private List<RuntimeLoader> selfAndAncestors() {
    List<RuntimeLoader> chain = new ArrayList<>();
    for (RuntimeLoader loader = this; loader != null; loader = loader.parent) {
      chain.add(loader);
    }
    return chain;
  }

  /** Runs {@code action} with the runtime's lock, and keeps this loader through its safepoints. */
  <T> T changing(Supplier<T> action) {
    Safepoints safepoints = area.safepoints();
    safepoints.checkNotStopped();
    return safepoints.inside(
        () -> {
          hold();
          try {
            return safepoints.exclusively(action);
          } finally {
            release();
          }
        });
  }

  /**
   * Keeps this loader from being unloaded until {@link #release}. The caller is inside the model.
   */
  public void hold() {
    if (!isBoot()) {
      checkNotUnloaded();
      holds.incrementAndGet();
    }
  }

  public void release() {
    if (!isBoot()) {
      holds.decrementAndGet();
    }
  }

  /** Returns whether this loader is a root. */
  public boolean isHeld() {
    return holds.get() > 0;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      release();
    }
  }

  /** Forgets everything, so that an embedder's stray reference to this loader keeps little. */
  void unload() {
    unloaded = true;
    namespace.clear();
    defined.clear();
  }

  private void checkNotUnloaded() {
    if (unloaded) {
      throw new StaleReferenceException("Class " + this + " has been unloaded");
    }
  }

  public boolean isBoot() {
    return parent == null;
  }

  public RootTable roots() {
    return roots;
  }

  public @Nullable RuntimeLoader parentLoader() {
    return parent;
  }

  int id() {
    return id;
  }

  RuntimeMethodArea area() {
    return area;
  }

  ClassTable table() {
    return area.table();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Optional<JvmClassLoader> parent() {
    return Optional.ofNullable(parent);
  }

  @Override
  public List<JvmClass> classes() {
    return table()
        .change(
            () ->
                defined.stream()
                    .filter(type -> !type.isArray())
                    .<JvmClass>map(type -> type)
                    .toList());
  }

  @Override
  public boolean isUnloaded() {
    return unloaded;
  }

  @Override
  public String toString() {
    return "loader \"" + name + "\"";
  }
}
