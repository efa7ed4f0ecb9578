package io.jvmmemory.impl.classes;

import com.google.common.collect.Lists;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.Descriptors;
import io.jvmmemory.impl.classfile.MethodCode;
import io.jvmmemory.internal.MemoryOwner;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What instance and array classes share: a name, an id, supertypes and an array class. */
public abstract sealed class RuntimeClass implements JvmClass permits InstanceClass, ArrayClass {
  static final int NO_MIRROR = -1;

  private static final long UNLOADED_TAG = -2;

  private final RuntimeLoader loader;
  private final ClassTable table;
  private final Ancestors ancestors;
  private final String name;
  private final int modifiers;
  private final Supertypes supertypes;

  private long tag;
  private int id;
  private volatile @Nullable ArrayClass arrayClass;
  private volatile @Nullable RuntimePool constantPool;
  private volatile ClassState state = ClassState.LOADED;

  /** What each resolved method that has been invoked on an instance selects. */
  private final Map<RuntimeMethod, RuntimeMethod> selections = new ConcurrentHashMap<>();

  /** Where {@link Mirrors} keeps this class's mirror. */
  volatile int mirrorIndex = NO_MIRROR;

  RuntimeClass(RuntimeLoader loader, String name, int modifiers, Supertypes supertypes) {
    this.loader = loader;
    this.table = loader.table();
    this.ancestors = table.ancestors();
    this.tag = table.tag();
    this.name = name;
    this.modifiers = modifiers;
    this.supertypes = supertypes;
  }

  /** Returns the class word of this class's instances. */
  public final int id() {
    return id;
  }

  /** Returns the tag of this class's runtime, or once it is unloaded one that no runtime has. */
  public final long tag() {
    return tag;
  }

  /** Takes an id, and describes the instances to the memory. */
  void register(int newId, MemoryOwner memory) {
    id = newId;
  }

  /** Closes every fast path, since the id may now go to another class. */
  void unload() {
    tag = UNLOADED_TAG;
  }

  public Role role() {
    return Role.ORDINARY;
  }

  /** Returns whether a trace must tell the runtime of each instance. */
  final boolean isSpecial() {
    return role() != Role.ORDINARY || !loader.isPermanent();
  }

  @Override
  public final RuntimeLoader loader() {
    return loader;
  }

  final Supertypes supertypes() {
    return supertypes;
  }

  /** Returns whether an instance of this class may be cast to {@code other}. */
  public boolean isSubtypeOf(RuntimeClass other) {
    if (this == other) {
      return true;
    }
    return other.isInterface() ? supertypes.hasInterface(other) : hasSuperclass(other);
  }

  private boolean hasSuperclass(RuntimeClass other) {
    int depth = other.supertypes.depth();
    if (depth >= supertypes.depth()) {
      return false;
    }
    // The id of an unloaded class may be another's by now.
    int known =
        depth < Ancestors.DEPTHS && tag != UNLOADED_TAG ? ancestors.at(id, depth) : Ancestors.NONE;
    return known != Ancestors.NONE ? known == other.id : supertypes.superclassAt(depth) == other;
  }

  @Override
  public final boolean isSubtypeOf(JvmClass other) {
    return isSubtypeOf(table.own(other));
  }

  /** Returns the innermost component class, or this class if it is no array of references. */
  RuntimeClass elementClass() {
    return this;
  }

  /** Returns this class or the supertype that has this name, or null if there is none. */
  @Nullable RuntimeClass supertypeNamed(String wanted) {
    return Stream.concat(selfAndSuperclasses().stream(), supertypes.allInterfaces().stream())
        .filter(type -> type.name.equals(wanted))
        .findFirst()
        .orElse(null);
  }

