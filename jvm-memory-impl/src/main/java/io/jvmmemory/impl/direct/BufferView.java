package io.jvmmemory.impl.direct;

import io.jvmmemory.direct.DirectBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Checked access to a block, in one byte order. */
final class BufferView implements DirectBuffer {
  private final RuntimeDirectMemory memory;
  private final Block block;
  private final boolean bigEndian;

  BufferView(RuntimeDirectMemory memory, Block block, ByteOrder order) {
    this.memory = memory;
    this.block = block;
    bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
  }

  @Override
  public int capacity() {
    return block.capacity;
  }

  @Override
  public DirectBuffer withOrder(ByteOrder order) {
    return new BufferView(memory, block, order);
  }

  @Override
  public byte getByte(int offset) {
    return bytes(offset, Byte.BYTES).get(offset);
  }

  @Override
  public void setByte(int offset, byte value) {
    bytes(offset, Byte.BYTES).put(offset, value);
  }

  @Override
  public short getShort(int offset) {
    return bytes(offset, Short.BYTES).getShort(offset);
  }

  @Override
  public void setShort(int offset, short value) {
    bytes(offset, Short.BYTES).putShort(offset, value);
  }

  @Override
  public char getChar(int offset) {
    return bytes(offset, Character.BYTES).getChar(offset);
  }

  @Override
  public void setChar(int offset, char value) {
    bytes(offset, Character.BYTES).putChar(offset, value);
  }

  @Override
  public int getInt(int offset) {
    return bytes(offset, Integer.BYTES).getInt(offset);
  }

  @Override
  public void setInt(int offset, int value) {
    bytes(offset, Integer.BYTES).putInt(offset, value);
  }

  @Override
  public long getLong(int offset) {
    return bytes(offset, Long.BYTES).getLong(offset);
  }

  @Override
  public void setLong(int offset, long value) {
    bytes(offset, Long.BYTES).putLong(offset, value);
  }

  @Override
  public float getFloat(int offset) {
    return bytes(offset, Float.BYTES).getFloat(offset);
  }

  @Override
  public void setFloat(int offset, float value) {
    bytes(offset, Float.BYTES).putFloat(offset, value);
  }

  @Override
  public double getDouble(int offset) {
    return bytes(offset, Double.BYTES).getDouble(offset);
  }

  @Override
  public void setDouble(int offset, double value) {
    bytes(offset, Double.BYTES).putDouble(offset, value);
  }

  @Override
  public void getBytes(int offset, byte[] destination, int to, int count) {
    bytes(offset, count).get(offset, destination, to, count);
  }

  @Override
  public void setBytes(int offset, byte[] source, int from, int count) {
    bytes(offset, count).put(offset, source, from, count);
  }

  @Override
  public boolean isFreed() {
    return block.isFreed();
  }

  @Override
  public void close() {
    memory.freeByHand(block);
  }

  @Override
  public String toString() {
    return (isFreed() ? "freed " : "") + "direct buffer of " + capacity() + " bytes";
  }

  private ByteBuffer bytes(int offset, int count) {
    ByteBuffer bytes = block.bytes(bigEndian);
    // The host's own check has no message.
    Objects.checkFromIndexSize(offset, count, block.capacity);
    return bytes;
  }
}
