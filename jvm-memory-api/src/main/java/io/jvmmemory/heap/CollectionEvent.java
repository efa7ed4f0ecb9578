package io.jvmmemory.heap;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;

/**
 * One finished collection.
 *
 * @param id its number in this runtime, from 0
 * @param kind how much of the heap it covered
 * @param cause why it ran
 * @param outcome how it ended
 * @param uptime the real time from the runtime's start to its own
 * @param pause the real time it took
 * @param survivors the objects that it found alive in the part that it covered
 * @param survivorBytes their size
 * @param copiedBytes the bytes that it moved
 * @param promotedBytes the part of those that a young collection moved to an older generation
 * @param bytesByAge the survivors that stay young, indexed by the number of collections that they
 *     have now survived; it ends at the highest age
 * @param tenuringThreshold the threshold for the next young collection, if this one set it
 * @param desiredSurvivorBytes the size of the young survivors that this threshold aims at, or 0
 * @param before the spaces at its start
 * @param after the same spaces at its end
 */
public record CollectionEvent(
    long id,
    CollectionKind kind,
    CollectionCause cause,
    CollectionOutcome outcome,
    Duration uptime,
    Duration pause,
    long survivors,
    long survivorBytes,
    long copiedBytes,
    long promotedBytes,
    List<Long> bytesByAge,
    OptionalInt tenuringThreshold,
    long desiredSurvivorBytes,
    List<SpaceUsage> before,
    List<SpaceUsage> after) {
  /** Copies the lists. */
  public CollectionEvent {
    bytesByAge = List.copyOf(bytesByAge);
    before = List.copyOf(before);
    after = List.copyOf(after);
  }

  /** Returns the size of the objects in all spaces at the start. */
  public long usedBytesBefore() {
    return used(before);
  }

  /** Returns the size of the objects in all spaces at the end, dead ones that it left included. */
  public long usedBytesAfter() {
    return used(after);
  }

  /** Returns the size of the objects that the collection reclaimed. */
  public long freedBytes() {
    return usedBytesBefore() - usedBytesAfter();
  }

  /**
   * Returns one line: the cause, the survivors, and the used bytes of each space before and after.
   */
  @Override
  public String toString() {
    StringJoiner spaces = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < before.size(); i++) {
      spaces.add(
          before.get(i).name() + " " + before.get(i).usedBytes() + "->" + after.get(i).usedBytes());
    }
    String failure = outcome == CollectionOutcome.COMPLETED ? "" : ", " + outcome;
    return "GC("
        + id
        + ") "
        + kind
        + " ("
        + cause
        + failure
        + "): "
        + survivors
        + " survivors, "
        + freedBytes()
        + " bytes freed "
        + spaces;
  }

  private static long used(List<SpaceUsage> spaces) {
    return spaces.stream().mapToLong(SpaceUsage::usedBytes).sum();
  }
}
