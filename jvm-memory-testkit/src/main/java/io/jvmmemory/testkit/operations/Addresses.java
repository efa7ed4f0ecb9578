package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.Handle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the model's objects are in the heap, as far as has been seen since the last collection. */
final class Addresses {
  static final long UNKNOWN = -1;

  // By the object's id.
  private long[] addresses = new long[64];
  private int[] epochs = new int[64];
  private int epoch = 1;

  /** Makes every address unknown. */
  void forgetAll() {
    epoch++;
  }

  long of(ModelObject object) {
    return seenIn(epoch, object);
  }

  /** Returns the address that was last forgotten, unless a new one is known. */
  long formerlyOf(ModelObject object) {
    return seenIn(epoch - 1, object);
  }

  void put(ModelObject object, long address) {
    int id = object.id();
    if (id >= addresses.length) {
      addresses = Arrays.copyOf(addresses, 2 * id);
      epochs = Arrays.copyOf(epochs, 2 * id);
    }
    addresses[id] = address;
    epochs[id] = epoch;
  }

  /** Checks that {@code actual} refers to {@code expected}, and learns its address if need be. */
  void expect(@Nullable ModelObject expected, @Nullable Handle actual) {
    if (expected != null && actual != null && of(expected) == UNKNOWN) {
      put(expected, actual.address());
    } else if ((expected == null || actual == null)
        ? (expected != null || actual != null)
        : of(expected) != actual.address()) {
      throw Mutator.disagreement("expected " + expected + ", but got " + actual);
    }
  }

  private long seenIn(int wanted, ModelObject object) {
    int id = object.id();
    return id < epochs.length && epochs[id] == wanted ? addresses[id] : UNKNOWN;
  }
}
