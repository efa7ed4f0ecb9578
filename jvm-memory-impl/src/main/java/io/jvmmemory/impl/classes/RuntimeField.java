package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.ClassDescription;
import io.jvmmemory.impl.classfile.Descriptors;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A field, with what an access needs to check it in one comparison. */
public final class RuntimeField implements JvmField {
  /** What all types narrower than an int count as in {@link #matches}. */
  public static final int NARROW = ValueType.BYTE.ordinal();

  private static final long NO_KEY = -1;
  private static final int ANY_CLASS = -1;

  private final RuntimeClass owner;
  private final int modifiers;
  private final String name;
  private final String descriptor;
  private final ValueType type;
  private final boolean weak;
  private final int constantIndex;
  private final @Nullable String contentionGroup;

  private int offset;
  private int word;
  private int ownerDepth;
  private long key = NO_KEY;

  // Both are caches that threads may race to fill.
  private int acceptedClassId;
  private @Nullable RuntimeClass declaredClass;

  RuntimeField(RuntimeClass owner, ClassDescription.Field description) {
    this.owner = owner;
    ClassDefinition.Field definition = description.definition();
    constantIndex = description.constantIndex();
    contentionGroup = description.contentionGroup();
    modifiers = definition.modifiers();
    name = definition.name();
    descriptor = Descriptors.internalForm(definition.descriptor());
    if (!Descriptors.isFieldName(name) || !Descriptors.isFieldDescriptor(descriptor)) {
      throw new LinkageException(
          ClassFormatError.class,
          "Field \""
              + name
              + "\" with descriptor \""
              + descriptor
              + "\" in class "
              + owner.name()
              + " is malformed");
    }
    type = Descriptors.typeOf(descriptor.charAt(0));
    weak = owner.loader().isBoot() && BootClasses.isWeakField(owner.name(), name);
    acceptedClassId = descriptor.equals("Ljava/lang/Object;") ? ANY_CLASS : 0;
  }

  /** A cast with a better error. The fast paths cast directly, since this costs them registers. */
  public static RuntimeField of(JvmField field) {
    if (field instanceof RuntimeField own) {
      return own;
    }
    throw Foreign.refusal(field, JvmField.class);
  }

  void place(int offset) {
    this.offset = offset;
    word = offset / Memory.WORD_BYTES;
  }

  /** Opens the fast path for objects whose class word is {@code holderId}. */
  void bindTo(int holderId) {
    ownerDepth = owner.supertypes().depth();
    int typeOrdinal = type.bytes() < Integer.BYTES ? NARROW : type.ordinal();
    key = isVolatile() || weak ? NO_KEY : key(owner.tag(), typeOrdinal, holderId);
  }

  void unbind() {
    key = NO_KEY;
  }

  /**
   * Returns whether this is a plain field of the given type, in the runtime with this tag, declared
   * by exactly the class with this id. A volatile or weak field needs a closer look.
   */
  public boolean matches(long tag, int typeOrdinal, int classId) {
    return key == key(tag, typeOrdinal, classId);
  }

  private static long key(long tag, int typeOrdinal, int classId) {
    return tag | (typeOrdinal << ClassTable.ID_BITS | classId);
  }

  /** Returns how many superclasses the owner has. */
  public int ownerDepth() {
    return ownerDepth;
  }

  /** Returns whether objects of this class id are already known to be assignable to this field. */
  public boolean isKnownToAccept(int classId, Ancestors ancestors) {
    return acceptedClassId == classId
        || acceptedClassId == ANY_CLASS
        || acceptsSubclass(classId, ancestors);
  }

  private boolean acceptsSubclass(int classId, Ancestors ancestors) {
    RuntimeClass declared = declaredClass;
    return declared != null && ancestors.proves(classId, declared);
  }

  /**
   * Returns whether a {@code value} is assignable to this field. The field's class need not exist.
   */
  public boolean accepts(RuntimeClass value) {
    RuntimeClass declared = declaredClass;
    if (declared != null) {
      return value.isSubtypeOf(declared);
    }
    RuntimeClass found = value.supertypeNamed(Descriptors.className(descriptor));
    if (found == null) {
      return false;
    }
    // Loaders may have classes of the same name. The one that the owner's loader sees is meant.
    RuntimeClass element = found.elementClass();
    RuntimeClass visible = element.isArray() ? element : owner.loader().visible(element.name());
    if (visible == element) {
      declaredClass = found;
      acceptedClassId = found.id();
    }
    return visible == element || visible == null;
  }

  /** Returns the offset in words, rounded down. */
  public int word() {
    return word;
  }

  /** Returns whether this is the referent of a reference object, or the value of an ephemeron. */
  public boolean isWeak() {
    return weak;
  }

  public boolean isVolatile() {
    return Modifier.isVolatile(modifiers);
  }

  /** Returns the value of the field's {@code @Contended}, or null if it has none that counts. */
  @Nullable String contentionGroup() {
    return contentionGroup;
  }

  /** Returns the pool index of the constant value, or 0. */
  public int constantIndex() {
    return constantIndex;
  }

  @Override
  public Optional<Constant> constantValue() {
    return constantIndex == 0
        ? Optional.empty()
        : owner.classFile().map(file -> file.constantPool().get(constantIndex));
  }

  @Override
  public RuntimeClass owner() {
    return owner;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String descriptor() {
    return descriptor;
  }

  @Override
  public int modifiers() {
    return modifiers;
  }

  @Override
  public boolean isStatic() {
    return Modifier.isStatic(modifiers);
  }

  @Override
  public ValueType type() {
    return type;
  }

  @Override
  public int offset() {
    return offset;
  }

  @Override
  public String toString() {
    return owner.name() + "." + name + ":" + descriptor;
  }
}
