package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;

/** What one worker of an evacuation has yet to scan, apart from the copies in its buffers. */
final class ScanLists {
  private static final int PAIR = 2;

  /** The starts and ends of ranges of objects. */
  final AddressStack ranges;

  /** Pairs of a card's window and its slots. */
  final AddressStack cards;

  final Slices slices;
  private final Memory memory;

  ScanLists(CollectorContext context) {
    memory = context.memory();
    ranges = new AddressStack(context);
    cards = new AddressStack(context);
    slices = new Slices(context);
  }

  boolean hasSurplus() {
    return ranges.size() > PAIR || cards.size() > PAIR || slices.hasSurplus() || hasOneLongRange();
  }

  void shareWith(ScanLists other) {
    if (hasOneLongRange()) {
      splitOnlyRange();
    }
    ranges.shareWith(other.ranges, PAIR);
    cards.shareWith(other.cards, PAIR);
    slices.shareWith(other.slices);
  }

  void release() {
    ranges.release();
    cards.release();
    slices.release();
  }

  private boolean hasOneLongRange() {
    return ranges.size() == PAIR && memory.next(ranges.get(0)) < ranges.get(1);
  }

  private void splitOnlyRange() {
    int end = ranges.pop();
    int start = ranges.get(0);
    int cut = memory.next(start);
    for (int next = memory.next(cut); next - start <= end - next; next = memory.next(cut)) {
      cut = next;
    }
    ranges.push(cut);
    ranges.push(cut);
    ranges.push(end);
  }
}
