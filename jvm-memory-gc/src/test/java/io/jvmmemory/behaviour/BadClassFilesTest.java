package io.jvmmemory.behaviour;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.reflect.Modifier.ABSTRACT;
import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.attribute.ConstantValueAttribute;
import io.smallrye.classfile.attribute.PermittedSubclassesAttribute;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Class files that a JVM refuses are refused with the same kind of error, and leave no trace. */
class BadClassFilesTest extends RuntimeFixture {
  private static final String ROOT = "java.lang.Object";

  static Stream<Arguments> faults() {
    return Stream.of(
        fault("magic", edited(bytes -> ByteBuffer.wrap(bytes).putInt(0, 0).array())),
        fault(
            "future version",
            edited(bytes -> ByteBuffer.wrap(bytes).putShort(6, (short) 200).array())),
        fault(
            "preview version",
            edited(bytes -> ByteBuffer.wrap(bytes).putShort(4, (short) -1).array())),
        fault("empty", edited(bytes -> new byte[0])),
        fault("truncated", edited(bytes -> Arrays.copyOf(bytes, bytes.length - 1))),
        fault("extra byte", edited(bytes -> Arrays.copyOf(bytes, bytes.length + 1))),
        fault(
            "wrong name", edited(bytes -> new TestClasses().add("B", PUBLIC, ROOT).files.get("B"))),
        fault("missing superclass", new TestClasses().add("A", PUBLIC, "B")),
        fault("own superclass", new TestClasses().add("A", PUBLIC, "A")),
        fault(
            "cycle",
            new TestClasses().add("A", PUBLIC, "B").add("B", PUBLIC, "C").add("C", PUBLIC, "A")),
        fault("abstract and final", new TestClasses().add("A", ABSTRACT | FINAL, ROOT)),
        fault(
            "two visibilities",
            new TestClasses().add("A", a -> a.withField("f", CD_int, PUBLIC | PRIVATE))),
        fault(
            "field twice",
            new TestClasses().add("A", a -> a.withField("f", CD_int, 0).withField("f", CD_int, 0))),
        fault(
            "no code",
            new TestClasses().add("A", a -> a.withMethod("m", TestClasses.VOID, 0, method -> {}))),
        fault(
            "constant of another type",
            new TestClasses()
                .add(
                    "A",
                    a ->
                        a.withField(
                            "f",
                            CD_int,
                            field -> field.withFlags(STATIC).with(ConstantValueAttribute.of(1L))))),
        fault(
            "inaccessible superclass",
            new TestClasses().add("A", PUBLIC, "p.B").add("p.B", 0, ROOT)),
        fault("final superclass", new TestClasses().add("A", PUBLIC, "B").add("B", FINAL, ROOT)),
        fault(
            "interface as superclass",
            new TestClasses().add("A", PUBLIC, "B").add("B", TestClasses.AN_INTERFACE, ROOT)),
        fault(
            "sealed superclass",
            new TestClasses()
                .add("A", PUBLIC, "B")
                .add("B", b -> b.with(PermittedSubclassesAttribute.ofSymbols(ClassDesc.of("C"))))),
        fault(
            "final method",
            new TestClasses()
                .add(
                    "A",
                    PUBLIC,
                    "B",
                    a -> a.withMethodBody("m", TestClasses.VOID, PUBLIC, CodeBuilder::return_))
                .add(
                    "B",
                    b ->
                        b.withMethodBody(
                            "m", TestClasses.VOID, PUBLIC | FINAL, CodeBuilder::return_))));
  }

  private static Arguments fault(String name, TestClasses classes) {
    return Arguments.of(name, classes);
  }

  private static TestClasses edited(UnaryOperator<byte[]> edit) {
    TestClasses classes = new TestClasses().add("A", PUBLIC, ROOT);
    classes.files.put("A", edit.apply(classes.files.get("A")));
    return classes;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void failsAsTheHostDoes(String fault, TestClasses classes) {
    String real = TestClasses.outcome(() -> classes.newHostLoader().loadClass("A"));
    JvmClassLoader loader = newLoader(classes);
    assertThat(real).as(fault).endsWith("Error");
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(TestClasses.outcome(() -> loader.load("A"))).isEqualTo(real);
    }
    assertThat(jvm.methodArea().classes()).extracting(JvmClass::name).doesNotContain("A");
    assertThat(loader.define(ClassDefinition.named("A")).name()).isEqualTo("A");
  }

