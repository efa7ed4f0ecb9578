package io.jvmmemory.interpreter.jdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.PerClass;
import io.smallrye.classfile.Attribute;
import io.smallrye.classfile.AttributeMapper;
import io.smallrye.classfile.AttributedElement;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassModel;
import io.smallrye.classfile.attribute.UnknownAttribute;
import io.smallrye.classfile.constantpool.ClassEntry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The attributes of class files that only reflection reads. A file is parsed when first asked. */
final class ClassAttributes {
  /** The attributes that the JDK takes as bytes, and parses itself. */
  enum Raw {
    ANNOTATIONS("RuntimeVisibleAnnotations"),
    PARAMETER_ANNOTATIONS("RuntimeVisibleParameterAnnotations"),
    TYPE_ANNOTATIONS("RuntimeVisibleTypeAnnotations"),
    ANNOTATION_DEFAULT("AnnotationDefault");

    private final String attribute;

    /**
     * The parser gives the bytes only of attributes that it does not know, so it sees this name.
     */
    private final String alias;

    Raw(String attribute) {
      this.attribute = attribute;
      alias = "?" + attribute.substring(1);
    }

    byte @Nullable [] of(AttributedElement element) {
      for (Attribute<?> each : element.attributes()) {
        if (each instanceof UnknownAttribute raw && raw.attributeName().equalsString(alias)) {
          return raw.contents();
        }
      }
      return null;
    }
  }

  private @Nullable PerClass<Optional<ClassModel>> models;

  /** Returns the class's file, which arrays and primitive types lack. */
  Optional<ClassModel> of(JvmClass type) {
    if (models == null) {
      models = new PerClass<>(each -> each.classFile().map(file -> parse(file.bytes())));
    }
    return models.get(type);
  }

  <T extends Attribute<T>> Optional<T> find(JvmClass type, AttributeMapper<T> attribute) {
    return of(type).flatMap(model -> model.findAttribute(attribute));
  }

  AttributedElement of(JvmField field) {
    JvmClass owner = field.owner();
    return of(owner).orElseThrow().fields().get(owner.declaredFields().indexOf(field));
  }

  AttributedElement of(JvmMethod method) {
    JvmClass owner = method.owner();
    return of(owner).orElseThrow().methods().get(owner.declaredMethods().indexOf(method));
  }

  static @Nullable String signatureOf(AttributedElement element) {
    return element
        .findAttribute(Attributes.signature())
        .map(attribute -> attribute.signature().stringValue())
        .orElse(null);
  }

  static String nameOf(ClassEntry entry) {
    return entry.asInternalName().replace('/', '.');
  }

  List<String> exceptionsOf(JvmMethod method) {
    return of(method)
        .findAttribute(Attributes.exceptions())
        .map(attribute -> attribute.exceptions().stream().map(ClassAttributes::nameOf).toList())
        .orElse(List.of());
  }

  /** The method area has not checked these attributes, so a body that reads one may fail. */
  static @Nullable Native guard(@Nullable Native body) {
    if (body == null) {
      return null;
    }
    return call -> {
      try {
        body.run(call);
      } catch (TypeMismatchException notTheParsers) {
        throw notTheParsers;
      } catch (IllegalArgumentException e) {
        throw new LinkageException(
            ClassFormatError.class, "Malformed attribute: " + e.getMessage());
      }
    };
  }

  private static ClassModel parse(byte[] file) {
    String text = new String(file, ISO_8859_1);
    for (Raw raw : Raw.values()) {
      String tagAndLength = "\1\0" + (char) raw.attribute.length();
      text = text.replace(tagAndLength + raw.attribute, tagAndLength + raw.alias);
    }
    return ClassFile.of().parse(text.getBytes(ISO_8859_1));
  }
}
