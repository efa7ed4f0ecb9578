package com.example.gc;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.heap.SpaceUsage;
import java.util.function.IntPredicate;

/** The whole heap as objects and gaps, with a table of the gaps that can be allocated. */
final class NextFitSpace implements Space {
  private final CollectorContext context;
  private final Memory memory;
  private int[] holes; // The start and the end of each
  private int holesLength;
  private int cursor;
  private int usedWords;
  private int freeWords;

  NextFitSpace(CollectorContext context) {
    this.context = context;
    memory = context.memory();
    holes = context.newIntTable(2);
    addHole(memory.start(), memory.end());
  }

  int freeWords() {
    return freeWords;
  }

  long claim(int minWords, int maxWords) {
    for (int tried = 0; tried < holesLength; tried += 2, cursor = (cursor + 2) % holesLength) {
      int start = holes[cursor];
      int words = Math.min(maxWords, holes[cursor + 1] - start);
      if (words >= minWords) {
        holes[cursor] += words;
        memory.makeGap(holes[cursor], holes[cursor + 1]);
        usedWords += words;
        freeWords -= words;
        return Extent.of(start, start + words);
      }
    }
    return Extent.NONE;
  }

  void sweep(IntPredicate isLive) {
    holesLength = cursor = usedWords = freeWords = 0;
    int liveEnd = memory.start();
    for (int at = memory.start(); at < memory.end(); at = memory.next(at)) {
      if (!memory.isGap(at) && isLive.test(at)) {
        addHole(liveEnd, at);
        usedWords += memory.sizeOf(at);
        liveEnd = memory.next(at);
      }
    }
    addHole(liveEnd, memory.end());
  }

  private void addHole(int start, int end) {
    memory.makeGap(start, end);
    if (end - start >= Memory.MIN_OBJECT_WORDS) {
      if (holesLength == holes.length) {
        holes = context.resize(holes, 2 * holesLength);
      }
      holes[holesLength++] = start;
      holes[holesLength++] = end;
      freeWords += end - start;
    }
  }

  @Override
  public void release(int start, int end) {
    usedWords -= end - start; // Neither used nor free until the next sweep
  }

  @Override
  public boolean contains(int address) {
    return address >= memory.start() && address < memory.end();
  }

  @Override
  public void forEachRange(RangeVisitor visitor) {
    visitor.visit(memory.start(), memory.end());
  }

  @Override
  public SpaceUsage usage() {
    int largestWords = 0;
    for (int i = 0; i < holesLength; i += 2) {
      largestWords = Math.max(largestWords, holes[i + 1] - holes[i]);
    }
    long capacity = Memory.bytes(memory.end() - memory.start());
    return new SpaceUsage(
        context.geometry().spaces().get(0).name(),
        /* usedBytes= */ Memory.bytes(usedWords),
        /* freeBytes= */ Memory.bytes(freeWords),
        /* largestFreeBytes= */ Memory.bytes(largestWords),
        /* committedBytes= */ capacity,
        /* maxBytes= */ capacity);
  }
}
