package io.jvmmemory.impl.tracing;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** A growable list of addresses, which is also a stack. */
public final class Addresses {
  private int[] addresses = {};
  private int size;

  public void add(int address) {
    if (size == addresses.length) {
      addresses = Arrays.copyOf(addresses, Math.max(16, 2 * size));
    }
    addresses[size++] = address;
  }

  public int removeLast() {
    return addresses[--size];
  }

  public boolean isEmpty() {
    return size == 0;
  }

  void forEach(IntConsumer action) {
    for (int i = 0; i < size; i++) {
      action.accept(addresses[i]);
    }
  }
}
