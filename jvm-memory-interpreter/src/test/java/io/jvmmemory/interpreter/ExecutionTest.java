package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.interpreter.Execution.Stop;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.interpreter.natives.NativeCall;
import io.jvmmemory.interpreter.natives.NativeMethod;
import io.jvmmemory.thread.Frame;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Driving a guest from Java. */
class ExecutionTest {
  private static final Sources PROGRAMS = Sources.in("embedded");

  /** On a real JVM each of these is a crash, or worse. */
  @Test
  void aWrongAddressIsAnErrorInTheGuest() {
    Program program =
        Program.ofText(
            "Wild.java",
            """
            class Wild {
              public static void main(String[] args) throws Exception {
                var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                var unsafe = (sun.misc.Unsafe) field.get(null);
                long block = unsafe.allocateMemory(16);
                attempt(() -> unsafe.getLong(block + 8));
                attempt(() -> unsafe.getLong(block + 9));
                attempt(() -> unsafe.setMemory(block - 1, 2, (byte) 0));
                attempt(() -> unsafe.freeMemory(block));
                attempt(() -> unsafe.getByte(block));
                attempt(() -> unsafe.freeMemory(block));
                attempt(() -> unsafe.putLong(new int[1], 16L, -1));
              }

              static void attempt(Runnable access) {
                try {
                  access.run();
                  System.out.print("fine ");
                } catch (InternalError e) {
                  System.out.print("refused ");
                }
              }
            }
            """);

    assertThat(Output.ofModel(Interpreter.of(program), runtime()).out())
        .isEqualTo("fine refused refused fine refused refused refused ");
  }

  @Test
  void stepsShowThePcTheLocalsAndTheOperands() throws IOException {
    try (Execution execution = PROGRAMS.interpreter("Sums").start(runtime())) {
      execution.addBreakpoint("Sums.java", 5);
      execution.resume();
      execution.resume();
      execution.removeBreakpoint("Sums.java", 5);
      List<String> seen = new ArrayList<>();
      for (int i = 0; i < 11; i++) {
        seen.add(describe(execution.thread().stack().current()));
        assertThat(execution.step()).isEqualTo(Stop.STEP_LIMIT);
      }

      // The PCs are those that javap shows.
      assertThat(seen)
          .containsExactly(
              "main 9 []",
              "main 10 [10]",
              "main 11 [10, 2]",
              "main 13 [10, 2, 10]",
              "main 14 [10, 20]",
              "add 0 []",
              "add 1 [10]",
              "add 2 [10, 20]",
              "add 3 [30]",
              "main 17 [30]",
              "main 18 []");
      assertThat(execution.thread().stack().current().getInt(1)).isEqualTo(30);
    }
  }

  @Test
  void aBreakpointStopsEachTimeWithTheCallersBeneath() throws IOException {
    try (Execution execution = PROGRAMS.interpreter("Sums").start(runtime())) {
      execution.addBreakpoint("Sums.java", 11);
      execution.addBreakpoint("Sums.java", 9);
      execution.addBreakpoint("Other.java", 3);
      List<Integer> seen = new ArrayList<>();
      while (execution.resume() == Stop.BREAKPOINT) {
        List<Frame> frames = execution.thread().stack().frames();
        seen.addAll(List.of(frames.get(0).getInt(1), frames.get(1).getInt(2)));
        assertThat(execution.stackTrace())
            .isEqualTo("\"main\"\n\tat Sums.add(Sums.java:11)\n\tat Sums.main(Sums.java:5)");
        execution.jvm().heap().collect();
      }

      assertThat(seen).containsExactly(10, 1, 20, 2, 30, 3);
      assertThat(execution.exitCode()).hasValue(0);
      assertThat(execution.step()).isEqualTo(Stop.EXITED);
      assertThatThrownBy(execution::thread).hasMessageContaining("has ended");
    }
  }

