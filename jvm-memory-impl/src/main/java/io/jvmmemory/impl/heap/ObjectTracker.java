package io.jvmmemory.impl.heap;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.heap.ObjectRecord;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.impl.sync.Safepoints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows objects for their listeners. Each has a weak root, which every collector already keeps up
 * to date.
 */
final class ObjectTracker {
  private record Subscription(ObjectListener listener, long firstId) {}

  private final Safepoints safepoints;
  private final RootTable table;
  private final List<Subscription> subscriptions = new ArrayList<>();

  /** By index in the table: each object as it was last reported. */
  private final ArrayList<@Nullable ObjectRecord> records = new ArrayList<>(0);

  private final BitSet changed = new BitSet(0);
  private long nextId;

  ObjectTracker(Safepoints safepoints, Roots roots) {
    this.safepoints = safepoints;
    table = roots.newWeakTable();
    table.onChanged(changed::set);
  }

  boolean isActive() {
    return !subscriptions.isEmpty();
  }

  /** The world is stopped. */
  void add(ObjectListener listener) {
    subscriptions.add(new Subscription(listener, nextId));
  }

  /** The world is stopped. */
  void remove(ObjectListener listener) {
    subscriptions.removeIf(subscription -> subscription.listener().equals(listener));
    if (!isActive()) {
      forgetObjects();
    }
  }

  void forgetObjects() {
    table.clear();
    records.clear();
    records.trimToSize();
  }

  synchronized void allocated(int object, RuntimeClass type, int words) {
    safepoints.checkUsable();
    ObjectRecord record =
        new ObjectRecord(
            nextId++, type, (long) words * Memory.WORD_BYTES, Primitives.at(object, 0));
    int index = table.add(object);
    if (index == records.size()) {
      records.add(record);
    } else {
      records.set(index, record);
    }
    tell(record, listener -> listener.allocated(record));
  }

  /** Reports what the collection that is ending has done. */
  void collectionFinished() {
    for (int index = changed.nextSetBit(0); index >= 0; index = changed.nextSetBit(index + 1)) {
      ObjectRecord last = requireNonNull(records.get(index));
      long address = Primitives.at(table.get(index), 0);
      if (address == 0) {
        table.remove(index);
        records.set(index, null);
        tell(last, listener -> listener.died(last));
      } else if (address != last.address()) {
        ObjectRecord now = new ObjectRecord(last.id(), last.type(), last.sizeBytes(), address);
        records.set(index, now);
        tell(now, listener -> listener.moved(now, last.address()));
      }
    }
    changed.clear();
  }

  private void tell(ObjectRecord object, Consumer<ObjectListener> news) {
    safepoints.barred(
        () -> {
          for (Subscription subscription : subscriptions) {
            if (object.id() >= subscription.firstId()) {
              news.accept(subscription.listener());
            }
          }
        });
  }
}
