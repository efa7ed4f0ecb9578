package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A class or interface. Constructing one checks and lays out its members, and changes nothing else.
 */
public final class InstanceClass extends RuntimeClass {
  private static final int MAX_MEMBERS = 65_535;

  private final List<RuntimeField> fields = new ArrayList<>();
  private final Map<String, RuntimeField> fieldsByName = new HashMap<>();
  private final Map<String, RuntimeMethod> methods = new LinkedHashMap<>();
  private final Role role;
  private final int standsForWord;
  private final boolean hasFinalizer;
  private final FieldLayout layout;
  private final int fastWords;

  /** The class word of this class's mirror, which has a shape of its own if there are statics. */
  int mirrorId;

  InstanceClass(RuntimeLoader loader, ClassDefinition definition, Supertypes supertypes) {
    super(loader, Descriptors.binaryName(definition.name()), definition.modifiers(), supertypes);
    definition.fields().forEach(this::declare);
    definition.methods().forEach(this::declare);
    if (fields.size() > MAX_MEMBERS || methods.size() > MAX_MEMBERS) {
      throw malformed("more than " + MAX_MEMBERS + " fields or methods");
    }
    List<RuntimeField> instanceFields = new ArrayList<>(fields);
    instanceFields.removeIf(RuntimeField::isStatic);
    if (isInterface() && !instanceFields.isEmpty()) {
      throw malformed("an instance field, but is an interface");
    }
    List<RuntimeField> injected = new ArrayList<>();
    if (loader.isBoot()) {
      BootClasses.injectedFields(name())
          .forEach(field -> injected.add(new RuntimeField(this, field)));
    }
    instanceFields.addAll(injected);

    InstanceClass parent = (InstanceClass) supertypes.superclass();
    layout =
        (parent == null ? FieldLayout.header() : parent.layout).withInstanceFields(instanceFields);
    Role inheritedRole = parent == null ? Role.ORDINARY : parent.role;
    role =
        inheritedRole == Role.ORDINARY && loader.isBoot()
            ? Role.ofBootClass(name())
            : inheritedRole;
    standsForWord =
        !injected.isEmpty()
            ? injected.get(injected.size() - 1).word()
            : parent == null ? 0 : parent.standsForWord;
    RuntimeMethod finalize = methods.get("finalize()V");
    hasFinalizer =
        parent != null && (finalize != null ? !finalize.isStatic() : parent.hasFinalizer);
    fastWords = isInstantiable() && !hasFinalizer ? layout.words() : Integer.MAX_VALUE;
  }

  private void declare(ClassDefinition.Field definition) {
    RuntimeField field = new RuntimeField(this, definition);
    if (fieldsByName.putIfAbsent(field.name(), field) != null) {
      throw malformed("two fields named " + field.name());
    }
    fields.add(field);
  }

  private void declare(ClassDefinition.Method definition) {
    RuntimeMethod method = new RuntimeMethod(this, definition);
    if (methods.putIfAbsent(method.name() + method.descriptor(), method) != null) {
      throw malformed("two methods " + method.name() + method.descriptor());
    }
  }

  private LinkageException malformed(String what) {
    return new LinkageException(ClassFormatError.class, "Class " + name() + " has " + what);
  }

  @Override
  void register(int newId, Memory.Owner memory) {
    super.register(newId, memory);
    memory.defineInstance(newId, layout.words(), layout.slots(), isSpecial());
    for (RuntimeField field : fields) {
      if (!field.isStatic()) {
        field.bindTo(newId);
      }
    }
  }

  /**
   * Returns the size of an instance, or more than any buffer holds if allocation needs a closer
   * look.
   */
  public int fastWords() {
    return fastWords;
  }

  /** Returns whether a program may allocate this class. Only the runtime makes mirrors. */
  public boolean isInstantiable() {
    return !isInterface() && !Modifier.isAbstract(modifiers()) && role != Role.MIRROR;
  }

  /** Returns whether objects with this class word hold this class's statics. */
  public boolean isMirrorId(int classId) {
    return classId == mirrorId;
  }

  FieldLayout layout() {
    return layout;
  }

  List<RuntimeField> staticFields() {
    return fields.stream().filter(RuntimeField::isStatic).toList();
  }

  /** Returns where a mirror or loader object keeps the id of what it stands for. */
  int standsForWord() {
    return standsForWord;
  }

  /**
   * Returns whether a superclass declares a method with the name and descriptor of {@code method}.
   */
  public boolean inherits(JvmMethod method) {
    String key = method.name() + method.descriptor();
    RuntimeClass above = supertypes().superclass();
    while (above != null && above.declaredMethod(key) == null) {
      above = above.supertypes().superclass();
    }
    return above != null;
  }

  /** Returns every superinterface. */
  public Set<RuntimeClass> allInterfaces() {
    return Collections.unmodifiableSet(supertypes().allInterfaces());
  }

  /** Returns whether instances must be finalized before they are reclaimed. */
  public boolean hasFinalizer() {
    return hasFinalizer;
  }

  @Override
  public Role role() {
    return role;
  }

  @Override
  void unload() {
    super.unload();
    fields.forEach(RuntimeField::unbind);
  }

  @Override
  @Nullable RuntimeField declaredField(String fieldName) {
    return fieldsByName.get(fieldName);
  }

  @Override
  @Nullable RuntimeMethod declaredMethod(String nameAndDescriptor) {
    return methods.get(nameAndDescriptor);
  }

  @Override
  public List<JvmField> declaredFields() {
    return Collections.unmodifiableList(fields);
  }

  @Override
  public List<JvmMethod> declaredMethods() {
    return List.copyOf(methods.values());
  }

  @Override
  public int instanceBytes() {
    return layout.bytes();
  }

  @Override
  public boolean isArray() {
    return false;
  }

  @Override
  public Optional<ValueType> elementType() {
    return Optional.empty();
  }

  @Override
  public Optional<JvmClass> componentClass() {
    return Optional.empty();
  }
}