  @Test
  void supertypesThatLoadedOnTheWayStay() {
    JvmClassLoader loader =
        newLoader(
            new TestClasses()
                .add("A", PUBLIC, "B", a -> a.withInterfaceSymbols(ClassDesc.of("Missing")))
                .add("B", PUBLIC, ROOT));
    assertThat(TestClasses.outcome(() -> loader.load("A"))).isEqualTo("NoClassDefFoundError");
    assertThat(loader.classes()).extracting(JvmClass::name).containsExactly("B");
  }

  @Test
  void aHierarchyHasAtMost1024Levels() {
    TestClasses classes = new TestClasses();
    for (int level = 1; level <= 3000; level++) {
      classes.add("C" + level, PUBLIC, level == 1 ? ROOT : "C" + (level - 1));
    }
    JvmClassLoader loader = newLoader(classes);
    assertThatThrownBy(() -> loader.load("C3000"))
        .isInstanceOf(LinkageException.class)
        .hasMessageContaining("C3000 has more than 1024 levels");
    loader.load("C1024").link();
    assertThat(loader.load("C1").state()).isEqualTo(ClassState.LINKED);
    assertThatThrownBy(() -> loader.load("C1025")).hasMessageContaining("more than 1024 levels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Z", "B", "C", "S"})
  void aConstantThatIsTooWideForItsFieldIsCutAsOnTheHost(String descriptor) throws Exception {
    TestClasses classes =
        new TestClasses()
            .add(
                "A",
                a ->
                    a.withField(
                        "f",
                        ClassDesc.ofDescriptor(descriptor),
                        field ->
                            field
                                .withFlags(PUBLIC | STATIC)
                                .with(ConstantValueAttribute.of(0x18183))));
    JvmClass type = newLoader(classes).load("A");
    jvm.newThread("initializer").initialization().begin(type);

    Field onHost = classes.newHostLoader().loadClass("A").getField("f");
    int expected =
        descriptor.equals("Z")
            ? Boolean.compare(onHost.getBoolean(null), false)
            : onHost.getInt(null);
    assertThat(scope.mirror(type).getInt(type.field("f"))).isEqualTo(expected);
  }

  @Test
  void anUnreadableSourceIsNamed() {
    JvmClassLoader loader =
        newLoader(
            name -> {
              throw new IOException("disk on fire");
            });
    assertThatThrownBy(() -> loader.load("A"))
        .isInstanceOf(LinkageException.class)
        .hasMessageContaining("disk on fire");
  }

  @Test
  void aMutatedFileGivesAClassOrALinkageError() throws IOException {
    fuzz(1500);
  }

  @Test
  @Tag("acceptance")
  void manyMutatedFiles() throws IOException {
    fuzz(200_000);
  }

  private void fuzz(int rounds) throws IOException {
    ClassSource jdk = ClassSource.runningJdk();
    List<byte[]> originals = new ArrayList<>();
    for (String name :
        List.of(
            "java.util.Objects",
            "java.util.function.Function",
            "java.util.StringJoiner",
            "java.io.FileDescriptor")) {
      originals.add(jdk.find(name).orElseThrow());
    }
    SplittableRandom random = new SplittableRandom(1);
    Set<String> outcomes = new HashSet<>();
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = originals.get(round % originals.size()).clone();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] += (byte) (random.nextBoolean() ? 1 : random.nextInt());
      }
      byte[] mutant = round % 10 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
      try (JvmClassLoader loader = newLoader(new TestClasses())) {
        String outcome = TestClasses.outcome(() -> resolveAll(loader.define(mutant)));
        assertThat(loader.classes()).hasSize(outcome.equals("defined") ? 1 : 0);
        outcomes.add(outcome);
      }
      if (round % 500 == 0) {
        heap.collect();
      }
    }
    assertThat(outcomes).contains("defined", "ClassFormatError");
  }

  private static String resolveAll(JvmClass type) {
    RuntimeConstantPool pool = type.constantPool();
    for (int i = 0; i < pool.size(); i++) {
      int index = i;
      if (pool.symbol(i) instanceof Constant.MethodRef) {
        TestClasses.outcome(() -> pool.selectSpecial(index));
      } else if (pool.symbol(i) instanceof Constant.FieldRef) {
        TestClasses.outcome(() -> pool.resolveField(index));
      }
    }
    return "defined";
  }

  private JvmClassLoader newLoader(ClassSource source) {
    return jvm.methodArea().newLoader("test", jvm.methodArea().bootLoader(), source);
  }
}
