package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.heap.CollectionEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one collection did: the heap before and after, and which object became which. */
public final class Transition {
  /** The rule that the reachable graph keeps its shape, contents and hashes, but for weak slots. */
  public static final String SAFETY = "SAFETY";

  /**
   * A reachable object on both sides of the collection.
   *
   * @param before what it was
   * @param after what it became
   */
  public record Survivor(ObjectSnapshot before, ObjectSnapshot after) {
    /** Returns whether the address changed. */
    public boolean moved() {
      return before.address() != after.address();
    }

    @Override
    public String toString() {
      return before + " became " + after;
    }
  }

  private final @Nullable HeapSnapshot previous;
  private final HeapSnapshot before;
  private final HeapSnapshot after;
  private final CollectionEvent event;
  private final int[] forwarding;
  private @Nullable List<Survivor> survivors;

  /**
   * Pairs the reachable objects of a collection with no known predecessor.
   *
   * @throws Violation if the two graphs differ
   */
  public Transition(HeapSnapshot before, CollectionEvent event, HeapSnapshot after) {
    this(null, before, event, after);
  }

  /**
   * Pairs the reachable objects by following the same references on both sides.
   *
   * @param previous the heap as the collection before this one left it
   * @throws Violation if the two graphs differ
   */
  public Transition(
      @Nullable HeapSnapshot previous,
      HeapSnapshot before,
      CollectionEvent event,
      HeapSnapshot after) {
    this.previous = previous;
    this.before = before;
    this.after = after;
    this.event = event;
    forwarding = new Pairing(before, after).forwarding();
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

  /**
   * Returns the index afterwards of the object that had {@code index}; negative for no survivor.
   */
  public int indexAfter(int index) {
    return forwarding[index];
  }

  /**
   * Returns whether an object of {@link #before} is known to have survived an earlier collection.
   */
  public boolean survivedEarlier(ObjectSnapshot object) {
    int index = previous == null ? ObjectSnapshot.NULL : previous.indexOf(object.address());
    return previous != null && index >= 0 && previous.object(index).isReachable();
  }

  /** Returns the objects that are reachable on both sides, in the order of their old addresses. */
  public List<Survivor> survivors() {
    if (survivors == null) {
      List<Survivor> found = new ArrayList<>(after.objects.length);
      for (int i = 0; i < forwarding.length; i++) {
        if (forwarding[i] != ObjectSnapshot.NULL) {
          found.add(new Survivor(before.objects[i], after.objects[forwarding[i]]));
        }
      }
      survivors = Collections.unmodifiableList(found);
    }
    return survivors;
  }
}
