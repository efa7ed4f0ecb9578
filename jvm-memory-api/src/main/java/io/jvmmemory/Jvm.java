package io.jvmmemory;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.diagnostics.ClassHistogram;
import io.jvmmemory.diagnostics.MemoryBeans;
import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.metadata.CodeCache;
import io.jvmmemory.metadata.Metadata;
import io.jvmmemory.metadata.StringTableStatistics;
import io.jvmmemory.options.Option;
import io.jvmmemory.thread.JvmThread;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * A model JVM: a method area, a heap with its collector, and threads with their stacks (JVMS 2.5).
 *
 * <p>Runtimes share nothing, so a process may hold thousands. Each costs its maximum heap size in
 * host memory until it is closed.
 *
 * <p>A runtime belongs to the host thread that built it, unless it is built {@linkplain
 * Builder#shared shared}. With one host thread, the same calls give the same addresses, hashes and
 * collections every time.
 */
public interface Jvm extends AutoCloseable {
  /**
   * Creates a runtime from HotSpot flags, such as {@code "-Xmx20m -Xmn10m"}. Those that have no
   * effect are named in {@link Configuration#notices}.
   *
   * @throws io.jvmmemory.error.ConfigurationException if a flag is wrong or the host lacks the
   *     memory
   */
  static Jvm create(String flags) {
    return builder().flags(flags).build();
  }

  /**
   * Returns a builder with the default options and the {@code generational} collector.
   *
   * @throws io.jvmmemory.error.ConfigurationException as {@link #collectors} does
   */
  static Builder builder() {
    return Services.newBuilder();
  }

  /**
   * Returns the collectors installed as services beside this library, sorted by name.
   *
   * @throws io.jvmmemory.error.ConfigurationException if one of them cannot be loaded, naming it
   */
  static List<CollectorFactory> collectors() {
    return Services.collectors();
  }

  /** Returns what this runtime was built from. */
  Configuration configuration();

  /** Returns the method area, which holds the classes. */
  MethodArea methodArea();

  /** Returns the heap. */
  Heap heap();

  /** Returns the memory outside the heap, for direct buffers. */
  DirectMemory directMemory();

  /** Returns the usage of Metaspace, or of the permanent generation. */
  Metadata metadata();

  /** Returns the code cache. */
  CodeCache codeCache();

  /** Returns the present shape of the table of interned strings. */
  StringTableStatistics stringTable();

  /** Starts a model thread with an empty stack. It has no host thread of its own. */
  JvmThread newThread(String name);

  /** Returns the threads that have not been closed, oldest first. */
  List<JvmThread> threads();

  /**
   * Counts the objects of each class, dead ones included. To count only the live ones, as {@code
   * jcmd} does without {@code -all}, first call {@link Heap#collect}.
   */
  ClassHistogram classHistogram();

  /** Returns the stack of each thread. A model thread never waits, so all are runnable. */
  ThreadDump threadDump();

  /**
   * Returns the platform's memory beans for this runtime. Peaks, and usage after a collection, are
   * recorded from the first call on.
   */
  MemoryBeans memoryBeans();

  /**
   * Frees the heap and the direct buffers, ends every thread, unregisters the beans and closes the
   * logs. Closing twice does nothing.
   *
   * @throws java.io.UncheckedIOException if a log could not be written in full. The runtime is
   *     closed all the same.
   */
  @Override
  void close();

  /** Collects the options of a runtime. The last value given for an option wins. */
  interface Builder {
    /**
     * Adds flags typed as for {@code java}: separated by white space, and quoted as in a shell.
     * They are checked by {@link #build} and {@link #configuration}.
     */
    Builder flags(String flags);

    /** Adds flags that are already split, one to an element. */
    Builder flags(List<String> flags);

    /** Sets one of {@link io.jvmmemory.options.JvmOptions}, or an option of the collector. */
    <T> Builder option(Option<T> option, T value);

    /** Selects an {@linkplain Jvm#collectors installed} collector, overriding any flag. */
    Builder collector(String name);

    /** Selects a collector, installed or not, overriding any flag. */
    Builder collector(CollectorFactory collector);

    /**
     * Treats a collector as installed, without selecting it. Its name and its flag can then select
     * it, and its options are ignored with a notice when another collector runs.
     */
    Builder install(CollectorFactory collector);

    /** Replaces the collector's default layout. */
    Builder layout(HeapLayout layout);

    /**
     * Has the boot loader look in {@code source}, such as {@link ClassSource#runningJdk}, before
     * its synthetic classes.
     */
    Builder bootClasses(ClassSource source);

    /**
     * Lets several host threads use the runtime at once, with stop-the-world safepoints. Raw
     * references and frames are then valid only inside {@link JvmThread#enter}.
     */
    Builder shared();

    /**
     * Replaces the clock, in milliseconds, by which soft references age. The default is virtual, so
     * that runs repeat: it ticks once for each collection and each MB allocated.
     */
    Builder softReferenceClock(LongSupplier millis);

    /**
     * Leaves it to an engine to put cleared references on their queues, as the JDK's reference
     * handler thread does. It takes them with {@link io.jvmmemory.thread.References#pollCleared}.
     */
    Builder deferEnqueueing();

    /**
     * Says where to write the text that flags such as {@code -Xlog:gc} ask for. Without it they are
     * ignored, with a notice. The runtime flushes {@code output} if it can be flushed, and never
     * closes it.
     */
    Builder output(Appendable output);

    /** Says where {@code -Xlog} writes for {@code stderr}. The default is the {@link #output}. */
    Builder errorOutput(Appendable output);

    /**
     * Checks the options and sizes the spaces, without reserving a heap. Any size is allowed.
     *
     * @throws io.jvmmemory.error.ConfigurationException if a flag or option is wrong
     */
    Configuration configuration();

    /**
     * Creates a runtime. The builder can be used again.
     *
     * @throws io.jvmmemory.error.ConfigurationException if a flag or option is wrong, the collector
     *     refuses the layout, a log file cannot be opened, or the host lacks the memory
     */
    Jvm build();
  }
}
