package io.jvmmemory.interpreter;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.smallrye.classfile.Annotation;
import io.smallrye.classfile.AnnotationElement;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassElement;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassTransform;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.CodeTransform;
import io.smallrye.classfile.Label;
import io.smallrye.classfile.attribute.InnerClassesAttribute;
import io.smallrye.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import io.smallrye.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import io.smallrye.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Unverifiable bytecode gives an error, and never a corrupt heap. */
class VerificationTest {
  private static final int OLD = 49;
  private static final int MODERN = 61;
  private static final int PUBLIC_STATIC = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;
  private static final ClassDesc SUBJECT = ClassDesc.of("Subject");
  private static final MethodTypeDesc MAIN = MethodTypeDesc.of(CD_void, CD_String.arrayType());
  private static final MethodTypeDesc TO_INT = MethodTypeDesc.of(CD_int);

  /** How a fault gets past the library's verifier, if it does. */
  enum Form {
    MODERN_CLASS,
    OLD_CLASS,
    BEHIND_A_SUBROUTINE
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        fault("int as reference", code -> code.bipush(64).arraylength().pop()),
        fault("reference as int", code -> code.aload(0).iconst_1().iadd().pop()),
        fault("int in a reference array", code -> code.aload(0).iconst_0().iconst_1().iastore()),
        fault("half of a long", code -> code.lconst_1().lstore(1).iload(2).pop()),
        fault("unset local", code -> code.aload(3).pop()),
        fault("underflow", code -> code.pop()),
        fault("wrong return", code -> code.aload(0).areturn()),
        fault("throwing a string", code -> code.ldc("text").athrow()),
        fault(
            "field of another class",
            code -> code.ldc("text").aload(0).putfield(SUBJECT, "field", CD_Object)),
        fault(
            "final method of another class",
            code -> code.ldc("text").invokevirtual(CD_Integer, "intValue", TO_INT).pop()),
        fault(
            "wrong argument of a native method",
            code ->
                code.aload(0)
                    .invokevirtual(CD_String, "intern", MethodTypeDesc.of(CD_String))
                    .pop()));
  }

  private static Arguments fault(String name, Consumer<CodeBuilder> body) {
    return argumentSet(name, body);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsAVerifyErrorInEveryForm(Consumer<CodeBuilder> fault) {
    for (Form form : Form.values()) {
      boolean hidden = form == Form.BEHIND_A_SUBROUTINE;
      byte[] subject =
          subject(
              form == Form.MODERN_CLASS ? MODERN : OLD,
              0,
              hidden ? subroutine().andThen(fault) : fault);
      if (!hidden) {
        assertThatThrownBy(() -> linkOnHost(subject)).isInstanceOf(VerifyError.class);
      }

      Output output = runThroughCaller(subject);

      assertThat(output.err()).as("%s", form).startsWith(uncaughtVerifyError());
      assertThat(output.err().contains("at Subject.main")).as("%s ran", form).isEqualTo(hidden);
    }
  }

  @Test
  void bridgeMethodsAreVerifiedToo() {
    byte[] subject = subject(MODERN, ClassFile.ACC_BRIDGE, code -> code.new_(CD_Object).athrow());

    assertThat(runThroughCaller(subject).err())
        .startsWith(uncaughtVerifyError())
        .doesNotContain("at Subject.main");
  }

  @Test
  void anUnverifiableMainClassDoesNotStart() {
    Interpreter interpreter =
        of(Map.of("Subject", subject(MODERN, 0, CodeBuilder::pop)), "Subject");

    assertThatThrownBy(() -> interpreter.start(runtime()))
        .isInstanceOf(LaunchException.class)
        .hasMessageStartingWith(
            "Error: Unable to initialize main class Subject\nCaused by: java.lang.VerifyError: ");
  }

  @Test
  void annotationsNestedTooDeeplyForTheHostsStackAreAVerifyError() {
    byte[] shallow =
        endingWith(
            RuntimeVisibleAnnotationsAttribute.of(
                Annotation.of(SUBJECT, AnnotationElement.ofArray("value"))),
            subject(MODERN, 0, code -> {}));
    // The file ends with the attribute: its length, eight bytes, and the three of an empty array.
    int levels = 200_000;
    ByteBuffer deep = ByteBuffer.allocate(shallow.length + 3 * levels);
    deep.put(shallow, 0, shallow.length - 3).putInt(shallow.length - 15, 11 + 3 * levels);
    for (int level = levels; level >= 0; level--) {
      deep.put((byte) '[').putShort((short) Math.min(level, 1));
    }

    assertThat(runThroughCaller(deep.array()).err())
        .startsWith(uncaughtVerifyError())
        .contains("nested too deeply");
  }

  @Test
  void anAttributeThatRunsPastTheFileIsAFormatErrorWhenReflectionReadsIt() {
    byte[] reflecting =
        subject(
            MODERN,
            0,
            code -> code.ldc(SUBJECT).invokevirtual(CD_Class, "getModifiers", TO_INT).pop());
    byte[] lying = endingWith(InnerClassesAttribute.of(), reflecting);
    lying[lying.length - 1] = 1;

    assertThat(runThroughCaller(lying).err()).contains("ClassFormatError: Malformed attribute");
  }

  @Test
  void oldClassesRunWithTheirSubroutines() throws IOException {
    assertThat(runThroughCaller(subject(OLD, 0, subroutine()))).isEqualTo(new Output("", "", 0));
    assertThat(Output.ofModel(of(Map.of("Mutable", mutable(OLD)), "Mutable"), runtime()))
        .isEqualTo(Output.ofModel(of(Map.of("Mutable", mutable(MODERN)), "Mutable"), runtime()));
  }

  @Test
  void damagedClassesLeaveTheHeapSound() throws IOException {
    damage(0, 12);
  }

  @Tag("acceptance")
  @Test
  void manyDamagedClassesLeaveTheHeapSound() throws IOException {
    damage(12, Integer.getInteger("mutations", 1500));
  }

  /** Each run may end in any way that the API names. Anything else, or a bad heap, is thrown. */
  private static void damage(int firstSeed, int endSeed) throws IOException {
    List<byte[]> originals = List.of(mutable(MODERN), mutable(OLD), unverified(mutable(OLD)));
    int ran = 0;
    for (int seed = firstSeed; seed < endSeed; seed++) {
      byte[] damaged = damage(originals.get(seed % originals.size()), new Random(seed));
      try (Execution execution = of(Map.of("Mutable", damaged), "Mutable").start(runtime())) {
        ran++;
        try {
          for (int i = 0; i < 4; i++) {
            execution.resume(1_000L << (2 * i));
            execution.jvm().heap().collect();
          }
        } catch (UnsupportedFeatureException | DeadlockException stopped) {
          execution.jvm().heap().collect();
        }
      } catch (LaunchException refused) {
        assertThat(refused).hasMessageStartingWith("Error: ");
      } catch (RuntimeException e) {
        throw new AssertionError("Seed " + seed, e);
      }
    }
    assertThat(ran).isStrictlyBetween(0, endSeed - firstSeed);
  }

  /** Changes a byte or two, mostly of the code. */
  private static byte[] damage(byte[] classFile, Random random) {
    List<byte[]> bodies =
        ClassFile.of().parse(classFile).methods().stream()
            .map(method -> method.findAttribute(Attributes.code()).orElseThrow().codeArray())
            .filter(body -> body.length > 40)
            .toList();
    byte[] damaged = classFile.clone();
    for (int i = random.nextInt(2); i < 2; i++) {
      byte[] body = bodies.get(random.nextInt(bodies.size()));
      int position =
          random.nextInt(8) == 0
              ? random.nextInt(classFile.length)
              : latin(classFile).indexOf(latin(body)) + random.nextInt(body.length);
      int step = random.nextBoolean() ? random.nextInt(9) - 4 : random.nextInt(256);
      damaged[position] = (byte) (damaged[position] + step);
    }
    return damaged;
  }

  private static byte[] endingWith(ClassElement attribute, byte[] classFile) {
    ClassFile library = ClassFile.of();
    return library.transformClass(
        library.parse(classFile), ClassTransform.endHandler(type -> type.with(attribute)));
  }

  private static String latin(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static byte[] mutable(int version) throws IOException {
    byte[] classFile =
        Files.readAllBytes(Sources.in("embedded").classes().resolve("Mutable.class"));
    classFile[7] = (byte) version;
    return classFile;
  }

  /** Puts a subroutine in each method, so that only the checks at run time are left. */
  private static byte[] unverified(byte[] classFile) {
    ClassFile library = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);
    return library.transformClass(
        library.parse(classFile),
        ClassTransform.transformingMethodBodies(
            CodeTransform.endHandler(subroutine().andThen(code -> code.aconst_null().athrow()))));
  }

  private static Consumer<CodeBuilder> subroutine() {
    return code -> {
      Label body = code.newLabel();
      Label end = code.newLabel();
      code.with(JsrInstruction.of(body)).goto_(end);
      code.labelBinding(body).astore(4).with(RetInstruction.of(4)).labelBinding(end);
    };
  }

  /** The library refuses to count a stack that underflows, so a spare operand is patched away. */
  private static byte[] subject(int version, int flags, Consumer<CodeBuilder> body) {
    byte[] classFile =
        ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS)
            .build(
                SUBJECT,
                type ->
                    type.withVersion(version, 0)
                        .withField("field", CD_Object, 0)
                        .withMethodBody(
                            "main",
                            MAIN,
                            PUBLIC_STATIC | flags,
                            code -> {
                              code.sipush(0x7777);
                              body.accept(code);
                              code.return_();
                            }));
    int spare = latin(classFile).indexOf("\u0011ww");
    Arrays.fill(classFile, spare, spare + 3, (byte) 0);
    return classFile;
  }

  private static Output runThroughCaller(byte[] subject) {
    byte[] caller =
        ClassFile.of()
            .build(
                ClassDesc.of("Caller"),
                type ->
                    type.withVersion(MODERN, 0)
                        .withMethodBody(
                            "main",
                            MAIN,
                            PUBLIC_STATIC,
                            code -> code.aload(0).invokestatic(SUBJECT, "main", MAIN).return_()));
    return Output.ofModel(of(Map.of("Caller", caller, "Subject", subject), "Caller"), runtime());
  }

  private static void linkOnHost(byte[] subject) throws ClassNotFoundException {
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) {
            return defineClass(name, subject, 0, subject.length);
          }
        };
    Class.forName("Subject", true, loader);
  }

  private static String uncaughtVerifyError() {
    return "Exception in thread \"main\" java.lang.VerifyError";
  }

  private static Interpreter of(Map<String, byte[]> classes, String mainClass) {
    ClassSource source = name -> Optional.ofNullable(classes.get(name));
    return Interpreter.of(Program.of(source, mainClass));
  }

  private static Jvm.Builder runtime() {
    return Jvm.builder().flags("-Xmx2m -XX:+VerifyBeforeGC -XX:+VerifyAfterGC");
  }
}
