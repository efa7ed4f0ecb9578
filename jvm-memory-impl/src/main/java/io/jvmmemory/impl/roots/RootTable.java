package io.jvmmemory.impl.roots;

import io.jvmmemory.heap.Root;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Numbered references that live until they are removed. Any thread that is inside the model may use
 * it.
 *
 * <p>Each block of entries knows its highest address. Young objects lie above old ones, so a young
 * collection skips the blocks that refer only to old objects.
 */
public final class RootTable {
  private static final int BLOCK_SHIFT = 6;
  private static final int NO_ENTRY = -1;

  /** An object, 0 if cleared, or in a free entry the {@link #link} to the next free one. */
  private volatile int[] entries = new int[0];

  private int[] highestInBlock = new int[0];
  private @Nullable IntConsumer onChanged;
  private int size;
  private int firstFree = NO_ENTRY;

  /**
   * Has {@code action} called, in the pause, with the index of each entry that an update makes 0.
   */
  public void onCleared(IntConsumer action) {
    onChanged =
        index -> {
          if (entries[index] == 0) {
            action.accept(index);
          }
        };
  }

  /** As {@link #onCleared}, and in its place, but for every entry that an update changes. */
  public void onChanged(IntConsumer action) {
    onChanged = action;
  }

  /** Adds an entry and returns its index. */
  public synchronized int add(int object) {
    return addAlone(object);
  }

  /** As {@link #add}, for a table that only the caller changes. */
  public int addAlone(int object) {
    int index = firstFree;
    if (index != NO_ENTRY) {
      firstFree = link(entries[index]);
    } else {
      index = size;
      if (index == entries.length) {
        entries = Arrays.copyOf(entries, Math.max(4, index + index / 2));
        highestInBlock = Arrays.copyOf(highestInBlock, (entries.length >> BLOCK_SHIFT) + 1);
      }
      size++;
    }
    entries[index] = object;
    highestInBlock[index >> BLOCK_SHIFT] = Math.max(highestInBlock[index >> BLOCK_SHIFT], object);
    return index;
  }

  /** Returns whether an entry has this index. Nobody else may be changing the table. */
  public boolean has(int index) {
    return index >= 0 && index < size && entries[index] >= 0;
  }

  public int get(int index) {
    return entries[index];
  }

  public synchronized void remove(int index) {
    removeAlone(index);
  }

  /** As {@link #remove}, for a table that only the caller changes. */
  public void removeAlone(int index) {
    entries[index] = link(firstFree);
    firstFree = index;
  }

  /** Removes every entry. */
  public synchronized void clear() {
    entries = new int[0];
    highestInBlock = new int[0];
    size = 0;
    firstFree = NO_ENTRY;
  }

  /** Replaces each object at or above {@code lowest} by its new value. The world is stopped. */
  public void update(int lowest, IntUnaryOperator newValue) {
    int[] objects = entries;
    int threshold = Math.max(1, lowest);
    for (int block = 0; block < highestInBlock.length; block++) {
      if (highestInBlock[block] >= threshold) {
        int highest = 0;
        int end = Math.min(size, (block + 1) << BLOCK_SHIFT);
        for (int index = block << BLOCK_SHIFT; index < end; index++) {
          int object = objects[index];
          if (object >= threshold) {
            objects[index] = newValue.applyAsInt(object);
            if (onChanged != null && objects[index] != object) {
              onChanged.accept(index);
            }
          }
          highest = Math.max(highest, objects[index]);
        }
        highestInBlock[block] = highest;
      }
    }
  }

  /** Visits each object. The world is stopped. */
  public void forEach(IntConsumer visitor) {
    update(
        0,
        object -> {
          visitor.accept(object);
          return object;
        });
  }

  /** Returns this table as roots of one kind, each described from its object. */
  public RootSource asRoots(Root.Kind kind, IntFunction<String> description) {
    return new RootSource() {
      @Override
      public void update(int lowest, IntUnaryOperator newValue) {
        RootTable.this.update(lowest, newValue);
      }

      @Override
      public void describe(Sink sink) {
        forEach(object -> sink.accept(kind, () -> description.apply(object), object));
      }
    };
  }

  /** Turns an index, or {@link #NO_ENTRY}, into a negative number and back. */
  private static int link(int value) {
    return -2 - value;
  }
}
