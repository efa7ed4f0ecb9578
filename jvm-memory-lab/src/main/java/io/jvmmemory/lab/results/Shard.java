package io.jvmmemory.lab.results;

/**
 * One of the parts into which a sweep is divided.
 *
 * @param index which part, from 1
 * @param count how many there are
 */
public record Shard(int index, int count) {
  /** The sweep undivided. */
  public static final Shard WHOLE = new Shard(1, 1);

  /** Refuses an index outside 1 to the count, and more shards than a plan may have cells. */
  public Shard {
    if (index < 1 || index > count || count > Plan.MAX_CELLS) {
      throw new IllegalArgumentException(
          "a shard is I/N with I from 1 to N and N at most "
              + Plan.MAX_CELLS
              + ", not "
              + index
              + "/"
              + count);
    }
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
