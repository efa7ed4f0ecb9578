package io.jvmmemory.impl.dump;

import static io.jvmmemory.impl.dump.HprofOutput.ID_BYTES;
import static io.jvmmemory.impl.dump.HprofOutput.NO_TRACE;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.heap.FrameRoots;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.MutatorThread;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The threads of a dump: their stack traces, and the roots in their frames and handles. */
final class DumpedThreads {
  private static final int STACK_FRAME = 0x04;
  private static final int STACK_TRACE = 0x05;
  private static final int ROOT_JNI_LOCAL = 0x02;
  private static final int ROOT_JAVA_FRAME = 0x03;
  private static final int ROOT_THREAD_OBJECT = 0x08;

  private static final int NO_FRAME = -1;
  private static final int UNKNOWN_LINE = -1;
  private static final int NATIVE_LINE = -3;

  private record Frame(
      long id, long nameId, long descriptorId, long sourceId, int classSerial, int line) {}

  private record Trace(int serial, int threadSerial, List<Frame> frames) {}

  /** In a thread object's root, {@code detail} is its trace, and in the others a frame's depth. */
  private record ThreadRoot(int tag, long id, int threadSerial, int detail) {}

  private final Ids ids;
  private final DumpedClasses classes;
  private final List<Trace> traces = new ArrayList<>(List.of(new Trace(NO_TRACE, 0, List.of())));
  private final List<ThreadRoot> roots = new ArrayList<>();

  DumpedThreads(HeapCore core, Ids ids, DumpedClasses classes, StandIns standIns) {
    this.ids = ids;
    this.classes = classes;
    for (JvmThread thread : core.mutators().programThreads()) {
      add((MutatorThread) thread, standIns);
    }
  }

  private void add(MutatorThread thread, StandIns standIns) {
    int serial = traces.size();
    Trace trace = new Trace(NO_TRACE + serial, serial, new ArrayList<>());
    traces.add(trace);
    int bound = thread.boundObject();
    long id = bound != 0 ? Ids.of(bound) : standIns.thread(thread.name(), serial);
    roots.add(new ThreadRoot(ROOT_THREAD_OBJECT, id, serial, trace.serial()));
    for (FrameRoots frame : thread.frameRoots()) {
      for (int object : frame.objects()) {
        roots.add(new ThreadRoot(ROOT_JAVA_FRAME, Ids.of(object), serial, trace.frames().size()));
      }
      trace.frames().add(describe(frame.method(), frame.pc()));
    }
    thread.describe(
        (kind, description, object) -> {
          if (kind == Root.Kind.HANDLE) {
            roots.add(new ThreadRoot(ROOT_JNI_LOCAL, Ids.of(object), serial, NO_FRAME));
          }
        });
  }

  private Frame describe(JvmMethod method, int pc) {
    String source =
        method.owner().classFile().flatMap(ClassFile::sourceFile).orElse("Unknown Source");
    return new Frame(
        ids.fresh(),
        ids.ofName(method.name()),
        ids.ofName(method.descriptor()),
        ids.ofName(source),
        classes.of(method.owner()).serial,
        method.isNative() ? NATIVE_LINE : method.lineAt(pc).orElse(UNKNOWN_LINE));
  }

  void writeTraces(HprofOutput out) throws IOException {
    for (Trace trace : traces) {
      for (Frame frame : trace.frames()) {
        out.record(STACK_FRAME, 4 * ID_BYTES + 8).id(frame.id());
        out.id(frame.nameId()).id(frame.descriptorId()).id(frame.sourceId());
        out.u4(frame.classSerial()).u4(frame.line());
      }
      out.record(STACK_TRACE, 12 + (long) trace.frames().size() * ID_BYTES);
      out.u4(trace.serial()).u4(trace.threadSerial()).u4(trace.frames().size());
      for (Frame frame : trace.frames()) {
        out.id(frame.id());
      }
    }
  }

  void writeRoots(HprofOutput out) throws IOException {
    for (ThreadRoot root : roots) {
      out.heapRecord(root.tag(), ID_BYTES + 8)
          .id(root.id())
          .u4(root.threadSerial())
          .u4(root.detail());
    }
  }
}