  @Test
  void aStepLimitIsExact() throws IOException {
    try (Execution execution = PROGRAMS.interpreter("Spin").start(runtime())) {
      assertThat(execution.resume(0)).isEqualTo(Stop.STEP_LIMIT);
      assertThat(execution.resume(100_003)).isEqualTo(Stop.STEP_LIMIT);
      assertThat(execution.steps()).isEqualTo(100_003);
      assertThat(execution.exitCode()).isEmpty();
      assertThatThrownBy(() -> execution.resume(-1)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void singleStepsComeToTheSameEnd() throws IOException {
    Output stepped =
        Output.ofModel(
            PROGRAMS.interpreter("Mutable"),
            runtime(),
            execution -> {
              while (execution.step() != Stop.EXITED) {
                assertThat(execution.thread().stack().current().pc()).isNotNegative();
              }
            });

    assertThat(stepped.out()).isNotBlank();
    assertThat(stepped).isEqualTo(Output.ofModel(PROGRAMS.interpreter("Mutable"), runtime()));
  }

  @Test
  void argumentsPropertiesInputAndTheExitCodePassThrough() throws IOException {
    Interpreter interpreter =
        PROGRAMS
            .interpreter("Echo")
            .arguments(List.of("-Xmx1m", "", "é 日本"))
            .property("colour", "grün")
            .in(new ByteArrayInputStream("naïve\r\n\nend".getBytes(UTF_8)));

    assertThat(Output.ofModel(interpreter, runtime()))
        .isEqualTo(new Output("-Xmx1m||é 日本\n5\n0\n3\n", "grün\n", 3));
  }

  @Test
  void nativeMethodsCallBackAndThrowAndAMissingOneStopsTheRun() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Interpreter interpreter =
        PROGRAMS
            .interpreter("Natives")
            .nativeMethod("Natives.twice", ExecutionTest::twice)
            .out(out);

    try (Execution execution = interpreter.start(runtime())) {
      assertThatThrownBy(execution::finish)
          .isInstanceOf(UnsupportedFeatureException.class)
          .hasMessageContainingAll("Natives.missing()V", "at Natives.main(Natives.java:20)");
      assertThatThrownBy(execution::resume).isInstanceOf(IllegalStateException.class);
    }
    assertThat(out.toString(UTF_8).lines())
        .containsExactly(
            "7",
            "java.lang.ArithmeticException: / by zero",
            "java.lang.IllegalArgumentException: negative");
  }

  @Test
  void theMostSpecificRuleDecidesOnAssertions() throws IOException {
    Interpreter interpreter =
        PROGRAMS
            .interpreter("AssertionRules")
            .assertions("...", true)
            .assertions("AssertionRules$Off", false)
            .assertions("java.util.concurrent.locks...", false)
            .assertions("java.util.concurrent...", true);
    List<String> flags =
        List.of(
            "-ea:...",
            "-da:AssertionRules$Off",
            "-da:java.util.concurrent.locks...",
            "-ea:java.util.concurrent...");

    assertThat(Output.ofModel(interpreter, runtime()))
        .isEqualTo(Output.ofJava(PROGRAMS.classes().toString(), "AssertionRules", flags));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:MaxMetaspaceSize=300k",
        "-XX:MaxMetaspaceSize=600k",
        "-XX:Era=jdk6 -XX:MaxPermSize=512k"
      })
  void tooLittleMemoryToStartIsAFaultOfTheFlags(String flags) {
    assertThatThrownBy(() -> PROGRAMS.interpreter("Sums").start(runtime().flags(flags)))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("too little memory");
  }

  @Test
  void aRuntimeMustBePreparedAndNew() throws IOException {
    Interpreter interpreter = PROGRAMS.interpreter("Sums");
    try (Jvm plain = runtime().build();
        Jvm prepared = Interpreter.prepare(runtime()).build()) {
      assertThatThrownBy(() -> interpreter.start(plain)).hasMessageContaining("prepare");
      assertThat(interpreter.start(prepared).finish()).isZero();
      assertThatThrownBy(() -> interpreter.start(prepared)).hasMessageContaining("only one");
    }
  }

  @Test
  void whatCouldNeverTakeEffectIsRefused() throws IOException {
    Interpreter interpreter = PROGRAMS.interpreter("Sums");
    for (String name : List.of("now", "java/lang/Math.sin", "Clock.", "Clock.now()")) {
      assertThatThrownBy(() -> interpreter.nativeMethod(name, call -> {}))
          .isInstanceOf(IllegalArgumentException.class);
    }
    interpreter.nativeMethod("a.Clock.now(Ljava/lang/String;)J", call -> {});
    assertThatThrownBy(() -> new GuestException(GuestException.class, null))
        .hasMessageContaining("class of the JDK");
    try (Execution execution = interpreter.start(runtime())) {
      assertThatThrownBy(() -> execution.addBreakpoint("embedded/Sums.java", 5))
          .hasMessageContaining("without its directory");
      assertThatThrownBy(() -> execution.addBreakpoint("Sums.java", 0))
          .hasMessageContaining("line from 1");
    }
  }

  @Test
  void aGuestRunsNeitherWithinItselfNorAfterAnErrorNorOnceClosed() throws IOException {
    AtomicReference<Execution> self = new AtomicReference<>();
    Error failure = new InternalError();
    NativeMethod body =
        call -> {
          assertThatThrownBy(self.get()::step).hasMessageContaining("running already");
          throw failure;
        };

    try (Execution execution =
        PROGRAMS.interpreter("Natives").nativeMethod("Natives.twice", body).start(runtime())) {
      self.set(execution);
      assertThatThrownBy(execution::finish).isSameAs(failure);
      assertThatThrownBy(execution::finish).cause().isSameAs(failure);
    }
    assertThatThrownBy(self.get()::resume).hasMessageContaining("closed");
  }

  /** Applies the guest's {@code next} twice. */
  private static void twice(NativeCall call) {
    int value = call.frame().getInt(0);
    if (value < 0) {
      throw new GuestException(IllegalArgumentException.class, "negative");
    }
    JvmMethod next = call.frame().method().owner().method("next", "(I)I");
    call.frame().pushInt(value);
    call.callBack(next, once -> once.callBack(next, done -> {}));
  }

  private static String describe(Frame frame) {
    List<Integer> operands = new ArrayList<>();
    for (int depth = frame.operandCount() - 1; depth >= 0; depth--) {
      operands.add(frame.peekInt(depth));
    }
    return frame.method().name() + " " + frame.pc() + " " + operands;
  }

  private static Jvm.Builder runtime() {
    return Jvm.builder().flags("-Xmx4m");
  }
}
