package io.jvmmemory.benchmarks.scaling;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a job works with: its size, a model JVM with a heap in proportion, and a scratch file. */
public final class Bench implements AutoCloseable {
  private static final long LEAST_HEAP_BYTES = 2 << 20;

  final int size;
  final Jvm jvm;
  final JvmThread thread;
  final NodeClass node;
  final JvmClass objectArray;
  final Path file;

  Bench(int size, int heapBytesPerUnit) throws IOException {
    this.size = size;
    long heapBytes = Math.max(LEAST_HEAP_BYTES, (long) size * heapBytesPerUnit);
    jvm = Jvm.create("-Xss64m -Xms" + (heapBytes >> 10) + "k -Xmx" + (heapBytes >> 10) + "k");
    thread = jvm.newThread("main");
    node = NodeClass.define(jvm);
    objectArray = jvm.methodArea().load("[Ljava.lang.Object;");
    file = Files.createTempFile("scaling", null);
  }

  JvmClassLoader newLoader() {
    return jvm.methodArea().newLoader("job", jvm.methodArea().bootLoader());
  }

  /** Returns an array of {@code length} new nodes. */
  Handle newNodes(HandleScope scope, int length) {
    Handle nodes = scope.allocateArray(objectArray, length);
    for (int i = 0; i < length; i++) {
      long element = thread.raw().allocate(node.type());
      thread.raw().setReference(nodes.raw(), i, element);
    }
    return nodes;
  }

  @Override
  public void close() throws IOException {
    jvm.close();
    Files.delete(file);
  }
}