  final List<RuntimeClass> selfAndSuperclasses() {
    List<RuntimeClass> chain = new ArrayList<>();
    for (RuntimeClass type = this; type != null; type = type.supertypes.superclass()) {
      chain.add(type);
    }
    return chain;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final int modifiers() {
    return modifiers;
  }

  @Override
  public final Optional<JvmClass> superclass() {
    return Optional.ofNullable(supertypes.superclass());
  }

  @Override
  public final List<JvmClass> interfaces() {
    return Collections.unmodifiableList(supertypes.directInterfaces());
  }

  @Override
  public final boolean isInterface() {
    return Modifier.isInterface(modifiers);
  }

  @Override
  public final List<JvmField> instanceFields() {
    return Lists.reverse(selfAndSuperclasses()).stream()
        .flatMap(type -> type.declaredFields().stream())
        .filter(field -> !field.isStatic())
        .toList();
  }

  @Override
  public final JvmField field(String fieldName) {
    return MemberLookup.field(this, fieldName, null);
  }

  @Override
  public final JvmField field(String fieldName, String descriptor) {
    return MemberLookup.field(this, fieldName, Descriptors.internalForm(descriptor));
  }

  @Override
  public final JvmMethod method(String methodName, String descriptor) {
    return MemberLookup.method(this, methodName, Descriptors.internalForm(descriptor));
  }

  @Override
  public final JvmMethod newNativeStub(String methodName, String descriptor, boolean isStatic) {
    int flags = Modifier.PRIVATE | Modifier.NATIVE | (isStatic ? Modifier.STATIC : 0);
    return new RuntimeMethod(
        this, new ClassDefinition.Method(flags, methodName, descriptor, 0, 0), MethodCode.NONE);
  }

  /** Returns the field of this name, and of this descriptor unless that is null. */
  abstract @Nullable RuntimeField declaredField(String fieldName, @Nullable String descriptor);

  abstract @Nullable RuntimeMethod declaredMethod(String methodName, String descriptor);

  @Override
  public final RuntimeMethod selectVirtual(JvmMethod resolved) {
    return MethodSelection.runnable(this, select(resolved));
  }

  @Override
  public final RuntimeMethod selectInterface(JvmMethod resolved) {
    RuntimeMethod selected = select(resolved);
    if ((selected.modifiers() & (Modifier.PUBLIC | Modifier.PRIVATE)) == 0) {
      throw new LinkageException(IllegalAccessError.class, "Method " + selected + " is not public");
    }
    return MethodSelection.runnable(this, selected);
  }

  private RuntimeMethod select(JvmMethod resolved) {
    RuntimeMethod selected =
        resolved instanceof RuntimeMethod method ? selections.get(method) : null;
    if (selected == null) {
      table.own(RuntimeMethod.of(resolved).owner());
      selected = MethodSelection.virtual(this, (RuntimeMethod) resolved);
      selections.put((RuntimeMethod) resolved, selected);
    }
    return selected;
  }

  @Override
  public final RuntimePool constantPool() {
    RuntimePool known = constantPool;
    return known != null ? known : createConstantPool();
  }

  private synchronized RuntimePool createConstantPool() {
    RuntimePool known = constantPool;
    if (known == null) {
      known = new RuntimePool(this);
      constantPool = known;
    }
    return known;
  }

  @Override
  public abstract RuntimeClass nestHost();

  /** Returns whether both have one loader and one package name (JVMS 5.3). */
  final boolean isInSamePackageAs(RuntimeClass other) {
    int length = name.lastIndexOf('.') + 1;
    return loader == other.loader
        && other.name.lastIndexOf('.') + 1 == length
        && name.regionMatches(0, other.name, 0, length);
  }

  @Override
  public final ClassState state() {
    return state;
  }

  public final void setState(ClassState newState) {
    state = newState;
  }

  @Override
  public final void link() {
    if (state == ClassState.LOADED) {
      loader.changing(
          () -> {
            Linking.link(this);
            return this;
          });
    }
  }

  @Override
  public final List<JvmClass> supertypesToInitialize() {
    return Linking.supertypesToInitialize(this);
  }

  @Override
  public final Optional<JvmMethod> initializer() {
    return Optional.ofNullable(declaredMethod("<clinit>", "()V"));
  }

  @Override
  public final ArrayClass arrayClass() {
    ArrayClass known = arrayClass;
    return known != null ? known : table.change(this::createArrayClass);
  }

  private ArrayClass createArrayClass() {
    table.own(this);
    ArrayClass known = arrayClass;
    if (known == null) {
      known = table.add(ArrayClass.of(this));
      loader.area().budget().charge(known);
      arrayClass = known;
    }
    return known;
  }

  @Override
  public final String toString() {
    return name;
  }
}
