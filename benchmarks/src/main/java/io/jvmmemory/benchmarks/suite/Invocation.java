package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.ThreadStack;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Calls a method that adds two ints: the model pushes and pops a frame, and the baseline makes a
 * call that is not inlined. The unit is one call.
 */
@OperationsPerInvocation(Invocation.CALLS)
public class Invocation extends Comparison {
  static final int CALLS = 1000;
  private static final int SUM = CALLS * (CALLS - 1) / 2;

  @Benchmark
  public long baseline() {
    int sum = 0;
    for (int i = 0; i < CALLS; i++) {
      sum = add(sum, i);
    }
    return Expect.equal("sum", SUM, sum);
  }

  @Benchmark
  public long frames(Model model) {
    ThreadStack stack = model.stack;
    Frame caller = stack.current();
    int sum = 0;
    for (int i = 0; i < CALLS; i++) {
      caller.pushInt(sum);
      caller.pushInt(i);
      Frame callee = stack.push(model.add);
      callee.pushInt(callee.getInt(0) + callee.getInt(1));
      stack.pop();
      sum = caller.popInt();
    }
    return Expect.equal("sum", SUM, sum);
  }

  @Benchmark
  public long topFrame(Model model) {
    ThreadStack stack = model.stack;
    Frame top = stack.top();
    int sum = 0;
    for (int i = 0; i < CALLS; i++) {
      top.pushInt(sum);
      top.pushInt(i);
      stack.push(model.add);
      top.pushInt(top.getInt(0) + top.getInt(1));
      stack.pop();
      sum = top.popInt();
    }
    return Expect.equal("sum", SUM, sum);
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static int add(int a, int b) {
    return a + b;
  }

  /** A thread that is inside the calling method. */
  public static class Model extends Side {
    private Jvm jvm;
    ThreadStack stack;
    JvmMethod add;

    @Setup
    public void start() {
      jvm = CollectorChoice.GENERATIONAL.create(heapSize());
      JvmClass owner =
          jvm.methodArea()
              .define(
                  ClassDefinition.named("Adder")
                      .staticMethod("run", "()V", 0, 2)
                      .staticMethod("add", "(II)I", 2, 1));
      add = owner.method("add", "(II)I");
      stack = jvm.newThread("main").stack();
      stack.push(owner.method("run", "()V"));
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }
}
