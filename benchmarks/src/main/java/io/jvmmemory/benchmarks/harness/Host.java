package io.jvmmemory.benchmarks.harness;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the JVM that runs a baseline says about its own heap. It must use the Serial collector. */
public final class Host {
  /** What stays free in eden, for whatever JMH allocates before the timed region. */
  private static final int SLACK_BYTES = 32 << 10;

  /** Volatile, so that the compiler has to allocate what is stored here. */
  volatile long @Nullable [] filler;

  private final GarbageCollectorMXBean young = collector("Copy");
  private final GarbageCollectorMXBean full = collector("MarkSweepCompact");
  private final MemoryPoolMXBean eden = pool("Eden Space");

  /** Returns the bytes that the current thread has allocated so far, on any collector. */
  public static long allocatedBytes() {
    return ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class)
        .getCurrentThreadAllocatedBytes();
  }

  /** Fails unless the generations now have the sizes that the model gets. */
  public void expectSize(HeapSize size) {
    long survivor = pool("Survivor Space").getUsage().getCommitted();
    Expect.equal(
        "bytes in the host's young generation",
        size.youngBytes(),
        eden.getUsage().getCommitted() + 2 * survivor);
    Expect.equal(
        "bytes in the host's old generation",
        size.oldBytes(),
        pool("Tenured Gen").getUsage().getCommitted());
  }

  /** Returns the number of young collections so far. */
  public long youngCollections() {
    return young.getCollectionCount();
  }

  /** Returns the number of full collections so far. */
  public long fullCollections() {
    return full.getCollectionCount();
  }

  /** Returns the length of a {@code long[]} that all but fills so much room. */
  public static int fillerLength(long freeBytes) {
    return Math.toIntExact(Math.max(0, freeBytes - SLACK_BYTES) / Long.BYTES);
  }

  /** All but fills eden with a dead array. Its usage is exact only under {@code -XX:-UseTLAB}. */
  public void fillEden() {
    MemoryUsage usage = eden.getUsage();
    filler = new long[fillerLength(usage.getCommitted() - usage.getUsed())];
    filler = null;
  }

  /** Causes one full collection. */
  public void collectFully() {
    long before = fullCollections();
    System.gc();
    Expect.equal("full collections in the timed region", 1, fullCollections() - before);
  }

  /** Causes one young collection, after {@link #fillEden}. */
  public byte[] overflowEden() {
    long before = youngCollections();
    byte[] trigger = new byte[2 * SLACK_BYTES];
    Expect.equal("young collections in the timed region", 1, youngCollections() - before);
    return trigger;
  }

  private static GarbageCollectorMXBean collector(String name) {
    return named(
        name, ManagementFactory.getGarbageCollectorMXBeans(), GarbageCollectorMXBean::getName);
  }

  private static MemoryPoolMXBean pool(String name) {
    return named(name, ManagementFactory.getMemoryPoolMXBeans(), MemoryPoolMXBean::getName);
  }

  private static <T> T named(String name, List<T> beans, Function<T, String> nameOf) {
    return beans.stream()
        .filter(bean -> nameOf.apply(bean).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "A baseline needs -XX:+UseSerialGC, but this JVM has no " + name));
  }
}
