/**
 * A model of the JVM's runtime data areas. Start at {@link io.jvmmemory.Jvm}.
 *
 * <p>An embedder implements only the listeners, {@link io.jvmmemory.classes.ClassSource} with its
 * resources, and {@link io.jvmmemory.layout.HeapLayout}; a collector, what {@link
 * io.jvmmemory.collector} says. All other interfaces are the runtime's to implement: it takes back
 * only its own instances of them, and a later release may add methods. A mock gets a {@link
 * io.jvmmemory.error.ForeignObjectException}, or a {@link ClassCastException} from the fast paths
 * of threads, which take handles, fields and methods.
 *
 * <p>A parameter that is not marked {@code @Nullable} must not be null.
 */
@SuppressWarnings("module") // The runtime is compiled after this module.
module io.jvmmemory {
  requires transitive java.management;
  requires transitive org.jspecify;

  exports io.jvmmemory;
  exports io.jvmmemory.classes;
  exports io.jvmmemory.collector;
  exports io.jvmmemory.diagnostics;
  exports io.jvmmemory.direct;
  exports io.jvmmemory.error;
  exports io.jvmmemory.heap;
  exports io.jvmmemory.layout;
  exports io.jvmmemory.metadata;
  exports io.jvmmemory.options;
  exports io.jvmmemory.thread;
  exports io.jvmmemory.internal to
      io.jvmmemory.impl;

  uses io.jvmmemory.Jvm.Builder;
  uses io.jvmmemory.collector.CollectorFactory;
}
