package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;

/**
 * How the words from {@code start} to {@code end} are cut into blocks and lines. The last block may
 * be short.
 */
record Grid(int start, int end, int blockShift, int lineShift) {
  private static final int MIN_BLOCK_BYTES = 256;
  private static final int MAX_BLOCK_BYTES = 1 << 20;
  private static final int MIN_LINE_BYTES = Memory.MIN_OBJECT_WORDS * Memory.WORD_BYTES;

  /** Blocks shrink to give a small heap this many. */
  private static final int WANTED_BLOCKS = 64;

  static void validate(Options options, HeapGeometry geometry, String collector) {
    Geometries.requireOneGeneration(geometry, Generation.Form.SINGLE, collector);
    long block = blockBytes(options, geometry);
    requirePowerOfTwo(Immix.BLOCK_SIZE, block, MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);
    requirePowerOfTwo(
        Immix.LINE_SIZE,
        lineBytes(options, block),
        MIN_LINE_BYTES,
        Math.min(block / 4, SpaceSize.ALIGNMENT));
  }

  static Grid of(CollectorContext context) {
    Memory memory = context.memory();
    long block = blockBytes(context.options(), context.geometry());
    return new Grid(
        memory.start(), memory.end(), shiftOf(block), shiftOf(lineBytes(context.options(), block)));
  }

  int words() {
    return end - start;
  }

  int blockWords() {
    return 1 << blockShift;
  }

  int lineWords() {
    return 1 << lineShift;
  }

  boolean isLarge(int words) {
    return words > blockWords() / 4;
  }

  int blockCount() {
    return blockOf(end - 1) + 1;
  }

  int blockOf(int address) {
    return (address - start) >>> blockShift;
  }

  int startOf(int block) {
    return start + (block << blockShift);
  }

  int endOf(int block) {
    return startOf(block) + wordsOf(block);
  }

  int wordsOf(int block) {
    return Math.min(blockWords(), end - startOf(block));
  }

  /** Rounds an address or a size down to whole lines. The heap starts and ends on a line. */
  int floorToLine(int words) {
    return words & -lineWords();
  }

  int ceilToLine(int words) {
    return floorToLine(words + lineWords() - 1);
  }

  private static long blockBytes(Options options, HeapGeometry geometry) {
    long given = options.get(Immix.BLOCK_SIZE);
    long fitting =
        Math.max(MIN_BLOCK_BYTES, Long.highestOneBit(geometry.reservedBytes() / WANTED_BLOCKS));
    return options.isSet(Immix.BLOCK_SIZE) ? given : Math.min(given, fitting);
  }

  private static long lineBytes(Options options, long blockBytes) {
    long given = options.get(Immix.LINE_SIZE);
    return options.isSet(Immix.LINE_SIZE) ? given : Math.min(given, blockBytes / 8);
  }

  private static void requirePowerOfTwo(Option<Long> option, long bytes, long min, long max) {
    if (Long.bitCount(bytes) != 1 || bytes < min || bytes > max) {
      throw new ConfigurationException(
          option.name() + " (" + bytes + ") must be a power of two from " + min + " to " + max);
    }
  }

  private static int shiftOf(long bytes) {
    return Long.numberOfTrailingZeros(bytes / Memory.WORD_BYTES);
  }
}
