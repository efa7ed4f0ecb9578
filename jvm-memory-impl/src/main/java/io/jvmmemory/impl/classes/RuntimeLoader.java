package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.impl.classfile.ClassDescription;
import io.jvmmemory.impl.classfile.ClassFileParser;
import io.jvmmemory.impl.classfile.Descriptors;
import io.jvmmemory.impl.roots.RootTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A class loader: its namespace, and the objects that live as long as its classes. */
public final class RuntimeLoader implements JvmClassLoader {
  private final RuntimeMethodArea area;
  private final int id;
  private final String name;
  private final @Nullable RuntimeLoader parent;

  private final boolean permanent;

  /** Has the classes that this loader defines when its parent has none. */
  private @Nullable ClassSource source;

  /** The names of the classes that wait for their supertypes. The runtime's lock guards this. */
  final Set<String> beingDerived = new HashSet<>();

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
      @Nullable ClassSource source,
      boolean permanent) {
    this.area = area;
    this.id = id;
    this.name = name;
    this.parent = parent;
    this.source = source;
    this.permanent = permanent;
  }

  @Override
  public InstanceClass define(ClassDefinition definition) {
    return define(ClassDescription.of(definition), null);
  }

  @Override
  public InstanceClass define(byte[] classFile) {
    return define(parse(classFile), null);
  }

  @Override
  public InstanceClass defineHidden(byte[] classFile, JvmClass nestmate) {
    RuntimeClass own = table().own(nestmate);
    checkArgument(own.loader() == this && !own.isArray(), "%s is not a class of %s", own, this);
    return define(parse(classFile), (InstanceClass) own.nestHost());
  }

  private ClassDescription parse(byte[] classFile) {
    return ClassFileParser.parse(requireNonNull(classFile), "The class file", isBoot());
  }

  private InstanceClass define(ClassDescription description, @Nullable InstanceClass hiddenIn) {
    return changing(() -> Loading.complete(new Derivation(this, description, hiddenIn)));
  }

  /** Makes a class that this loader has derived part of the runtime, or throws and does nothing. */
  void add(InstanceClass type) {
    area.add(type);
    if (!type.isHidden()) {
      initiated(type);
    }
  }

  /** Records that this loader means {@code type} by its name from now on. */
  InstanceClass initiated(InstanceClass type) {
    namespace.put(type.name(), type);
    return type;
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

  @Override
  public Optional<JvmClass> findLoaded(String className) {
    checkNotUnloaded();
    return Optional.ofNullable(known(Descriptors.binaryName(className)));
  }

  @Override
  public void initiate(JvmClass type) {
    RuntimeClass own = table().own(type);
    checkArgument(!own.isArray() && !own.isHidden(), "No loader can know %s by its name", own);
    changing(
        () -> {
          InstanceClass known = known(own.name());
          if (known != null && known != own) {
            throw new LinkageException(
                LinkageError.class, "The " + this + " already knows another class " + own);
          }
          if (known == null && !selfAndAncestors().contains(own.loader())) {
            roots.add(area.mirrors().mirrorOf(own));
          }
          return initiated((InstanceClass) own);
        });
  }

  private InstanceClass delegate(String className) {
    InstanceClass type = visible(className);
    return initiated(type != null ? type : Loading.complete(Loading.locate(this, className)));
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

  List<RuntimeLoader> selfAndAncestors() {
    List<RuntimeLoader> chain = new ArrayList<>();
    for (RuntimeLoader loader = this; loader != null; loader = loader.parent) {
      chain.add(loader);
    }
    return chain;
  }

  /** Runs {@code action} with the runtime's lock, and keeps this loader through its safepoints. */
  public <T> T changing(Supplier<T> action) {
    area.safepoints().checkNotStopped();
    return holding(() -> area.safepoints().exclusively(action));
  }

  /** Runs {@code action} inside the model, and keeps this loader through its safepoints. */
  public <T> T holding(Supplier<T> action) {
    return area.safepoints()
        .inside(
            () -> {
              hold();
              try {
                return action.get();
              } finally {
                release();
              }
            });
  }

  /**
   * Keeps this loader from being unloaded until {@link #release}. The caller is inside the model.
   */
  public void hold() {
    if (!permanent) {
      checkNotUnloaded();
      holds.incrementAndGet();
    }
  }

  public void release() {
    if (!permanent) {
      holds.decrementAndGet();
    }
  }

  /** Returns whether this loader is a root. */
  public boolean isHeld() {
    return holds.get() > 0;
  }

  @Override
  public void close() {
    area.safepoints().releasing(() -> table().change(this::closeOnce));
  }

  private boolean closeOnce() {
    boolean open = closed.compareAndSet(false, true);
    if (open) {
      release();
      if (defined.isEmpty()) {
        area.emptyLoaderClosed();
      }
    }
    return open;
  }

  /** Forgets everything, so that an embedder's stray reference to this loader keeps little. */
  void unload() {
    unloaded = true;
    source = null;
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

  boolean isPermanent() {
    return permanent;
  }

  @Nullable ClassSource source() {
    return source;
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
