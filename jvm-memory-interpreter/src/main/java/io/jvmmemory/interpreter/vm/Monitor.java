package io.jvmmemory.interpreter.vm;

import io.jvmmemory.thread.GlobalHandle;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of an object that some thread has locked, or waits for or on. */
final class Monitor {
  final GlobalHandle object;
  final int hash;
  final Set<GuestThread> entering = new LinkedHashSet<>();
  final Set<GuestThread> waiting = new LinkedHashSet<>();

  @Nullable GuestThread owner;
  int entries;

  /** The threads between the start and the end of a {@code wait}, notified or not. */
  int sleepers;

  /** Another monitor whose object has the same hash. */
  @Nullable Monitor next;

  Monitor(GlobalHandle object, int hash, @Nullable Monitor next) {
    this.object = object;
    this.hash = hash;
    this.next = next;
  }

  boolean isIdle() {
    return owner == null && sleepers == 0 && entering.isEmpty();
  }
}
