package io.jvmmemory.direct;

import java.nio.ByteOrder;

/**
 * Bytes outside the heap, which start as zero and never move. Any host thread may use them, with no
 * ordering of its own.
 *
 * <p>Offsets count bytes and need no alignment. An access that does not lie wholly in the buffer
 * throws {@link IndexOutOfBoundsException}, and one after it is freed {@link
 * io.jvmmemory.error.ReleasedHandleException}.
 */
public interface DirectBuffer extends AutoCloseable {
  /** Returns the size in bytes. */
  int capacity();

  /**
   * Returns a view of the same bytes in this order. A new buffer is big-endian, as a {@link
   * java.nio.ByteBuffer} is.
   */
  DirectBuffer withOrder(ByteOrder order);

  /** Reads a byte. */
  byte getByte(int offset);

  /** Writes a byte. */
  void setByte(int offset, byte value);

  /** Reads a short. */
  short getShort(int offset);

  /** Writes a short. */
  void setShort(int offset, short value);

  /** Reads a char. */
  char getChar(int offset);

  /** Writes a char. */
  void setChar(int offset, char value);

  /** Reads an int. */
  int getInt(int offset);

  /** Writes an int. */
  void setInt(int offset, int value);

  /** Reads a long. */
  long getLong(int offset);

  /** Writes a long. */
  void setLong(int offset, long value);

  /** Reads a float. */
  float getFloat(int offset);

  /** Writes a float. */
  void setFloat(int offset, float value);

  /** Reads a double. */
  double getDouble(int offset);

  /** Writes a double. */
  void setDouble(int offset, double value);

  /** Copies {@code count} bytes into {@code destination}, from its index {@code to} on. */
  void getBytes(int offset, byte[] destination, int to, int count);

  /** Copies {@code count} bytes out of {@code source}, from its index {@code from} on. */
  void setBytes(int offset, byte[] source, int from, int count);

  /** Returns whether the buffer has been freed: by hand, with its owner, or with its runtime. */
  boolean isFreed();

  /** Frees the buffer, for all its views. Closing twice does nothing. */
  @Override
  void close();
}
