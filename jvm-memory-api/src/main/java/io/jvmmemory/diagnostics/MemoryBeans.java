package io.jvmmemory.diagnostics;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import javax.management.MBeanServer;

/**
 * The platform's memory beans, for one model JVM. Any host thread may read them.
 *
 * <p>A thread that may use the runtime reads its present state, which in a shared runtime is a
 * safepoint. Any other reads what the runtime's owner last published: it does so at each
 * collection, and about every 10 ms while it allocates. Only the former can call {@link
 * MemoryMXBean#gc}. Pools support no thresholds.
 */
public interface MemoryBeans {
  /** Returns the heap and the other pools as two totals. */
  MemoryMXBean memory();

  /** Returns the heap's pools, youngest first, and then those of metadata and code. */
  List<MemoryPoolMXBean> pools();

  /** Returns two beans: one for the collections that are not full, then one for those that are. */
  List<GarbageCollectorMXBean> collectors();

  /** Returns the pool of direct buffers. */
  BufferPoolMXBean directBuffers();

  /**
   * Registers all these beans until the runtime is closed, under names such as {@code
   * DOMAIN:type=MemoryPool,name=Eden Space}. On a server of their own, the domain {@code java.lang}
   * gives them a real JVM's names, with the buffer pool in {@code java.nio}.
   *
   * @throws IllegalArgumentException if the domain is malformed or a name is taken. Nothing is then
   *     registered.
   */
  void register(MBeanServer server, String domain);
}
