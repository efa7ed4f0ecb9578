package io.jvmmemory.impl.sync;

import java.util.concurrent.locks.LockSupport;

/** What the safepoint protocol knows of one host thread. It may drive many model threads. */
public final class HostThread {
  private static final int SPINS_BEFORE_PARKING = 1000;

  final Thread thread = Thread.currentThread();

  /** How many entries it has open. Only the thread itself uses this. */
  int entries;

  /** Whether it may be touching the heap, so that a pause must wait for it. */
  volatile boolean running;

  HostThread() {}

  /** Waits until this thread is at a safepoint, outside the model, or dead. */
  void awaitStopped() {
    for (int spins = 0; running && thread.isAlive(); spins++) {
      if (spins < SPINS_BEFORE_PARKING) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(20_000);
      }
    }
  }
}
