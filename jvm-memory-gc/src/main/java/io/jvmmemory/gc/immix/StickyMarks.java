package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.gc.parts.CardTable;
import io.jvmmemory.gc.parts.MarkBitmap;

/**
 * The generations of {@link StickyImmix}: an object is old if it is marked. This is their write
 * barrier, and remembers each slot of an old object that comes to refer to a young one.
 */
final class StickyMarks implements WriteBarrier, Inspection.RememberedSet {
  private final Memory memory;
  private final MarkBitmap marks;
  private final CardTable cards;

  StickyMarks(CollectorContext context, MarkBitmap marks) {
    this.marks = marks;
    memory = context.memory();
    cards = new CardTable(context, memory.end());
  }

  @Override
  public void beforeStore(int holder, int slot, int oldValue, int newValue) {
    if (mustRemember(holder, newValue)) {
      cards.record(slot);
    }
  }

  @Override
  public void beforeCopy(Memory memory, int holder, int slot, int source, int count) {
    if (marks.isMarked(holder)) {
      WriteBarrier.super.beforeCopy(memory, holder, slot, source, count);
    }
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }

  @Override
  public boolean mustRemember(int holder, int target) {
    return marks.isMarked(holder) && target != 0 && !marks.isMarked(target);
  }

  @Override
  public void forEachEntry(Space.RangeVisitor visitor) {
    cards.forEachSlot(slot -> visitor.visit(slot, slot + 1));
  }

  /** Takes the remembered slots as roots, and forgets them, since every survivor will be old. */
  void traceRemembered(Tracer tracer) {
    cards.forEachSlot(
        slot -> {
          if (memory.load(slot) != 0) {
            tracer.trace(memory.load(slot));
          }
        });
    forget();
  }

  void forget() {
    cards.clear();
  }
}
