/** A model of the JVM's runtime data areas. Start at {@link io.jvmmemory.Jvm}. */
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

  uses io.jvmmemory.JvmProvider;
  uses io.jvmmemory.collector.CollectorFactory;
}
