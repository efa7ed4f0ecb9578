package io.jvmmemory.impl.classes;

import com.google.common.collect.Lists;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What instance and array classes share: a name, an id, supertypes and an array class. */
public abstract sealed class RuntimeClass implements JvmClass permits InstanceClass, ArrayClass {
  static final int NO_MIRROR = -1;

  private static final long UNLOADED_TAG = -2;

  private final RuntimeLoader loader;
  private final ClassTable table;
  private final String name;
  private final int modifiers;
  private final Supertypes supertypes;

  private long tag;
  private int id;
  private volatile @Nullable ArrayClass arrayClass;

  /** Where {@link Mirrors} keeps this class's mirror. */
  volatile int mirrorIndex = NO_MIRROR;

  RuntimeClass(RuntimeLoader loader, String name, int modifiers, Supertypes supertypes) {
    this.loader = loader;
    this.table = loader.table();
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
  void register(int newId, Memory.Owner memory) {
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
    return role() != Role.ORDINARY || !loader.isBoot();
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
    return this == other || supertypes.contains(other);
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
    return selfAndSupertypes().filter(type -> type.name.equals(wanted)).findFirst().orElse(null);
  }

  /** Returns this class, its superclasses from the nearest up, and then its superinterfaces. */
  final Stream<RuntimeClass> selfAndSupertypes() {
    return Stream.concat(selfAndSuperclasses().stream(), supertypes.allInterfaces().stream());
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
    // JVMS 5.4.3.2: a class, then its superinterfaces, then its superclass.
    for (RuntimeClass type = this; type != null; type = type.supertypes.superclass()) {
      JvmField field = type.declaredField(fieldName);
      for (RuntimeClass direct : type.supertypes.directInterfaces()) {
        for (Iterator<RuntimeClass> above = direct.selfAndSupertypes().iterator();
            field == null && above.hasNext(); ) {
          field = above.next().declaredField(fieldName);
        }
      }
      if (field != null) {
        return field;
      }
    }
    throw new LinkageException(NoSuchFieldError.class, name + "." + fieldName);
  }

  @Override
  public final JvmMethod method(String methodName, String descriptor) {
    String key = methodName + Descriptors.internalForm(descriptor);
    return selfAndSupertypes()
        .map(type -> type.declaredMethod(key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> new LinkageException(NoSuchMethodError.class, name + "." + key));
  }

  abstract @Nullable RuntimeField declaredField(String fieldName);

  abstract @Nullable RuntimeMethod declaredMethod(String nameAndDescriptor);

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
