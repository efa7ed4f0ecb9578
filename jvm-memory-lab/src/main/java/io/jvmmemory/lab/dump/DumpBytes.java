package io.jvmmemory.lab.dump;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * The bytes of a dump, decompressed and in memory. They are read only as far as they are asked for,
 * so a length that the file claims costs nothing until the file bears it out.
 */
final class DumpBytes implements Closeable {
  private static final int PAGE_SHIFT = 16;
  private static final int PAGE_BYTES = 1 << PAGE_SHIFT;
  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final Path file;
  private final PushbackInputStream source;
  private InputStream in;
  private boolean compressed;

  /** Stands for every page of zeros, of which large arrays are often made. */
  private final byte[] zeros = new byte[PAGE_BYTES];

  private byte[][] pages = new byte[16][];
  private long size;
  private boolean ended;

  DumpBytes(Path file) throws IOException {
    this.file = file;
    source =
        new PushbackInputStream(Files.newInputStream(file), GZIP_MAGIC.length) {
          // GZIPInputStream looks for another member only if this is positive, as a pipe's is not.
          @Override
          public int available() {
            return 1;
          }
        };
    in = source;
  }

  /** Returns whether the dump has at least {@code count} bytes, which can then be read. */
  boolean has(long count) {
    try {
      while (size < count && !ended) {
        readMore();
      }
    } catch (EOFException e) {
      throw error(size, "the compressed file is truncated");
    } catch (ZipException e) {
      throw error(size, "the compressed file is corrupt (" + e.getMessage() + ")");
    } catch (IOException e) {
      throw new DumpException(file, e);
    }
    return size >= count;
  }

  private void readMore() throws IOException {
    if (size == 0) {
      byte[] magic = source.readNBytes(GZIP_MAGIC.length);
      source.unread(magic);
      compressed = Arrays.equals(magic, GZIP_MAGIC);
      in = compressed ? new GZIPInputStream(source, PAGE_BYTES) : source;
    }
    int page = (int) (size >>> PAGE_SHIFT);
    int filled = (int) (size % PAGE_BYTES);
    if (filled == 0) {
      pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
      pages[page] = new byte[PAGE_BYTES];
    }
    int count = in.read(pages[page], filled, PAGE_BYTES - filled);
    ended = count < 0;
    size += Math.max(count, 0);
    if (filled + count == PAGE_BYTES && Arrays.equals(pages[page], zeros)) {
      pages[page] = zeros;
    }
  }

  /** Returns how many bytes have been read. */
  long size() {
    return size;
  }

  /** Returns the big-endian number in the 1 to 8 bytes at {@code offset}, with no sign extended. */
  long get(long offset, int bytes) {
    int within = (int) offset & (PAGE_BYTES - 1);
    if (within <= PAGE_BYTES - Long.BYTES) {
      long word = (long) LONG.get(pages[(int) (offset >>> PAGE_SHIFT)], within);
      return word >>> (Long.SIZE - Byte.SIZE * bytes);
    }
    long value = 0;
    for (long at = offset; at < offset + bytes; at++) {
      byte next = pages[(int) (at >>> PAGE_SHIFT)][(int) at & (PAGE_BYTES - 1)];
      value = (value << Byte.SIZE) | Byte.toUnsignedLong(next);
    }
    return value;
  }

  /** Returns a copy of a short range. */
  byte[] copy(long offset, int count) {
    byte[] copy = new byte[count];
    for (int i = 0; i < count; i++) {
      copy[i] = (byte) get(offset + i, 1);
    }
    return copy;
  }

  DumpException error(long offset, String problem) {
    return new DumpException(
        file + ": offset " + offset + (compressed ? " (decompressed): " : ": ") + problem);
  }

  /** Closes the file. What has been read stays. */
  @Override
  public void close() throws IOException {
    ended = true;
    in.close();
  }
}
