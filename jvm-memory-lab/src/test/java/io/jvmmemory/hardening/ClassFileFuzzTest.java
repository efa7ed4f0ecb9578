package io.jvmmemory.hardening;

import static io.jvmmemory.hardening.Fuzzer.Outcome.ACCEPTED;
import static io.jvmmemory.hardening.Fuzzer.Outcome.REFUSED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.hardening.Fuzzer.Outcome;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A damaged class file gives a class or a linkage error, and in a guest at worst an exception. */
class ClassFileFuzzTest {
  private static final String RUNNER = SampleRunner.class.getName();
  private static final int FIRST_NUMBER = 1000;
  private static final int CLASSES_PER_RUNTIME = 500;
  private static final int MAX_STEPS = 2_000_000;
  private static final int STEPS_AT_A_TIME = 2000;

  private Jvm jvm;
  private Execution execution;
  private int number;
  private byte[] waiting;
  private Outcome outcome;

  @AfterEach
  void close() {
    if (jvm != null) {
      jvm.close();
      jvm = null;
    }
  }

  @Test
  void definedLinkedAndResolved() throws IOException, InterruptedException {
    List<byte[]> samples = List.of(bytesOf(Sample0000.class), bytesOf(Outcome.class));
    new Fuzzer(
            "class files",
            random -> Mutants.ofBytes(Mutants.any(samples, random), random),
            4,
            this::define)
        .run(500);
  }

  private Outcome define(byte[] classFile) {
    if (number++ % (20 * CLASSES_PER_RUNTIME) == 0) {
      close();
      jvm = Jvm.builder().flags("-Xmx2m").bootClasses(ClassSource.runningJdk()).build();
    }
    try (JvmClassLoader loader = jvm.methodArea().newLoader("fuzz", jvm.methodArea().bootLoader());
        JvmThread thread = jvm.newThread("fuzz")) {
      return linking(
          () -> {
            JvmClass type = loader.define(classFile);
            type.link();
            type.nestHost();
            thread.initialization().begin(type);
            resolveAll(type.constantPool());
          });
    }
  }

  private static void resolveAll(RuntimeConstantPool pool) {
    for (int i = 0; i < pool.size(); i++) {
      int index = i;
      if (pool.symbol(i) instanceof Constant.MethodRef) {
        linking(() -> pool.selectSpecial(index));
      } else if (pool.symbol(i) instanceof Constant.FieldRef) {
        linking(() -> pool.resolveField(index));
      } else if (pool.symbol(i) instanceof Constant.ClassRef) {
        linking(() -> pool.resolveClass(index));
      }
    }
  }

  private static Outcome linking(Runnable action) {
    try {
      action.run();
      return ACCEPTED;
    } catch (LinkageException e) {
      assertThat(e).message().isNotBlank();
      return REFUSED;
    }
  }

  @Test
  void verifiedAndRun() throws IOException, InterruptedException {
    byte[] sample = bytesOf(Sample0000.class);
    new Fuzzer("guest classes", random -> mostlyInCode(sample, random), 128, this::run).run(30);
  }

  /** The pool is most of a file, and damage there seldom gets as far as the verifier. */
  private static byte[] mostlyInCode(byte[] sample, SplittableRandom random) {
    byte[] mutant = Mutants.ofBytes(sample, random);
    if (mutant.length == sample.length && random.nextBoolean()) {
      System.arraycopy(sample, 0, mutant, 0, sample.length / 2);
    }
    return mutant;
  }

  private Outcome run(byte[] classFile) throws IOException {
    if (jvm == null || number == FIRST_NUMBER + CLASSES_PER_RUNTIME) {
      close();
      start();
    }
    number++;
    waiting =
        new String(classFile, ISO_8859_1)
            .replace("Sample0000", "Sample" + number)
            .getBytes(ISO_8859_1);
    outcome = null;
    try {
      for (int steps = 0; outcome == null && steps < MAX_STEPS; steps += STEPS_AT_A_TIME) {
        execution.resume(STEPS_AT_A_TIME);
      }
    } catch (UnsupportedFeatureException | DeadlockException stopped) {
      assertThat(stopped).message().isNotBlank();
    }
    if (outcome == null) {
      // The class has stopped the guest, or loops for ever.
      jvm.heap().collect();
      close();
      return ACCEPTED;
    }
    return outcome;
  }

  private void start() throws IOException {
    byte[] runner = bytesOf(SampleRunner.class);
    ClassSource source =
        name ->
            name.equals(RUNNER)
                ? Optional.of(runner)
                : Optional.ofNullable(waiting).filter(unused -> name.endsWith("Sample" + number));
    number = FIRST_NUMBER;
    execution =
        Interpreter.of(Program.of(source, RUNNER))
            .nativeMethod(
                RUNNER + ".next", call -> call.frame().pushInt(outcome == null ? number : 0))
            .nativeMethod(
                RUNNER + ".finished",
                call -> outcome = call.frame().getInt(0) != 0 ? ACCEPTED : REFUSED)
            .start(Jvm.builder().flags("-Xmx4m -Xss256k -XX:+VerifyAfterGC"));
    jvm = execution.jvm();
  }

  private static byte[] bytesOf(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }
}
