package io.jvmmemory.gc.parts;

import static io.jvmmemory.collector.Memory.bytes;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Space;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.layout.SpaceSize;

/**
 * A space that is one range of addresses, and can grow and shrink at its end.
 *
 * <pre>
 * start              top          limit           reservedEnd
 *   | objects and gaps |    free    |  uncommitted  |
 * </pre>
 */
public abstract sealed class ContiguousSpace implements Space, Allocator
    permits BumpSpace, FreeListSpace {
  /** Every capacity is a multiple of this many words. */
  public static final int ALIGNMENT_WORDS = SpaceSize.ALIGNMENT / Memory.WORD_BYTES;

  final Memory memory;
  private final SpaceSize size;
  private int start;
  private int top;
  private int limit;
  private int gapWords;

  ContiguousSpace(Memory memory, SpaceSize size, int start) {
    this.memory = memory;
    this.size = size;
    place(start, initialWords());
  }

  /** Returns the first address. */
  public final int start() {
    return start;
  }

  /** Returns the address from which on everything is free. */
  public final int top() {
    return top;
  }

  /** Returns the end of the committed part. */
  public final int limit() {
    return limit;
  }

  /** Returns the address that the space can grow to, which is where the next one may start. */
  public final int reservedEnd() {
    return start + maxWords();
  }

  /** Returns the committed size. */
  public final int capacityWords() {
    return limit - start;
  }

  /** Returns the capacity that the layout starts the space with. */
  public final int initialWords() {
    return (int) (size.initialBytes() / Memory.WORD_BYTES);
  }

  /** Returns the largest capacity that the layout allows. */
  public final int maxWords() {
    return (int) (size.maxBytes() / Memory.WORD_BYTES);
  }

  /** Returns the committed words that can be allocated. */
  public abstract int freeWords();

  /** Returns the size of the largest object that can be allocated. */
  public abstract int largestFreeWords();

  /** Returns the committed words that cannot be allocated: objects, and gaps that are wasted. */
  public int occupiedWords() {
    return capacityWords() - freeWords();
  }

  /** Returns whether the whole space is free. */
  public final boolean isEmpty() {
    return top == start;
  }

  /**
   * Grants room for the object and for as much of the buffer it asks for as adjoins it, if it can.
   */
  public final boolean allocate(AllocationRequest request) {
    return grant(request, request.bufferWords(capacityWords()));
  }

  /** Grants room for the object alone, if it can. */
  public final boolean allocateUnbuffered(AllocationRequest request) {
    return grant(request, 0);
  }

  /**
   * Sets the capacity as near to {@code words} as the alignment, the contents and the maximum
   * allow.
   */
  public final void resize(long words) {
    long wanted = Math.min(Math.max(words, top - start), maxWords());
    limit = start + (int) ((wanted + ALIGNMENT_WORDS - 1) & -ALIGNMENT_WORDS);
  }

  /** Grows, as far as it may, until half is free once the pause's request has been served. */
  public final void growAfter(Pause pause) {
    long needed = (long) (top - start) + pause.request().map(AllocationRequest::words).orElse(0);
    resize(Math.max(capacityWords(), 2 * needed));
  }

  @Override
  public final SpaceUsage usage() {
    return new SpaceUsage(
        size.name(),
        bytes(top - start - gapWords),
        bytes(freeWords()),
        bytes(largestFreeWords()),
        bytes(capacityWords()),
        size.maxBytes());
  }

  @Override
  public final boolean contains(int address) {
    return address >= start && address < limit;
  }

  @Override
  public void forEachRange(RangeVisitor visitor) {
    visitor.visit(start, top);
  }

  /** Claims from the free end. */
  final long bump(int minWords, int maxWords) {
    if (minWords > limit - top) {
      return Extent.NONE;
    }
    int claimed = top;
    top += Math.min(maxWords, limit - top);
    return Extent.of(claimed, top);
  }

  /** Turns a range below the top into a gap. */
  final void addGap(int from, int to) {
    memory.makeGap(from, to);
    gapWords += to - from;
  }

  /** Stops counting gaps that have been claimed, or are about to be made anew. */
  final void removeGaps(int words) {
    gapWords -= words;
  }

  /** Counts dead objects as gaps, for a sweep that makes them so by itself. */
  final void countGaps(int words) {
    gapWords += words;
  }

  final void forgetGaps() {
    gapWords = 0;
  }

  final void setTop(int address) {
    top = address;
  }

  final void place(int address, int words) {
    start = address;
    top = address;
    limit = address + words;
  }

  private boolean grant(AllocationRequest request, int bufferWords) {
    int words = request.words();
    long extent = claim(words, (int) Math.min((long) words + bufferWords, Integer.MAX_VALUE));
    if (extent == Extent.NONE) {
      return false;
    }
    request.grant(Extent.start(extent), Extent.end(extent));
    return true;
  }
}
