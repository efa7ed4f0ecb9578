package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Makes a string and interns it. Its text is either in the table already, or has never been, in
 * which case collections must clear its entry again. The unit is one string.
 */
@OperationsPerInvocation(Interning.STRINGS)
public class Interning extends Comparison {
  static final int STRINGS = 10_000;

  @Benchmark
  public long baseline(Plain plain) {
    int added = 0;
    for (int i = 0; i < STRINGS; i++) {
      String string = plain.nextText();
      Object interned = string.intern();
      added += interned == string ? 1 : 0;
    }
    return plain.check(added);
  }

  @Benchmark
  public long raw(Model model) {
    RawAccess raw = model.raw;
    int added = 0;
    for (int i = 0; i < STRINGS; i++) {
      long string = raw.newString(model.nextText());
      added += raw.intern(string) == string ? 1 : 0;
    }
    return model.check(added);
  }

  /** The texts, which are the same on both sides. */
  public abstract static class Texts extends Side {
    @Param({"true", "false"})
    public boolean present;

    private long count;

    String nextText() {
      count++;
      return "interned-" + (present ? count % STRINGS : count);
    }

    long check(int added) {
      return Expect.equal("added strings", present ? 0 : STRINGS, added);
    }
  }

  /** The host's string table. */
  public static class Plain extends Texts {
    final List<String> kept = new ArrayList<>();

    @Setup
    public void fill() {
      for (int i = 0; i < STRINGS; i++) {
        kept.add(nextText().intern());
      }
    }
  }

  /** A model's string table. */
  public static class Model extends Texts {
    private Jvm jvm;
    RawAccess raw;

    @Setup
    public void fill() {
      jvm = CollectorChoice.GENERATIONAL.create(heapSize());
      JvmThread main = jvm.newThread("main");
      HandleScope kept = main.openScope();
      for (int i = 0; i < STRINGS; i++) {
        kept.intern(nextText());
      }
      raw = main.raw();
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }
}
