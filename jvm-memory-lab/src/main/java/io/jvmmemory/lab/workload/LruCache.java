package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;
import java.util.SplittableRandom;

/** See {@link Workloads#lruCache}. */
record LruCache(int capacity, int lookups, long seed) implements Workload {
  private static final int KEYS_PER_ENTRY = 4;
  private static final int VALUE_LENGTH = 24;

  @Override
  public String name() {
    return "lru-cache";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      int keys = KEYS_PER_ENTRY * capacity;
      Cache cache = new Cache(mutator, capacity, keys);
      SplittableRandom random = new SplittableRandom(seed);
      long checksum = 0;
      for (int time = 0; time < lookups; time++) {
        // Small keys are the popular ones.
        int key = random.nextInt(1 + random.nextInt(keys));
        checksum = Mutator.fold(checksum, cache.loadTime(key, time));
      }
      return checksum;
    }
  }

  /** A table indexed by key, and a ring of the same entries in order of use. */
  private static final class Cache {
    private static final int TABLE = 0;
    private static final int SENTINEL = 1;

    private final RawAccess raw;
    private final Frame frame;
    private final JvmClass entryClass;
    private final JvmClass valueClass;
    private final JvmField keyField;
    private final JvmField valueField;
    private final JvmField newer;
    private final JvmField older;
    private int room;

    Cache(Mutator mutator, int capacity, int keys) {
      raw = mutator.raw;
      frame = mutator.frame;
      room = capacity;
      valueClass = mutator.load("[I");
      entryClass =
          mutator.define(
              ClassDefinition.named("lab.CacheEntry")
                  .field("key", "I")
                  .field("value", "[I")
                  .field("newer", "Llab/CacheEntry;")
                  .field("older", "Llab/CacheEntry;"));
      keyField = entryClass.field("key");
      valueField = entryClass.field("value");
      newer = entryClass.field("newer");
      older = entryClass.field("older");
      frame.setReference(TABLE, raw.allocateArray(entryClass.arrayClass(), keys));
      long sentinel = raw.allocate(entryClass);
      link(sentinel, sentinel);
      frame.setReference(SENTINEL, sentinel);
    }

    /** Returns when the value of {@code key} was loaded, which on a miss is {@code now}. */
    int loadTime(int key, int now) {
      long entry = raw.getReference(frame.getReference(TABLE), key);
      if (entry == RawAccess.NULL) {
        makeRoom();
        entry = load(key, now);
      } else {
        unlink(entry);
      }
      long sentinel = frame.getReference(SENTINEL);
      link(raw.getReference(sentinel, older), entry);
      link(entry, sentinel);
      return raw.getInt(raw.getReference(entry, valueField), VALUE_LENGTH - 1);
    }

    private long load(int key, int now) {
      long value = raw.allocateArray(valueClass, VALUE_LENGTH);
      raw.setInt(value, VALUE_LENGTH - 1, now);
      frame.pushReference(value);
      long entry = raw.allocate(entryClass);
      raw.setInt(entry, keyField, key);
      raw.setReference(entry, valueField, frame.popReference());
      raw.setReference(frame.getReference(TABLE), key, entry);
      return entry;
    }

    private void makeRoom() {
      if (room > 0) {
        room--;
        return;
      }
      long oldest = raw.getReference(frame.getReference(SENTINEL), newer);
      unlink(oldest);
      raw.setReference(frame.getReference(TABLE), raw.getInt(oldest, keyField), RawAccess.NULL);
    }

    private void unlink(long entry) {
      link(raw.getReference(entry, older), raw.getReference(entry, newer));
    }

    private void link(long olderEntry, long newerEntry) {
      raw.setReference(olderEntry, newer, newerEntry);
      raw.setReference(newerEntry, older, olderEntry);
    }
  }
}
