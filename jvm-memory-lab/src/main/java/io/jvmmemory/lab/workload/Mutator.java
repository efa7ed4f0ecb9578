package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;

/**
 * A thread with one frame, for the length of a workload. Any allocation makes raw references stale,
 * so a workload keeps what it needs in the frame and reads it again afterwards.
 */
final class Mutator implements AutoCloseable {
  private static final int MAX_LOCALS = 4;
  private static final int MAX_STACK = 64;

  final RawAccess raw;
  final Frame frame;

  private final MethodArea methodArea;
  private final JvmThread thread;
  private final JvmThread.Entry entry;

  Mutator(Jvm jvm) {
    methodArea = jvm.methodArea();
    JvmClass main =
        define(ClassDefinition.named("lab.Main").staticMethod("run", "()V", MAX_LOCALS, MAX_STACK));
    thread = jvm.newThread("workload");
    entry = thread.enter();
    raw = thread.raw();
    frame = thread.stack().push(main.method("run", "()V"));
  }

  /** Adds a value to a checksum, so that order matters. */
  static long fold(long checksum, long value) {
    return 31 * checksum + value;
  }

  /** Defines a class, unless an earlier run on this runtime did. */
  JvmClass define(ClassDefinition definition) {
    return methodArea.classes().stream()
        .filter(loaded -> loaded.name().equals(definition.name()))
        .findFirst()
        .orElseGet(() -> methodArea.define(definition));
  }

  JvmClass load(String name) {
    return methodArea.load(name);
  }

  @Override
  public void close() {
    entry.close();
    thread.close();
  }
}
