package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;

/**
 * Both write barriers: one shades the reference that a store overwrites (Yuasa, 1990), and one
 * remembers the reference that it creates. Young objects need neither, since a marking has scanned
 * them at its start and every evacuation takes them all.
 */
record Barrier(Regions regions, MarkingCycle marking, RememberedSets remembered)
    implements WriteBarrier {
  @Override
  public void beforeStore(int holder, int slot, int oldValue, int newValue) {
    if (!regions.at(holder).isYoung()) {
      beforeTenuredStore(slot, oldValue, newValue);
    }
  }

  @Override
  public void beforeCopy(Memory memory, int holder, int slot, int source, int count) {
    if (!regions.at(holder).isYoung()) {
      for (int i = 0; i < count; i++) {
        beforeTenuredStore(slot + i, memory.load(slot + i), memory.load(source + i));
      }
    }
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }

  private void beforeTenuredStore(int slot, int oldValue, int newValue) {
    marking.shade(oldValue);
    if (remembered.needs(slot, newValue)) {
      remembered.record(slot);
    }
  }
}
