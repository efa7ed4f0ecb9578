package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.heap.CollectionEvent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** What one collection did: the heap before and after, and which object became which. */
public final class Transition {
  /** The rule that the reachable graph keeps its shape, contents and hashes. */
  public static final String SAFETY = "SAFETY";

  /**
   * A reachable object on both sides of the collection.
   *
   * @param before what it was
   * @param after what it became
   */
  public record Survivor(ObjectSnapshot before, ObjectSnapshot after) {
    @Override
    public String toString() {
      return before + " became " + after;
    }
  }

  private final HeapSnapshot before;
  private final HeapSnapshot after;
  private final CollectionEvent event;
  private final List<Survivor> survivors;

  /**
   * Pairs the reachable objects by following the same references on both sides.
   *
   * @throws Violation if the two graphs differ
   */
  public Transition(HeapSnapshot before, CollectionEvent event, HeapSnapshot after) {
    this.before = before;
    this.after = after;
    this.event = event;
    survivors = new Pairing(before, after).survivors();
  }

  /** Returns the heap at the start. */
  public HeapSnapshot before() {
    return before;
  }

  /** Returns the heap at the end. */
  public HeapSnapshot after() {
    return after;
  }

  /** Returns what the runtime reported. */
  public CollectionEvent event() {
    return event;
  }

  /** Returns the reachable objects, in the order of their old addresses. */
  public List<Survivor> survivors() {
    return survivors;
  }

  private static final class Pairing {
    private final HeapSnapshot before;
    private final HeapSnapshot after;
    private final int[] forwarding;
    private final boolean[] taken;
    private final Deque<Survivor> pending = new ArrayDeque<>();

    Pairing(HeapSnapshot before, HeapSnapshot after) {
      this.before = before;
      this.after = after;
      forwarding = new int[before.objects().size()];
      Arrays.fill(forwarding, ObjectSnapshot.NULL);
      taken = new boolean[after.objects().size()];
    }

    List<Survivor> survivors() {
      if (before.roots().size() != after.roots().size()) {
        throw new Violation(SAFETY, "the roots " + before.roots() + " became " + after.roots());
      }
      for (int i = 0; i < before.roots().size(); i++) {
        if (!pair(before.roots().get(i).object(), after.roots().get(i).object())) {
          throw new Violation(
              SAFETY, before.roots().get(i).description() + " refers to another object");
        }
      }
      while (!pending.isEmpty()) {
        compare(pending.pop());
      }
      return IntStream.range(0, forwarding.length)
          .filter(i -> forwarding[i] != ObjectSnapshot.NULL)
          .mapToObj(this::survivor)
          .toList();
    }

    private void compare(Survivor survivor) {
      ObjectSnapshot was = survivor.before();
      ObjectSnapshot is = survivor.after();
      if (!was.type().equals(is.type())
          || was.sizeBytes() != is.sizeBytes()
          || was.slotCount() != is.slotCount()
          || !was.identityHash().equals(is.identityHash())) {
        throw new Violation(SAFETY, survivor + ", with another class, length or hash");
      }
      for (int slot = 0; slot < was.slotCount(); slot++) {
        boolean same =
            was.isReference(slot)
                ? pair((int) was.value(slot), (int) is.value(slot))
                : was.value(slot) == is.value(slot);
        if (!same) {
          throw new Violation(SAFETY, survivor + ", and slot " + slot + " changed");
        }
      }
    }

    /** Returns whether the pair keeps the mapping one to one. */
    private boolean pair(int from, int to) {
      if (from == ObjectSnapshot.NULL || to == ObjectSnapshot.NULL) {
        return from == to;
      }
      if (forwarding[from] == ObjectSnapshot.NULL && !taken[to]) {
        forwarding[from] = to;
        taken[to] = true;
        pending.push(survivor(from));
      }
      return forwarding[from] == to;
    }

    private Survivor survivor(int from) {
      return new Survivor(before.objects().get(from), after.objects().get(forwarding[from]));
    }
  }
}
