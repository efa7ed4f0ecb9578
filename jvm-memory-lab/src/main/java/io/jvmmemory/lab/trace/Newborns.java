package io.jvmmemory.lab.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a trace has allocated, but not yet rooted or stored where a root may reach them.
 * A real thread would have them in registers, so a replay holds them too. Each goes by the entry
 * that holds it in {@link Roots}. No newborn has {@link ObjectTable#NONE}.
 */
final class Newborns {
  /** What is known of an object while it is newborn. Its entry may be another's afterwards. */
  private static final class Infancy {
    int entry;
    long thread;
    boolean ended;
    boolean storedInNewborn;

    /** The newborns that were stored in this one, and are born with it. */
    @Nullable List<Infancy> children;
  }

  private final IntConsumer onPublished;

  /** Oldest first. Those that have ended leave lazily. */
  private final List<Infancy> infancies = new ArrayList<>();

  /** By entry: one more than its place in {@link #infancies}, or 0 if it is not newborn. */
  private int[] places = {};

  private int count;
  private boolean hasAbandoned;

  /** Takes what to do with an entry when its object is newborn no longer. */
  Newborns(IntConsumer onPublished) {
    this.onPublished = onPublished;
  }

  /** Makes room for the entries below {@code capacity}. */
  void grow(int capacity) {
    places = Arrays.copyOf(places, capacity);
  }

  void add(long thread, int entry) {
    Infancy infancy = lastForReuse();
    if (infancy == null) {
      if (infancies.size() > 2 * count + 64) {
        forgetEnded();
      }
      infancy = new Infancy();
      infancies.add(infancy);
    }
    infancy.entry = entry;
    infancy.thread = thread;
    infancy.ended = false;
    places[entry] = infancies.size();
    count++;
  }

  /** Most objects are published before the next is allocated, and no parent lists them. */
  private @Nullable Infancy lastForReuse() {
    Infancy last = infancies.isEmpty() ? null : infancies.get(infancies.size() - 1);
    return last != null && last.ended && !last.storedInNewborn ? last : null;
  }

  /** Notes that {@code parent} now refers to {@code child}. */
  void stored(int parent, int child) {
    Infancy ofChild = infancyOf(child);
    if (ofChild == null) {
      return;
    }
    Infancy ofParent = infancyOf(parent);
    if (ofParent == null) {
      publish(ofChild);
    } else if (!ofChild.storedInNewborn) {
      // Releasing the child now would lose a cycle of newborns.
      ofChild.storedInNewborn = true;
      if (ofParent.children == null) {
        ofParent.children = new ArrayList<>();
      }
      ofParent.children.add(ofChild);
    }
  }

  /**
   * Makes room in a full heap by letting go of some newborns, which a trace may never root: the
   * older half of those whose thread has allocated another since, or else of the rest.
   *
   * @return whether there were any
   */
  boolean abandonSome() {
    forgetEnded();
    Map<Long, Infancy> latestByThread = new HashMap<>();
    List<Infancy> superseded = new ArrayList<>();
    for (Infancy infancy : infancies) {
      infancy.children = null;
      Infancy previous = latestByThread.put(infancy.thread, infancy);
      if (previous != null) {
        superseded.add(previous);
      }
    }
    List<Infancy> candidates = superseded.isEmpty() ? infancies : superseded;
    candidates.subList(0, (candidates.size() + 1) / 2).forEach(this::publish);
    hasAbandoned |= !candidates.isEmpty();
    return !candidates.isEmpty();
  }

  boolean hasAbandoned() {
    return hasAbandoned;
  }

  void publishAll() {
    infancies.forEach(this::publish);
    infancies.clear();
  }

  /** Leaves a newborn, and the newborns stored in it, to the trace's own roots. */
  void publish(int entry) {
    Infancy infancy = infancyOf(entry);
    if (infancy != null) {
      publish(infancy);
    }
  }

  private void publish(Infancy infancy) {
    List<Infancy> waiting = end(infancy);
    while (waiting != null && !waiting.isEmpty()) {
      List<Infancy> children = end(waiting.remove(waiting.size() - 1));
      if (children != null) {
        waiting.addAll(children);
      }
    }
  }

  /** Returns the children that waited for this object, if any did. */
  private @Nullable List<Infancy> end(Infancy infancy) {
    if (infancy.ended) {
      return null;
    }
    List<Infancy> children = infancy.children;
    infancy.ended = true;
    infancy.children = null;
    places[infancy.entry] = 0;
    count--;
    onPublished.accept(infancy.entry);
    return children;
  }

  private @Nullable Infancy infancyOf(int entry) {
    return count == 0 || entry == ObjectTable.NONE || places[entry] == 0
        ? null
        : infancies.get(places[entry] - 1);
  }

  private void forgetEnded() {
    infancies.removeIf(infancy -> infancy.ended);
    for (int i = 0; i < infancies.size(); i++) {
      places[infancies.get(i).entry] = i + 1;
    }
  }
}
