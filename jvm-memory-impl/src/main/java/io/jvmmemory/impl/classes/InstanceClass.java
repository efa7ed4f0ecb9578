package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.ClassDescription;
import io.jvmmemory.internal.MemoryOwner;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A class or interface. Constructing one checks and lays out its members, and changes nothing else.
 */
public final class InstanceClass extends RuntimeClass {
  private static final int MAX_MEMBERS = 65_535;

  private final List<RuntimeField> fields = new ArrayList<>();
  private final List<RuntimeMethod> methods = new ArrayList<>();

  private final Members<RuntimeField> fieldsByName = new Members<>();
  private final Members<RuntimeMethod> methodsByName = new Members<>();

  private final MethodIndex inherited;

  /** The part of {@link #inherited} from the nearest superclass with another loader up. */
  private final MethodIndex inheritedAcrossLoaders;

  /** The first subclass makes this, under the runtime's lock. */
  private @Nullable MethodIndex bequeathed;

  private final @Nullable ClassFile file;
  private final boolean hidden;
  private final Role role;
  private final int standsForWord;
  private final boolean hasFinalizer;
  private final FieldLayout layout;
  private final int fastWords;
  private volatile @Nullable RuntimeClass nestHost;

  /** The class word of this class's mirror, which has a shape of its own if there are statics. */
  int mirrorId;

  /** Takes, for a hidden class, the host of the nest that it joins. */
  InstanceClass(
      RuntimeLoader loader,
      ClassDescription description,
      Supertypes supertypes,
      @Nullable InstanceClass hiddenIn) {
    super(loader, description.name(), description.modifiers(), supertypes);
    file = description.file();
    hidden = hiddenIn != null;
    nestHost = hiddenIn;
    description.fields().forEach(this::declare);
    description.methods().forEach(this::declare);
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
      BootClasses.injectedFields(name(), file != null)
          .forEach(
              field -> injected.add(new RuntimeField(this, new ClassDescription.Field(field))));
    }
    instanceFields.addAll(injected);

    InstanceClass parent = (InstanceClass) supertypes.superclass();
    inherited = parent == null ? MethodIndex.EMPTY : parent.bequeathed();
    inheritedAcrossLoaders =
        parent != null && parent.loader() == loader ? parent.inheritedAcrossLoaders : inherited;
    layout =
        (parent == null ? FieldLayout.header() : parent.layout)
            .withInstanceFields(instanceFields, description.contended());
    Role inheritedRole = parent == null ? Role.ORDINARY : parent.role;
    role =
        inheritedRole == Role.ORDINARY && loader.isBoot()
            ? Role.ofBootClass(name())
            : inheritedRole;
    standsForWord =
        role != inheritedRole && !injected.isEmpty()
            ? injected.get(injected.size() - 1).word()
            : parent == null ? 0 : parent.standsForWord;
    RuntimeMethod finalize = declaredMethod("finalize", "()V");
    hasFinalizer =
        parent != null
            && (finalize != null
                ? !finalize.isStatic() && !finalize.code().onlyReturns()
                : parent.hasFinalizer);
    fastWords = isInstantiable() && !hasFinalizer ? layout.words() : Integer.MAX_VALUE;
  }

  private void declare(ClassDescription.Field description) {
    RuntimeField field = new RuntimeField(this, description);

    // Obfuscators overload the names of fields, which in code can only be a mistake.
    if (!fieldsByName.add(field.name(), field.descriptor(), field)
        || (file == null && fieldsByName.named(field.name()).size() > 1)) {
      throw malformed("two fields named " + field.name());
    }
    fields.add(field);
  }

  private void declare(ClassDescription.Method description) {
    RuntimeMethod method = new RuntimeMethod(this, description.definition(), description.code());
    if (!methodsByName.add(method.name(), method.descriptor(), method)) {
      throw malformed("two methods " + method.name() + method.descriptor());
    }
    methods.add(method);
  }

  private MethodIndex bequeathed() {
    if (bequeathed == null) {
      bequeathed = inherited.with(methods);
    }
    return bequeathed;
  }

  private LinkageException malformed(String what) {
    return new LinkageException(ClassFormatError.class, "Class " + name() + " has " + what);
  }

  @Override
  void register(int newId, MemoryOwner memory) {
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

    return inherited.find(method) != null;
  }

  /** Returns the methods of the superclasses. */
  MethodIndex inherited() {
    return inherited;
  }

  MethodIndex inheritedAcrossLoaders() {
    return inheritedAcrossLoaders;
  }

  /** Returns every superinterface. */
  public List<RuntimeClass> allInterfaces() {
    return supertypes().allInterfaces();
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
  @Nullable RuntimeField declaredField(String fieldName, @Nullable String descriptor) {
    if (descriptor != null) {
      return fieldsByName.find(fieldName, descriptor);
    }
    Collection<RuntimeField> namesakes = fieldsByName.named(fieldName);
    checkArgument(
        namesakes.size() <= 1,
        "%s has several fields named %s: give the descriptor",
        this,
        fieldName);
    return namesakes.isEmpty() ? null : namesakes.iterator().next();
  }

  @Override
  @Nullable RuntimeMethod declaredMethod(String methodName, String descriptor) {
    return methodsByName.find(methodName, descriptor);
  }

  /** Returns the only method of this name, if it is signature polymorphic. */
  @Nullable RuntimeMethod signaturePolymorphic(String methodName) {
    Collection<RuntimeMethod> namesakes = methodsByName.named(methodName);
    RuntimeMethod only = namesakes.size() == 1 ? namesakes.iterator().next() : null;
    return only != null && only.isSignaturePolymorphic() ? only : null;
  }

  List<RuntimeMethod> methods() {
    return methods;
  }

  @Override
  public boolean isHidden() {
    return hidden;
  }

  @Override
  public Optional<ClassFile> classFile() {
    return Optional.ofNullable(file);
  }

  @Override
  public RuntimeClass nestHost() {
    RuntimeClass host = nestHost;
    if (host == null) {
      host = AccessControl.findNestHost(this);
      nestHost = host;
    }
    return host;
  }

  @Override
  public List<JvmField> declaredFields() {
    return Collections.unmodifiableList(fields);
  }

  @Override
  public List<JvmMethod> declaredMethods() {
    return Collections.unmodifiableList(methods);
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
