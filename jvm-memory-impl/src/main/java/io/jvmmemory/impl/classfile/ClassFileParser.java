package io.jvmmemory.impl.classfile;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.error.LinkageException;
import io.smallrye.classfile.Annotation;
import io.smallrye.classfile.AnnotationValue;
import io.smallrye.classfile.Attribute;
import io.smallrye.classfile.AttributeMapper;
import io.smallrye.classfile.AttributedElement;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassModel;
import io.smallrye.classfile.FieldModel;
import io.smallrye.classfile.MethodModel;
import io.smallrye.classfile.attribute.CodeAttribute;
import io.smallrye.classfile.constantpool.ClassEntry;
import io.smallrye.classfile.constantpool.PoolEntry;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a class file whole, so that no fault in it is found after its class has been defined. */
public final class ClassFileParser {
  private static final String OBJECT = "java.lang.Object";
  private static final String CONTENDED = "Ljdk/internal/vm/annotation/Contended;";
  private static final int VERSION_OF_RELEASE_0 = 44;

  private final byte[] bytes;
  private final ClassModel model;
  private final int release;
  private final ConstantPoolParser pool;
  private final List<Constant> constants;
  private final AccessRules access;
  private final boolean readsContended;

  private ClassFileParser(byte[] bytes, ClassModel model, boolean privileged) {
    this.bytes = bytes;
    this.model = model;
    release = model.majorVersion() - VERSION_OF_RELEASE_0;
    pool = new ConstantPoolParser(model.constantPool(), release);
    constants = pool.constants();
    access = new AccessRules(release, model.flags().flagsMask());
    readsContended =
        privileged
            && constants.stream()
                .anyMatch(
                    constant ->
                        constant instanceof Constant.Utf8 text && text.text().equals(CONTENDED));
  }

  /**
   * Returns the class that {@code bytes} describe.
   *
   * @param description names the file in messages
   * @param privileged whether {@code @Contended} counts, as it does in the JDK's own classes
   * @throws LinkageException if the file is malformed or of an unsupported version
   */
  public static ClassDescription parse(byte[] bytes, String description, boolean privileged) {
    try {
      checkArgument(
          bytes.length <= ClassSource.MAX_CLASS_FILE_BYTES,
          "it is larger than %s MB",
          ClassSource.MAX_CLASS_FILE_BYTES >> 20);
      byte[] copy = bytes.clone();
      Envelope.check(copy, description, ClassFile.latestMajorVersion());
      // These options spare only the library's stream of code elements, which nothing here reads.
      ClassModel model =
          ClassFile.of(
                  ClassFile.DebugElementsOption.DROP_DEBUG,
                  ClassFile.LineNumbersOption.DROP_LINE_NUMBERS)
              .parse(copy);
      if (model.majorVersion() >= ClassFile.JAVA_9_VERSION
          && (model.flags().flagsMask() & ClassFile.ACC_MODULE) != 0) {
        throw new LinkageException(
            NoClassDefFoundError.class, description + " describes a module, not a class");
      }
      return new ClassFileParser(copy, model, privileged).describe();
    } catch (LinkageException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      // The library has no one exception for a corrupt file, and recurses into nested annotations.
      String reason =
          e instanceof IllegalArgumentException ? e.getMessage() : "an attribute is corrupt";
      LinkageException failure =
          new LinkageException(ClassFormatError.class, description + " is malformed: " + reason);
      failure.initCause(e);
      throw failure;
    }
  }

  private ClassDescription describe() {
    String name = instanceClassName(model.thisClass());
    checkArgument(
        model.superclass().isEmpty() == name.equals(OBJECT), "only %s has no superclass", OBJECT);
    return new ClassDescription(
        name,
        access.ofClass(model.flags().flagsMask()),
        model.superclass().map(this::instanceClassName).orElse(OBJECT),
        model.interfaces().stream().map(this::instanceClassName).toList(),
        model.fields().stream().map(this::field).toList(),
        model.methods().stream().map(this::method).toList(),
        contentionGroup(model) != null,
        attributes());
  }

  private String instanceClassName(ClassEntry entry) {
    String name = pool.className(entry);
    checkArgument(!name.startsWith("["), "the array class %s is in its hierarchy", name);
    return name;
  }

