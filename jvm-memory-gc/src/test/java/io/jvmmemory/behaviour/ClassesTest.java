package io.jvmmemory.behaviour;

import static io.jvmmemory.classes.ClassDefinition.interfaceNamed;
import static io.jvmmemory.classes.ClassDefinition.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassesTest extends RuntimeFixture {
  @Test
  void aClassInheritsFieldsMethodsAndInterfaces() {
    JvmClass shape = define(interfaceNamed("Shape"));
    JvmClass base =
        define(
            named("Base")
                .implementing("Shape")
                .field("id", "J")
                .staticField("count", "I")
                .method("scale", "(DI)V", 5, 2));
    JvmClass circle = define(named("geometry/Circle").extending("Base").field("radius", "D"));

    assertThat(load("geometry.Circle")).isSameAs(circle);
    assertThat(circle.name()).isEqualTo("geometry.Circle");
    assertThat(circle.superclass()).contains(base);
    assertThat(base.interfaces()).containsExactly(shape);
    assertThat(circle.isSubtypeOf(shape)).isTrue();
    assertThat(base.isSubtypeOf(circle)).isFalse();
    assertThat(circle.instanceFields()).extracting(JvmField::name).containsExactly("id", "radius");
    assertThat(circle.declaredFields()).extracting(JvmField::name).containsExactly("radius");
    assertThat(circle.field("count").owner()).isSameAs(base);
    assertThat(circle.method("scale", "(DI)V").argumentSlots()).isEqualTo(4);
    assertThat(jvm.methodArea().classes()).containsSubsequence(shape, base, circle);
  }

  @Test
  void aFieldHidesAnInheritedOneOfTheSameName() {
    JvmClass sub = define(named("Sub").extending("Node").field("value", "I"));
    Handle object = scope.allocate(sub);

    object.setInt(value, 1);
    object.setInt(sub.field("value"), 2);

    assertThat(object.getInt(value)).isEqualTo(1);
    assertThat(object.getInt(sub.field("value"))).isEqualTo(2);
  }

  @Test
  void subtypingOfArraysIsTheHosts() {
    List<Class<?>> types =
        List.of(
            Object.class,
            String.class,
            Object[].class,
            String[].class,
            Object[][].class,
            String[][].class,
            int[].class,
            long[].class,
            int[][].class,
            Cloneable.class,
            Serializable.class);
    for (Class<?> from : types) {
      for (Class<?> to : types) {
        assertThat(load(from.getName()).isSubtypeOf(load(to.getName())))
            .as("%s to %s", from, to)
            .isEqualTo(to.isAssignableFrom(from));
      }
    }
  }

  @Test
  void arrayClassesAreMadeOnDemand() {
    JvmClass nodes = node.arrayClass();

    assertThat(load("[LNode;")).isSameAs(nodes);
    assertThat(nodes.componentClass()).contains(node);
    assertThat(nodes.arrayClass().name()).isEqualTo("[[LNode;");
    assertThat(load("[C").elementType()).contains(ValueType.CHAR);
    assertThat(load("[C").componentClass()).isEmpty();
  }

  static Stream<Arguments> badDefinitions() {
    return Stream.of(
        arguments(named("Node"), LinkageError.class, "Node"),
        arguments(named("A").extending("Missing"), NoClassDefFoundError.class, "Missing"),
        arguments(named("A").implementing("Missing"), NoClassDefFoundError.class, "Missing"),
        arguments(named("A").extending("Shape"), IncompatibleClassChangeError.class, "Shape"),
        arguments(named("A").extending("Leaf"), IncompatibleClassChangeError.class, "Leaf"),
        arguments(named("A").implementing("Node"), IncompatibleClassChangeError.class, "Node"),
        arguments(named("A;B"), LinkageError.class, "A;B"),
        arguments(named("A").field("x", "Q"), ClassFormatError.class, "Q"),
        arguments(named("A").field("x", "V"), ClassFormatError.class, "V"),
        arguments(named("A").field("x", "LNode"), ClassFormatError.class, "LNode"),
        arguments(
            named("A").field("twice", "I").field("twice", "I"), ClassFormatError.class, "twice"),
        arguments(named("A").method("m", "(I", 2, 0), ClassFormatError.class, "(I"),
        arguments(named("A").method("cramped", "(J)V", 2, 0), LinkageError.class, "cramped"));
  }

  @ParameterizedTest
  @MethodSource("badDefinitions")
  void aBadDefinitionIsRefusedAndLeavesNoTrace(
      ClassDefinition definition, Class<?> kind, String culprit) {
    define(interfaceNamed("Shape"));
    define(named("Leaf").modifiers(Modifier.FINAL));
    List<JvmClass> classes = jvm.methodArea().classes();

    assertThatExceptionOfType(LinkageException.class)
        .isThrownBy(() -> define(definition))
        .withMessageContaining(culprit)
        .satisfies(e -> assertThat(kind).isAssignableFrom(e.kind()));

    assertThat(jvm.methodArea().classes()).isEqualTo(classes);
    assertThat(define(named("A")).name()).isEqualTo("A");
  }

  @Test
  void whatIsMissingIsNamed() {
    assertThatThrownBy(() -> load("Missing"))
        .hasMessageContainingAll("NoClassDefFoundError", "Missing");
    assertThatThrownBy(() -> load("[LMissing;"))
        .hasMessageContainingAll("NoClassDefFoundError", "Missing");
    assertThatThrownBy(() -> node.field("gone"))
        .hasMessageContainingAll("NoSuchFieldError", "gone");
    assertThatThrownBy(() -> node.method("gone", "()V"))
        .hasMessageContainingAll("NoSuchMethodError", "gone");
  }

  @OnEveryCollector
  void staticsLiveInTheMirrorAndKeepTheirObjects(String collector) {
    start(collector, "");
    JvmClass registry =
        define(named("Registry").staticField("head", "LNode;").staticField("total", "J"));
    try (HandleScope inner = main.openScope()) {
      Handle kept = inner.allocate(node);
      kept.setInt(value, 7);
      inner.mirror(registry).set(registry.field("head"), kept);
      inner.mirror(registry).setLong(registry.field("total"), Long.MIN_VALUE);
    }

    heap.collectYoung();
    heap.collect();

    Handle mirror = scope.mirror(registry);
    assertThat(mirror.type().name()).isEqualTo("java.lang.Class");
    assertThat(heap.inspect(mirror).mirroredClass()).contains(registry);
    assertThat(mirror.get(registry.field("head")).getInt(value)).isEqualTo(7);
    assertThat(mirror.getLong(registry.field("total"))).isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void aClassWithoutStaticsHasOneMirrorToo() {
    Handle first = scope.mirror(node);
    int hash = first.identityHash();
    first.release();

    heap.collect();

    assertThat(scope.mirror(node).identityHash()).isEqualTo(hash);
    assertThat(scope.mirror(node).isSameObject(scope.mirror(node.arrayClass()))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.ref.Reference",
        "java.lang.ref.ReferenceQueue",
        "java.lang.ref.SoftReference",
        "java.lang.ref.WeakReference",
        "java.lang.ref.PhantomReference",
        "io.jvmmemory.Ephemeron"
      })
  void refusesAReferenceClassThatACollectionCouldNotRead(String name) {
    assertThatThrownBy(() -> jvm.methodArea().define(ClassDefinition.named(name)))
        .isInstanceOf(LinkageException.class)
        .hasMessageContaining("The runtime uses the boot class " + name);
    assertThat(load(name).instanceFields()).isNotEmpty();
  }

  @Test
  void doesNotReadTextFromAStringClassOfAnotherShape() {
    JvmClass type =
        jvm.methodArea()
            .define(
                ClassDefinition.named("java.lang.String").field("value", "I").field("coder", "B"));
    Handle string = scope.allocate(type);
    string.setInt(type.field("value"), Integer.MAX_VALUE);
    assertThatThrownBy(string::readString)
        .isInstanceOf(LinkageException.class)
        .hasMessageContaining("value:[B");
  }
}
