package io.jvmmemory.testkit.watchdog;

import com.google.common.reflect.Reflection;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the watchdog knows of a task: its progress, its threads and its heap. */
public final class Watch implements ThreadFactory {
  /** The same on every host, so that a recursion overflows on all of them or on none. */
  private static final long STACK_BYTES = 1 << 20;

  /** Out of bounds as an address and as a class, also if a collector masks or shifts it. */
  private static final int POISON = 0x7ffffff0;

  private final AtomicLong steps = new AtomicLong();
  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private volatile @Nullable Memory memory;
  private volatile boolean abandoned;

  Watch() {}

  /** Says that the task has not stalled. */
  public void progress() {
    if (abandoned) {
      throw new IllegalStateException("The task has been abandoned");
    }
    steps.incrementAndGet();
  }

  /**
   * Returns a factory that behaves as {@code collector} does, and lets the watchdog at its heap.
   */
  public CollectorFactory over(CollectorFactory collector) {
    return Reflection.newProxy(
        CollectorFactory.class,
        (proxy, method, arguments) -> {
          if (arguments != null && arguments[0] instanceof CollectorContext context) {
            memory = context.memory();
          }
          try {
            return method.invoke(collector, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  /** Returns a thread of the task, which cannot keep the host alive. */
  @Override
  public Thread newThread(Runnable body) {
    Thread thread = new Thread(null, body, "jvm-memory-testkit", STACK_BYTES);
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }

  long steps() {
    return steps.get();
  }

  List<Thread> threads() {
    return threads;
  }

  /**
   * Does what can be done to end the threads. Java cannot kill one, but a loop that follows
   * addresses or sizes throws once the heap is overwritten, and one that waits can be interrupted.
   */
  void abandon() {
    abandoned = true;
    threads.forEach(Thread::interrupt);
    Memory heap = memory;
    try {
      for (int address = 0; heap != null && address < heap.end(); address++) {
        heap.store(address, POISON);
      }
    } catch (IndexOutOfBoundsException closedMeanwhile) {
      memory = null;
    }
  }
}
