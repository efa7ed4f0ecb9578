package io.jvmmemory.benchmarks.scaling;

import static java.io.OutputStream.nullOutputStream;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.Commands;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.programs.Ledger;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.dump.HeapDump;
import io.jvmmemory.lab.dump.LoadedHeap;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.report.steps.StepRecorder;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Jobs that show a heap, or read one back. */
final class OutputJobs {
  private static final int BYTES_PER_NODE = 64;

  private OutputJobs() {}

  /** Finds the path to the end of a list, and counts the objects by class. */
  static Job.Run pathAndHistogram(Bench bench) {
    Handle head = buildList(bench);
    Heap heap = bench.jvm.heap();
    return () -> {
      HeapObject end = heap.inspect(head);
      for (HeapObject next = end; next != null; next = next.reference(bench.node.left())) {
        end = next;
      }
      Expect.equal("steps", bench.size - 1, heap.pathFromRoot(end).orElseThrow().steps().size());
      Expect.equal("nodes", bench.size, bench.jvm.classHistogram().entries().get(1).instances());
    };
  }

  static Job.Run writeDump(Bench bench) {
    buildList(bench);
    return () -> {
      bench.jvm.heap().dump(bench.file);
      long least = (long) bench.size * BYTES_PER_NODE;
      Expect.between("bytes of the dump", least, 4 * least, Files.size(bench.file));
    };
  }

  /** Reads a dump, builds its heap in a new JVM, and walks that. */
  static Job.Run loadDump(Bench bench) throws IOException {
    writeDump(bench).once();
    return () -> {
      HeapDump dump = HeapDump.read(bench.file);
      try (Jvm jvm = Jvm.create("-Xmx" + dump.suggestedHeapBytes());
          LoadedHeap loaded = dump.load(jvm)) {
        Expect.equal("objects reached", dump.objects(), loaded.liveSet().objects());
      }
    };
  }

  /** Records each step of a program, which takes some 40 to a unit, and writes the page. */
  static Job.Run report(Bench bench) {
    Program program = Program.ofClassPath(Commands.ownCode().toString(), Ledger.class.getName());
    return () -> {
      StepRecorder steps =
          StepRecorder.start(
              program,
              Interpreter.of(program).arguments(List.of(Integer.toString(bench.size))),
              Jvm.builder().flags("-Xmx16m"),
              nullOutputStream(),
              nullOutputStream());
      try (Execution execution = steps.execution()) {
        steps.resume(Long.MAX_VALUE);
        Expect.equal("exit code", 0, execution.exitCode().orElseThrow());
        new Report("Ledger").add(steps).writeTo(bench.file);
      }
    };
  }

  /** Returns the head of a list of nodes, beside which there are as many arrays of bytes. */
  private static Handle buildList(Bench bench) {
    JvmClass byteArray = bench.jvm.methodArea().load("[B");
    HandleScope scope = bench.thread.openScope();
    Handle arrays = scope.allocateArray(bench.objectArray, bench.size);
    Handle head = null;
    for (int i = 0; i < bench.size; i++) {
      Handle bytes = scope.allocateArray(byteArray, BYTES_PER_NODE);
      bytes.setInt(0, 1);
      bytes.fillElements(0, BYTES_PER_NODE);
      arrays.set(i, bytes);
      bytes.release();
      Handle node = scope.allocate(bench.node.type());
      node.set(bench.node.left(), head);
      if (head != null) {
        head.release();
      }
      head = node;
    }
    return requireNonNull(head);
  }
}
