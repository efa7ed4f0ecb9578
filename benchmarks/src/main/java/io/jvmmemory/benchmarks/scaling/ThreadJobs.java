package io.jvmmemory.benchmarks.scaling;

import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ThreadStack;
import java.util.ArrayList;
import java.util.List;

/** Jobs with frames, each of which holds a new object. */
final class ThreadJobs {
  private ThreadJobs() {}

  /** Pushes frames, collects, takes a thread dump, and throws through them all. */
  static Job.Run deepStack(Bench bench) {
    JvmMethod method = defineMethod(bench);
    ThreadStack stack = bench.thread.stack();
    return () -> {
      for (int i = 0; i < bench.size; i++) {
        call(bench, bench.thread, method);
      }
      collectAndDump(bench);
      stack.throwException(stack.top().getReference(0));
      Expect.equal("frames left", 0, stack.depth());
    };
  }

  /** Starts threads with a frame each, collects, takes a thread dump, and closes them. */
  static Job.Run manyThreads(Bench bench) {
    JvmMethod method = defineMethod(bench);
    return () -> {
      List<JvmThread> threads = new ArrayList<>();
      for (int i = 0; i < bench.size; i++) {
        threads.add(bench.jvm.newThread("worker"));
        call(bench, threads.get(i), method);
      }
      collectAndDump(bench);
      threads.forEach(JvmThread::close);
    };
  }

  private static JvmMethod defineMethod(Bench bench) {
    ClassDefinition definition = ClassDefinition.named("Task").staticMethod("run", "()V", 1, 1);
    return bench.jvm.methodArea().define(definition).method("run", "()V");
  }

  private static void call(Bench bench, JvmThread thread, JvmMethod method) {
    thread.stack().push(method).setReference(0, thread.raw().allocate(bench.node.type()));
  }

  private static void collectAndDump(Bench bench) {
    Expect.equal("survivors", bench.size, bench.jvm.heap().collect().survivors());
    Expect.equal(
        "frames in the dump",
        bench.size,
        bench.jvm.threadDump().threads().stream().mapToLong(each -> each.frames().size()).sum());
  }
}
