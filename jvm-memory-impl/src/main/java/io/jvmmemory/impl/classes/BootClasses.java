package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The synthetic boot classes: the least that the runtime needs, and the same on every host JDK. */
public final class BootClasses {
  static final String OBJECT = "java.lang.Object";
  static final String CLASS = "java.lang.Class";
  static final String CLASS_LOADER = "java.lang.ClassLoader";
  static final String CLONEABLE = "java.lang.Cloneable";
  static final String SERIALIZABLE = "java.io.Serializable";
  public static final String STRING = "java.lang.String";
  public static final String REFERENCE = "java.lang.ref.Reference";
  public static final String REFERENCE_QUEUE = "java.lang.ref.ReferenceQueue";
  public static final String SOFT_REFERENCE = "java.lang.ref.SoftReference";
  public static final String WEAK_REFERENCE = "java.lang.ref.WeakReference";
  public static final String PHANTOM_REFERENCE = "java.lang.ref.PhantomReference";
  public static final String EPHEMERON = "io.jvmmemory.Ephemeron";

  private static final String AN_OBJECT = "Ljava/lang/Object;";
  private static final String A_REFERENCE = "Ljava/lang/ref/Reference;";

  private BootClasses() {}

  /** Returns the definition of this name, or null if there is none. */
  static @Nullable ClassDefinition find(String name) {
    return switch (name) {
      case OBJECT, CLASS_LOADER -> ClassDefinition.named(name);
      case CLONEABLE, SERIALIZABLE -> ClassDefinition.interfaceNamed(name);
      case CLASS -> finalClass(name);
      case STRING ->
          finalClass(name)
              .field("value", "[B")
              .field("coder", "B")
              .field("hash", "I")
              .field("hashIsZero", "Z");
      case REFERENCE ->
          ClassDefinition.named(name)
              .modifiers(Modifier.PUBLIC | Modifier.ABSTRACT)
              .field("referent", AN_OBJECT)
              .field("queue", "Ljava/lang/ref/ReferenceQueue;")
              .field("next", A_REFERENCE)
              .field("discovered", A_REFERENCE);
      case REFERENCE_QUEUE -> ClassDefinition.named(name).field("head", A_REFERENCE);
      case SOFT_REFERENCE ->
          ClassDefinition.named(name).extending(REFERENCE).field("timestamp", "J");
      case WEAK_REFERENCE, PHANTOM_REFERENCE -> ClassDefinition.named(name).extending(REFERENCE);
      case EPHEMERON -> ClassDefinition.named(name).extending(REFERENCE).field("value", AN_OBJECT);
      default -> null;
    };
  }

  /**
   * Returns the fields that the runtime keeps for itself in instances of a boot class. The JDK's
   * classes get room for those that HotSpot 17 injects. In a mirror or loader object, the last
   * holds the id of what it stands for.
   */
  static List<ClassDefinition.Field> injectedFields(String name, boolean fromClassFile) {
    if (!fromClassFile) {
      return name.equals(CLASS) || name.equals(CLASS_LOADER) ? injected("I") : List.of();
    }
    return switch (name) {
      case CLASS -> injected("J", "J", AN_OBJECT, AN_OBJECT, AN_OBJECT, "I", "I");
      case CLASS_LOADER, "java.lang.Module", "java.lang.invoke.MemberName" -> injected("J");
      case STRING, "java.lang.InternalError" -> injected("B");
      case "java.lang.StackFrameInfo" -> injected("S");
      case "java.lang.invoke.ResolvedMethodName" -> injected(AN_OBJECT, "J");
      case "java.lang.invoke.MethodHandleNatives$CallSiteContext" -> injected("J", "J");
      default -> List.of();
    };
  }

  private static List<ClassDefinition.Field> injected(String... descriptors) {
    List<ClassDefinition.Field> fields = new ArrayList<>();
    for (String descriptor : descriptors) {
      fields.add(new ClassDefinition.Field(Modifier.PRIVATE, "injected", descriptor));
    }
    return fields;
  }

  /**
   * Returns whether this field of a boot class may be weak, so that the runtime must see each
   * access.
   */
  static boolean isWeakField(String className, String fieldName) {
    return (className.equals(REFERENCE) && fieldName.equals("referent"))
        || (className.equals(EPHEMERON) && fieldName.equals("value"));
  }

  private static ClassDefinition finalClass(String name) {
    return ClassDefinition.named(name)
        .modifiers(Modifier.PUBLIC | Modifier.FINAL)
        .implementing(SERIALIZABLE);
  }

  /**
   * Throws if a boot class has the name of a reference class but not its superclass and fields,
   * which a collection relies on.
   */
  static void checkReferenceClass(InstanceClass type) {
    String name = type.name();
    ClassDefinition needed =
        name.startsWith("java.lang.ref.") || name.equals(EPHEMERON) ? find(name) : null;
    if (needed == null) {
      return;
    }
    if (!type.superclass().orElseThrow().name().equals(needed.superclass())) {
      throw unusable(type, "extend " + needed.superclass());
    }
    for (ClassDefinition.Field field : needed.fields()) {
      RuntimeField declared = type.declaredField(field.name(), field.descriptor());
      if (declared == null || declared.isStatic()) {
        throw unusable(type, "have the instance field " + field.name() + ":" + field.descriptor());
      }
    }
  }

  private static LinkageException unusable(InstanceClass type, String requirement) {
    return new LinkageException(
        IncompatibleClassChangeError.class,
        "The runtime uses the boot class " + type + ", which must " + requirement);
  }
}