  private ParsedClassFile attributes() {
    Optional<String> nestHost =
        classAttribute(11, Attributes.nestHost()).map(host -> pool.className(host.nestHost()));
    Optional<List<String>> nestMembers =
        classAttribute(11, Attributes.nestMembers())
            .map(nest -> pool.classNames(nest.nestMembers()));
    checkArgument(
        nestHost.isEmpty() || nestMembers.isEmpty(), "it has both a nest host and nest members");
    Optional<List<String>> permitted =
        classAttribute(17, Attributes.permittedSubclasses())
            .map(list -> pool.classNames(list.permittedSubclasses()));
    checkArgument(
        permitted.isEmpty() || !Modifier.isFinal(model.flags().flagsMask()),
        "it is both sealed and final");
    return new ParsedClassFile(
        model.majorVersion(),
        model.minorVersion(),
        single(model, Attributes.sourceFile()).map(source -> source.sourceFile().stringValue()),
        constants,
        pool.bootstrapMethods(),
        nestHost,
        nestMembers.orElse(List.of()),
        permitted,
        ByteBuffer.wrap(bytes).asReadOnlyBuffer());
  }

  /** An attribute means nothing in a file that is older than it is. */
  private <T extends Attribute<T>> Optional<T> classAttribute(
      int firstRelease, AttributeMapper<T> kind) {
    return release < firstRelease ? Optional.empty() : single(model, kind);
  }

  private static <T extends Attribute<T>> Optional<T> single(
      AttributedElement owner, AttributeMapper<T> kind) {
    List<T> found = owner.findAttributes(kind);
    checkArgument(found.size() <= 1, "it has a second %s attribute", kind.name());
    return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
  }

  private ClassDescription.Field field(FieldModel field) {
    String name = pool.fieldName(field.fieldName());
    String descriptor = pool.fieldDescriptor(field.fieldType());
    int modifiers = access.ofField(name, field.flags().flagsMask());
    PoolEntry constant =
        Modifier.isStatic(modifiers)
            ? single(field, Attributes.constantValue()).map(value -> value.constant()).orElse(null)
            : null;
    checkArgument(
        constant == null || constant.tag() == constantTag(descriptor),
        "the constant value of %s has the wrong type",
        name);
    return new ClassDescription.Field(
        new ClassDefinition.Field(modifiers, name, descriptor),
        constant == null ? 0 : constant.index(),
        contentionGroup(field));
  }

  private static int constantTag(String descriptor) {
    return switch (descriptor) {
      case "Z", "B", "C", "S", "I" -> PoolEntry.TAG_INTEGER;
      case "F" -> PoolEntry.TAG_FLOAT;
      case "J" -> PoolEntry.TAG_LONG;
      case "D" -> PoolEntry.TAG_DOUBLE;
      case "Ljava/lang/String;" -> PoolEntry.TAG_STRING;
      default -> 0;
    };
  }

  private @Nullable String contentionGroup(AttributedElement element) {
    if (!readsContended) {
      return null;
    }
    for (Annotation annotation :
        single(element, Attributes.runtimeVisibleAnnotations())
            .map(all -> all.annotations())
            .orElse(List.of())) {
      if (annotation.className().equalsString(CONTENDED)) {
        return !annotation.elements().isEmpty()
                && annotation.elements().get(0).value() instanceof AnnotationValue.OfString group
            ? group.stringValue()
            : "";
      }
    }
    return null;
  }

  private ClassDescription.Method method(MethodModel method) {
    String name = pool.methodName(method.methodName());
    String descriptor = pool.methodDescriptor(name, method.methodType());
    int modifiers = access.ofMethod(name, method.flags().flagsMask());
    CodeAttribute code = single(method, Attributes.code()).orElse(null);
    if (Modifier.isNative(modifiers) || Modifier.isAbstract(modifiers)) {
      checkArgument(code == null, "%s is native or abstract, but has code", name);
      return new ClassDescription.Method(
          new ClassDefinition.Method(modifiers, name, descriptor, 0, 0), MethodCode.NONE);
    }
    if (code == null) {
      throw new IllegalArgumentException(name + " has no code");
    }
    CodeParser parser = new CodeParser(name, code, pool);
    return new ClassDescription.Method(
        new ClassDefinition.Method(
            modifiers,
            name,
            descriptor,
            code.maxLocals(),
            code.maxStack(),
            parser.exceptionHandlers()),
        parser.code());
  }
}
