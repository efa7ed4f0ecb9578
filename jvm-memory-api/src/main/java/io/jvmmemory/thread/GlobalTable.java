package io.jvmmemory.thread;

/**
 * Global handles that are numbers, for a host that keeps them by the million: an entry costs four
 * bytes and no host object. Only the thread that opened a table uses it, wherever it may use raw
 * references, and closing that thread closes the table.
 *
 * <p>A removed entry's number goes to a later one, so all numbers are less than the most entries
 * that the table has had at once, and can index the host's own arrays. A number that has no entry
 * is refused with {@link io.jvmmemory.error.ReleasedHandleException}.
 *
 * <p>Only the runtime implements this interface.
 */
public interface GlobalTable extends AutoCloseable {
  /** Adds an entry for a raw reference that is not null, and returns its number. */
  int add(long object);

  /** Returns a raw reference to an entry's object, or {@link RawAccess#NULL} if it is cleared. */
  long get(int number);

  /** Returns whether this table is weak and the entry's object has been collected. */
  boolean isCleared(int number);

  /** Removes an entry. */
  void remove(int number);

  /** Removes every entry, for good. This is a safepoint. Closing twice does nothing. */
  @Override
  void close();
}
