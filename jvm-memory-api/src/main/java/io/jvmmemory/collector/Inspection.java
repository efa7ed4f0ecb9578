package io.jvmmemory.collector;

import java.util.Optional;

/**
 * What a collector promises and reveals, so that tests can check its workings and not only its
 * results. Every part is optional, and the runtime uses none. They are called while no thread runs
 * and no collection is between its start and its end, and must change nothing.
 */
public interface Inspection {
  /** Returns the promises about room. */
  default Optional<Headroom> headroom() {
    return Optional.empty();
  }

  /** Returns the ages of objects. */
  default Optional<Ages> ages() {
    return Optional.empty();
  }

  /** Returns the references that a partial collection would take as roots. */
  default Optional<RememberedSet> rememberedSet() {
    return Optional.empty();
  }

  /** Returns the state of the incremental marking that is in progress, if one is. */
  default Optional<Marking> marking() {
    return Optional.empty();
  }

  /** How much of the heap a program can count on. */
  interface Headroom {
    /**
     * Returns a size up to which no allocation may fail, now that a full collection has found this
     * much alive. It should follow from the algorithm, whatever the spaces claim to have free.
     */
    long assuredWords(long liveObjects, long liveWords);

    /** Returns the most words that a full collection leaves neither used nor free. */
    long wasteAfterFullCollection(long liveObjects);

    /** Returns the most words that one {@link Collector#allocate} turns from free to wasted. */
    int wasteOfAllocation();
  }

  /** How far objects have come on their way to the oldest generation. */
  interface Ages {
    /** Returns the generation of an object, 0 being the youngest. */
    int generationOf(int object);

    /**
     * Returns how often young collections have copied an object, up to {@link #maxAge}. Promotion
     * and full collections may reset it to 0.
     */
    int ageOf(int object);

    /** Returns the age at which counting stops. */
    int maxAge();

    /** Returns the age from which the next collection of a generation does not copy within it. */
    int tenuringThreshold(int generation);
  }

  /** The slots that are known to refer into a part of the heap that can be collected alone. */
  interface RememberedSet {
    /** Returns whether a reference from one object to another must be covered by an entry. */
    boolean mustRemember(int holder, int target);

    /**
     * Visits the words that each entry stands for: a slot, a card or an object. Entries that still
     * wait in a barrier's buffer count.
     */
    void forEachEntry(Space.RangeVisitor visitor);
  }

  /** A marking in the terms of Dijkstra and others, "On-the-Fly Garbage Collection", 1978. */
  interface Marking {
    /** Returns what the barrier maintains. */
    Tricolour invariant();

    /** Returns the colour of an object. */
    Colour colourOf(int object);
  }

  /** What a marking knows of an object. */
  enum Colour {
    /** It will be freed unless it is found. */
    WHITE,
    /**
     * It will be scanned, perhaps again: it is on a work list, logged, dirty or taken as a root.
     */
    GREY,
    /** It is kept, and will not be scanned again. */
    BLACK
  }

  /** The two ways to lose no object while the program runs. */
  enum Tricolour {
    /** Incremental update: no black object refers to a white one. The roots are scanned again. */
    STRONG,
    /** Snapshot at the beginning: a grey object leads to each live white one through white ones. */
    WEAK
  }
}
