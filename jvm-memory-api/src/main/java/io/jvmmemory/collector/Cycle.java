package io.jvmmemory.collector;

import io.jvmmemory.heap.CollectionOutcome;
import java.util.function.IntUnaryOperator;

/** One collection in progress: the collector's way to the roots, and to report what it does. */
public interface Cycle extends AutoCloseable {
  /** Tells listeners that a phase, such as {@code mark} or {@code compact}, begins. */
  void phase(String name);

  /**
   * Starts a search for live objects. One that starts in an {@linkplain
   * io.jvmmemory.heap.CollectionKind#INCREMENT increment} may go on in later ones, provided that
   * the objects it has discovered do not move meanwhile, and may be abandoned. Only a full
   * collection of a {@linkplain Capability#COMPLETE complete} collector unloads classes.
   */
  Trace newTrace();

  /**
   * Replaces each root, strong or weak, by its object's new address, exactly once. This is for a
   * collector that moves objects after its trace has finished.
   */
  void updateRoots(IntUnaryOperator forwarding);

  /** Adds to the objects found alive. Count each once, and only those in the part collected. */
  void countSurvivors(long objects, long words);

  /** Adds to the words moved, and to the part of them that went to an older generation. */
  void countCopied(long words, long promotedWords);

  /**
   * Adds to the words that stay young, having now survived {@code age} collections, from 1 to 255.
   */
  void countAged(int age, long words);

  /**
   * Reports the tenuring threshold for the next young collection, and the size of the young
   * survivors that it aims at.
   */
  void reportTenuringThreshold(int threshold, long desiredSurvivorWords);

  /** Reports that the collection did not simply complete. */
  void reportOutcome(CollectionOutcome outcome);

  /** Ends the collection. The spaces must be walkable and every reference up to date. */
  @Override
  void close();
}
