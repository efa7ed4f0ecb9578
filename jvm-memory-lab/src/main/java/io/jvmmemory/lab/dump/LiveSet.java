package io.jvmmemory.lab.dump;

import java.util.List;

/**
 * The instances and arrays of a dump that its roots and classes reach.
 *
 * @param objects how many there are
 * @param bytes their size in the model
 * @param classes the same by class, most bytes first
 * @param checksum a digest of their ids and of their values in the heap, the same on every
 *     collector
 */
public record LiveSet(long objects, long bytes, List<LiveClass> classes, long checksum) {
  /** Copies the list. */
  public LiveSet {
    classes = List.copyOf(classes);
  }

  /**
   * The live objects of one class. Classes of different loaders may have the same name.
   *
   * @param name such as {@code java.util.HashMap$Node[]}
   * @param objects how many there are
   * @param bytes their size in the model
   */
  public record LiveClass(String name, long objects, long bytes) {}
}
