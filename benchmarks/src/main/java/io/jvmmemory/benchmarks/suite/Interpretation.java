package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.Commands;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.programs.Accounts;
import io.jvmmemory.benchmarks.programs.BinaryTrees;
import io.jvmmemory.benchmarks.programs.Dispatch;
import io.jvmmemory.benchmarks.programs.Greeting;
import io.jvmmemory.benchmarks.programs.Loops;
import io.jvmmemory.benchmarks.programs.Orbits;
import io.jvmmemory.benchmarks.programs.Recursion;
import io.jvmmemory.benchmarks.programs.StackMachine;
import io.jvmmemory.benchmarks.programs.WordCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Runs a program by {@code ./jvm-memory run} and by {@code java -Xint}. The unit is one process,
 * with its start-up and the warming up of the host's compiler.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 3, time = 1)
public class Interpretation extends Comparison {
  /** A main class, with as many rounds as take {@code java -Xint} a few seconds. */
  public enum Program {
    GREETING(Greeting.class, 1),
    RECURSION(Recursion.class, 100),
    DISPATCH(Dispatch.class, 100),
    BINARY_TREES(BinaryTrees.class, 100),
    WORD_COUNT(WordCount.class, 60),
    LOOPS(Loops.class, 400),
    ORBITS(Orbits.class, 300),
    STACK_MACHINE(StackMachine.class, 120),
    ACCOUNTS(Accounts.class, 25);

    private final Class<?> mainClass;
    private final int rounds;

    Program(Class<?> mainClass, int rounds) {
      this.mainClass = mainClass;
      this.rounds = rounds;
    }
  }

  @Benchmark
  public void baseline(Run run) throws IOException {
    run.expectOutputOf(List.of(Commands.java(), "-Xint"));
  }

  @Benchmark
  public void model(Run run) throws IOException {
    run.expectOutputOf(List.of(Commands.launcher(), "run"));
  }

  /** The program, and what it prints on the compiling JVM. */
  public static class Run extends Side {
    @Param public Program program;

    private String expected;

    @Setup
    public void start() throws IOException {
      expected = outputOf(List.of(Commands.java()));
      // The launcher builds what is stale.
      Commands.outputOf(List.of(Commands.launcher(), "collectors"));
    }

    void expectOutputOf(List<String> launcher) throws IOException {
      String actual = outputOf(launcher);
      if (!actual.equals(expected)) {
        throw new IllegalStateException(program + " printed " + actual + ", not " + expected);
      }
    }

    private String outputOf(List<String> launcher) throws IOException {
      List<String> command = new ArrayList<>(launcher);
      command.addAll(List.of("-XX:+UseSerialGC", "-Xms96m", "-Xmx96m"));
      command.addAll(List.of("-cp", Commands.ownCode().toString(), program.mainClass.getName()));
      command.add(Integer.toString(program.rounds));
      return Commands.outputOf(command);
    }
  }
}
