package io.jvmmemory.impl.strings;

import com.google.common.hash.Hashing;
import com.google.common.math.IntMath;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.metadata.StringTableStatistics;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;

/**
 * A weak set of strings: chains of entries in a weak root table, with the hash of each. The text is
 * only in the heap. As in HotSpot, the buckets double when they average more than two entries, and
 * SipHash replaces {@link String#hashCode} once a chain grows suspiciously long.
 *
 * <p>The monitor is never held across a safepoint, so a pause finds the table whole.
 */
final class StringTable {
  private static final int MAX_AVERAGE_CHAIN = 2;
  private static final int SUSPICIOUS_CHAIN = 100;

  /** Links are an entry's index plus one, so that new buckets are empty. */
  private static final int END = 0;

  private final RootTable strings;
  private final int initialBuckets;
  private final LongConsumer onDeath;

  /** Empty until the first entry, since most runtimes intern nothing. */
  private int[] buckets = {};

  // By the index of the entry.
  private int[] next = {};
  private int[] hashes = {};
  private int[] words = {};

  private int size;
  private long literalWords;
  private boolean usesSipHash;

  /** Tells {@code onDeath} the bytes of each string that a collection finds dead. */
  StringTable(RootTable strings, int bucketCount, LongConsumer onDeath) {
    this.onDeath = onDeath;
    this.strings = strings;
    initialBuckets = IntMath.ceilingPowerOfTwo(bucketCount);
    strings.onCleared(this::remove);
  }

  /** Returns the interned string with this text, or 0. */
  synchronized int find(String text, StringLayout layout) {
    if (size == 0) {
      return 0;
    }
    int hash = hash(text);
    int passed = 0;
    for (int link = buckets[bucketOf(hash)]; link != END; link = next[link - 1]) {
      if (hashes[link - 1] == hash && layout.hasText(strings.get(link - 1), text)) {
        return strings.get(link - 1);
      }
      passed++;
    }
    if (passed >= SUSPICIOUS_CHAIN && !usesSipHash) {
      usesSipHash = true;
      relink(buckets.length, entry -> hash(layout.read(strings.get(entry))));
    }
    return 0;
  }

  /** Returns the interned string with this text, which {@code string} becomes if there is none. */
  synchronized int findOrAdd(String text, int string, StringLayout layout) {
    int found = find(text, layout);
    if (found != 0) {
      return found;
    }
    if (size >= (long) buckets.length * MAX_AVERAGE_CHAIN) {
      relink(Math.max(initialBuckets, 2 * buckets.length), entry -> hashes[entry]);
    }
    int entry = strings.add(string);
    if (entry == next.length) {
      int capacity = entry + entry / 2 + 16;
      next = Arrays.copyOf(next, capacity);
      hashes = Arrays.copyOf(hashes, capacity);
      words = Arrays.copyOf(words, capacity);
    }
    words[entry] = layout.words(string);
    literalWords += words[entry];
    size++;
    link(entry, hash(text));
    return string;
  }

  synchronized StringTableStatistics statistics() {
    int longest = 0;
    double squares = 0;
    for (int first : buckets) {
      int length = 0;
      for (int link = first; link != END; link = next[link - 1]) {
        length++;
      }
      longest = Math.max(longest, length);
      squares += (double) length * length;
    }
    int count = Math.max(initialBuckets, buckets.length);
    double mean = (double) size / count;
    return new StringTableStatistics(
        count, size, literalWords * Memory.WORD_BYTES, longest, squares / count - mean * mean);
  }

  /** Drops the entry of a dead string. The world is stopped. */
  private void remove(int entry) {
    int bucket = bucketOf(hashes[entry]);
    if (buckets[bucket] == entry + 1) {
      buckets[bucket] = next[entry];
    } else {
      int before = buckets[bucket] - 1;
      while (next[before] != entry + 1) {
        before = next[before] - 1;
      }
      next[before] = next[entry];
    }
    strings.remove(entry);
    literalWords -= words[entry];
    size--;
    onDeath.accept((long) words[entry] * Memory.WORD_BYTES);
  }

  private void relink(int bucketCount, IntUnaryOperator hashOfEntry) {
    int[] old = buckets;
    buckets = new int[bucketCount];
    for (int first : old) {
      for (int link = first; link != END; ) {
        int entry = link - 1;
        link = next[entry];
        link(entry, hashOfEntry.applyAsInt(entry));
      }
    }
  }

  private void link(int entry, int hash) {
    hashes[entry] = hash;
    next[entry] = buckets[bucketOf(hash)];
    buckets[bucketOf(hash)] = entry + 1;
  }

  private int bucketOf(int hash) {
    return hash & (buckets.length - 1);
  }

  private int hash(String text) {
    return usesSipHash ? Hashing.sipHash24().hashUnencodedChars(text).asInt() : text.hashCode();
  }
}
