package io.jvmmemory.impl.thread;

import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
import io.jvmmemory.impl.strings.Strings;
import io.jvmmemory.options.Options;
import io.jvmmemory.thread.JvmThread;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and ends the threads of one runtime. */
public final class Threads {
  final HeapCore core;
  final Mirrors mirrors;
  final GlobalHandles globals;
  final Constants constants;
  final NarrowElements narrow;
  private final CheckedAccess checked;
  private final Strings strings;
  final StackBudget stackBudget;

  private long started;
  private @Nullable RuntimeThread runtimeThread;

  public Threads(
      HeapCore core, RuntimeMethodArea methodArea, RuntimeMetadata metadata, Options options) {
    this.core = core;
    mirrors = methodArea.mirrors();
    globals = new GlobalHandles(core);
    constants = new Constants(core.classes());
    checked = new CheckedAccess(core);
    narrow = new NarrowElements(core.primitives(), checked);
    strings = new Strings(core, metadata, options);
    stackBudget = new StackBudget(options);
  }

  public Strings strings() {
    return strings;
  }

  /** Copies go through a buffer, so threads that may run at once need one each. */
  CheckedAccess checkedAccessForThread() {
    return core.safepoints().isShared() ? new CheckedAccess(core) : checked;
  }

  public JvmThread start(String name) {
    core.safepoints().checkNotStopped();
    return core.safepoints().exclusively(() -> add(name, /* forRuntime= */ false));
  }

  public List<JvmThread> running() {
    return core.safepoints().exclusively(core.mutators()::programThreads);
  }

  /** The world is stopped. */
  public ThreadDump dump() {
    return new ThreadDump(
        Instant.now(), running().stream().map(thread -> ((RuntimeThread) thread).dump()).toList());
  }

  /**
   * Allocates an object that no thread of the program asked for. The caller has the runtime's lock.
   */
  public int allocateForRuntime(RuntimeClass type, int classId, int words) {
    if (runtimeThread == null) {
      runtimeThread = add("runtime", /* forRuntime= */ true);
    }
    ThreadAccess access = runtimeThread.raw();
    access.enter();
    try {
      return access.allocateSlowly(type, classId, words);
    } finally {
      access.exit();
    }
  }

  private RuntimeThread add(String name, boolean forRuntime) {
    RuntimeThread thread = new RuntimeThread(this, name, started++, forRuntime);
    core.mutators().add(thread.raw());
    return thread;
  }
}
