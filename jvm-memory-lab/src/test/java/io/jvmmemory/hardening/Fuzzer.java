package io.jvmmemory.hardening;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Feeds seeded inputs to a subject. Each must be accepted or refused, with no other exception,
 * without stalling, and with allocation in proportion to its length.
 *
 * <p>{@code -Dfuzz.scale} multiplies the number of inputs, and {@code -Dfuzz.seed} gives others.
 */
final class Fuzzer {
  private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
  private static final long SEED = Long.getLong("fuzz.seed", 0);
  private static final int STALL_SECONDS = 20;
  private static final int BYTES_PER_INPUT_BYTE = 2000;
  private static final int QUOTED_BYTES = 600;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  enum Outcome {
    ACCEPTED,
    REFUSED
  }

  /** Catches the errors that it documents, and no others. */
  @FunctionalInterface
  interface Subject {
    Outcome take(byte[] input) throws Exception;
  }

  private final String name;
  private final Function<SplittableRandom, byte[]> inputs;
  private final long fixedBytes;
  private final Subject subject;
  private final Map<Outcome, Integer> counts = new TreeMap<>();
  private volatile int round;
  private long mostBytes;
  private long longestNanos;

  /** Takes how many MB the subject may allocate for the shortest input. */
  Fuzzer(String name, Function<SplittableRandom, byte[]> inputs, int fixedMb, Subject subject) {
    this.name = name;
    this.inputs = inputs;
    this.fixedBytes = (long) fixedMb << 20;
    this.subject = subject;
  }

  /** Tries so many inputs, on a thread of its own, and requires that both outcomes are common. */
  void run(int inputCount) throws InterruptedException {
    int rounds = inputCount * SCALE;
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              for (int next = 0; next < rounds; next++) {
                round = next;
                tryOne(input(next));
              }
              return null;
            });
    Thread thread = new Thread(task, "fuzzer");
    thread.setDaemon(true);
    thread.start();
    await(task, thread);
    System.out.printf(
        Locale.ROOT,
        "%s: %s, at most %d KB and %d ms%n",
        name,
        counts,
        mostBytes >> 10,
        longestNanos / 1_000_000);
    assertThat(counts)
        .hasSize(2)
        .allSatisfy((outcome, n) -> assertThat(n).isGreaterThan(rounds / 50));
  }

  private void await(FutureTask<Void> task, Thread thread) throws InterruptedException {
    while (true) {
      int before = round;
      try {
        task.get(STALL_SECONDS, SECONDS);
        return;
      } catch (ExecutionException e) {
        throw new AssertionError(describeInput(), e.getCause());
      } catch (TimeoutException e) {
        if (round == before) {
          e.setStackTrace(thread.getStackTrace());
          throw new AssertionError("Stalled on " + describeInput(), e);
        }
      }
    }
  }

  private void tryOne(byte[] input) throws Exception {
    long cap = fixedBytes + (long) BYTES_PER_INPUT_BYTE * input.length;
    long start = System.nanoTime();
    long before = THREADS.getCurrentThreadAllocatedBytes();
    counts.merge(subject.take(input), 1, Integer::sum);
    long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
    longestNanos = Math.max(longestNanos, System.nanoTime() - start);
    if (bytes > cap) {
      // The first input to take a path also pays for loading its classes.
      before = THREADS.getCurrentThreadAllocatedBytes();
      subject.take(input);
      bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
      assertThat(bytes).as("bytes allocated").isLessThanOrEqualTo(cap);
    }
    mostBytes = Math.max(mostBytes, bytes);
  }

  private byte[] input(int number) {
    return inputs.apply(new SplittableRandom((SEED << Integer.SIZE) + number));
  }

  private String describeInput() {
    byte[] input = input(round);
    String start = new String(input, 0, Math.min(input.length, QUOTED_BYTES), ISO_8859_1);
    return String.format(
        Locale.ROOT,
        "%s, seed %d, input %d, of %d bytes: %s",
        name,
        SEED,
        round,
        input.length,
        start.replaceAll("[^\\n -~]", "?"));
  }
}
