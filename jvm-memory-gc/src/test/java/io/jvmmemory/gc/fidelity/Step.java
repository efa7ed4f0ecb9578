package io.jvmmemory.gc.fidelity;

/**
 * One step of a workload, which has {@link #SLOTS} variables.
 *
 * @param count how many byte arrays to allocate
 * @param bytes the size of each, header included
 */
record Step(Kind kind, int slot, int count, int bytes) {
  static final int SLOTS = 64;
  static final int HEADER_BYTES = 16;

  enum Kind {
    /** Replaces what a slot holds with an array of new arrays. */
    KEEP,
    /** Allocates arrays that die at once. */
    WASTE,
    /** Clears a slot. */
    DROP,
    /** Calls {@code System.gc()}. */
    COLLECT
  }

  static Step parse(String line) {
    String[] words = line.split(" ", -1);
    return new Step(
        Kind.valueOf(words[0]),
        Integer.parseInt(words[1]),
        Integer.parseInt(words[2]),
        Integer.parseInt(words[3]));
  }

  long totalBytes() {
    return (long) count * bytes;
  }

  @Override
  public String toString() {
    return kind + " " + slot + " " + count + " " + bytes;
  }
}
