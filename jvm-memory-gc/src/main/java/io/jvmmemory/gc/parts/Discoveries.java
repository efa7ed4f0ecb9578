package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Trace;

/**
 * The special objects that a worker has reached while others run. A {@link Trace} takes one thread
 * at a time, and every instance of an unloadable class is special, so they are told in batches.
 */
final class Discoveries {
  /** Scans an object once its weak slots are known. */
  @FunctionalInterface
  interface Scanner {
    void scan(int object, int weakSlots);
  }

  private final Trace trace;
  private final Scanner scanner;
  private final AddressStack objects;
  private final AddressStack weakSlots;

  Discoveries(CollectorContext context, Trace trace, Scanner scanner) {
    this.trace = trace;
    this.scanner = scanner;
    objects = new AddressStack(context);
    weakSlots = new AddressStack(context);
  }

  void add(int object) {
    objects.push(object);
  }

  /** Discovers and scans the objects, and returns whether there were any. */
  boolean flush() {
    if (objects.isEmpty()) {
      return false;
    }
    synchronized (trace) {
      for (int i = 0; i < objects.size(); i++) {
        weakSlots.push(trace.discover(objects.get(i)));
      }
    }
    while (!objects.isEmpty()) {
      scanner.scan(objects.pop(), weakSlots.pop());
    }
    return true;
  }

  void release() {
    objects.release();
    weakSlots.release();
  }
}
