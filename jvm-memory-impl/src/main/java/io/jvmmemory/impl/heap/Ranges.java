package io.jvmmemory.impl.heap;

import static io.jvmmemory.impl.heap.Primitives.shiftOf;
import static io.jvmmemory.impl.heap.Primitives.wordOf;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Copies and fills ranges of {@link Primitives}, for one thread. */
public final class Ranges {
  private static final int SEED_WORDS = 32;
  private static final int CACHED_WORDS = 2048;
  private static final int STAGED_FROM_WORDS = 32;
  private static final int STAGE_WORDS = 1024;

  private final Primitives primitives;

  /** Views of one buffer, from each of its first four bytes on. The first use makes them. */
  private List<IntBuffer> stages = List.of();

  public Ranges(Primitives primitives) {
    this.primitives = primitives;
  }

  /** Copies {@code count} bytes. The ranges may overlap. */
  public void copy(long from, long to, long count) {
    // The ends that share a word with their neighbours are read first and written last.
    int head = (int) Math.min(count, -to & 3);
    int tail = (int) (count - head) & 3;
    int headBytes = loadBytes(from, head);
    int tailBytes = loadBytes(from + count - tail, tail);
    copyWords(from + head, wordOf(to + head), wordOf(count - head));
    primitives.storeBytes(to, head, headBytes);
    primitives.storeBytes(to + count - tail, tail, tailBytes);
  }

  /** Repeats the value at {@code address} until there are {@code count}. */
  public void fill(long address, ValueType type, int count) {
    long value = primitives.load(address, type);
    long bytes = (long) count * type.bytes();
    int pattern =
        switch (type.bytes()) {
          case Byte.BYTES -> ((int) value & 0xFF) * 0x01010101;
          case Short.BYTES -> ((int) value & 0xFFFF) * 0x00010001;
          default -> (int) value;
        };
    if (type.bytes() == Long.BYTES && pattern != (int) (value >>> Integer.SIZE)) {
      fillPairs(wordOf(address), wordOf(bytes));
      return;
    }
    int head = (int) Math.min(bytes, -address & 3);
    int tail = (int) (bytes - head) & 3;
    primitives.storeBytes(address, head, pattern);
    int first = wordOf(address + head);
    Arrays.fill(primitives.words(), first, first + wordOf(bytes - head), pattern);
    primitives.storeBytes(address + bytes - tail, tail, pattern);
  }

  /** Repeats two words, by copies that grow until their source would leave the cache. */
  private void fillPairs(int first, int count) {
    int[] words = primitives.words();
    int done = Math.min(count, SEED_WORDS);
    int low = words[first];
    int high = words[first + 1];
    for (int word = first; word < first + done; word += 2) {
      words[word] = low;
      words[word + 1] = high;
    }
    while (done < count) {
      int piece = Math.min(Math.min(done, CACHED_WORDS), count - done);
      System.arraycopy(words, first, words, first + done, piece);
      done += piece;
    }
  }

  private void copyWords(long from, int to, int count) {
    int[] words = primitives.words();
    int source = wordOf(from);
    int shift = shiftOf(from);
    if (shift == 0) {
      System.arraycopy(words, source, words, to, count);
    } else if (count >= STAGED_FROM_WORDS) {
      copyStaged(source, shift / Byte.SIZE, to, count);
    } else if (to <= source) {
      for (int i = 0; i < count; i++) {
        words[to + i] = words[source + i] >>> shift | words[source + i + 1] << -shift;
      }
    } else {
      for (int i = count - 1; i >= 0; i--) {
        words[to + i] = words[source + i] >>> shift | words[source + i + 1] << -shift;
      }
    }
  }

  /** Copies by way of bytes, since the host's compiler does not vectorize the shifting loops. */
  private void copyStaged(int source, int skew, int to, int count) {
    if (stages.isEmpty()) {
      ByteBuffer bytes = ByteBuffer.allocate((STAGE_WORDS + 1) * Memory.WORD_BYTES);
      stages =
          IntStream.range(0, Memory.WORD_BYTES)
              .mapToObj(
                  offset ->
                      bytes.position(offset).slice().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer())
              .toList();
    }
    int[] words = primitives.words();
    for (int left = count; left > 0; left -= STAGE_WORDS) {
      int piece = Math.min(left, STAGE_WORDS);
      int offset = to <= source ? count - left : left - piece;
      stages.get(0).put(0, words, source + offset, piece + 1);
      stages.get(skew).get(0, words, to + offset, piece);
    }
  }

  /**
   * Loads up to three bytes, reading each word once so that a char cannot tear. Higher bits are
   * undefined.
   */
  private int loadBytes(long address, int count) {
    if (count == 0) {
      return 0;
    }
    int[] words = primitives.words();
    int first = wordOf(address);
    int bytes = words[first] >>> shiftOf(address);
    return wordOf(address + count - 1) == first
        ? bytes
        : bytes | words[first + 1] << -shiftOf(address);
  }
}
