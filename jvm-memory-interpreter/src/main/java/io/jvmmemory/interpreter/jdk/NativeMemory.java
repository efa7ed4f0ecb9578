package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.direct.DirectBuffer;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.interpreter.error.GuestException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/**
 * Memory outside the heap, as blocks of the model's direct memory. An address is a block's number
 * above a 32-bit offset. No number is used twice, so an access past a block's end or after it is
 * freed is an error.
 */
final class NativeMemory {
  private final DirectMemory memory;
  private final Map<Long, DirectBuffer> blocks = new HashMap<>();
  private long lastNumber;

  NativeMemory(DirectMemory memory) {
    this.memory = memory;
  }

  /** Only the memory of a buffer counts against {@code MaxDirectMemorySize}. */
  long allocate(long bytes, boolean forBuffer) {
    // The JDK has reserved a buffer's capacity, but asks for one byte if that is none.
    DirectBuffer block =
        forBuffer && bytes > 1 ? memory.allocate((int) bytes) : memory.allocateNative(bytes);
    long address = ++lastNumber << Integer.SIZE;
    blocks.put(address, block.withOrder(ByteOrder.LITTLE_ENDIAN));
    return address;
  }

  long reallocate(long address, long bytes) {
    int kept = (int) Math.min(bytes, startingAt(address).capacity());
    long moved = allocate(bytes, false);
    write(moved, read(address, kept));
    free(address);
    return moved;
  }

  void free(long address) {
    startingAt(address).close();
    blocks.remove(address);
  }

  long get(long address, ValueType as) {
    DirectBuffer block = holding(address, as);
    int offset = (int) address;
    return switch (as.bytes()) {
      case Byte.BYTES -> block.getByte(offset);
      case Short.BYTES -> block.getShort(offset);
      case Integer.BYTES -> block.getInt(offset);
      default -> block.getLong(offset);
    };
  }

  void put(long address, ValueType as, long value) {
    DirectBuffer block = holding(address, as);
    int offset = (int) address;
    switch (as.bytes()) {
      case Byte.BYTES -> block.setByte(offset, (byte) value);
      case Short.BYTES -> block.setShort(offset, (short) value);
      case Integer.BYTES -> block.setInt(offset, (int) value);
      default -> block.setLong(offset, value);
    }
  }

  byte[] read(long address, int count) {
    DirectBuffer block = holding(address, count);
    byte[] bytes = new byte[count];
    block.getBytes((int) address, bytes, 0, count);
    return bytes;
  }

  void write(long address, byte[] bytes) {
    holding(address, bytes.length).setBytes((int) address, bytes, 0, bytes.length);
  }

  private DirectBuffer startingAt(long address) {
    DirectBuffer block = blocks.get(address);
    if (block == null) {
      throw unsafe("no allocated block starts", address);
    }
    return block;
  }

  private DirectBuffer holding(long address, ValueType as) {
    if (as == ValueType.REFERENCE) {
      throw unsafe("memory outside the heap holds no reference", address);
    }
    return holding(address, as.bytes());
  }

  private DirectBuffer holding(long address, int count) {
    long offset = Integer.toUnsignedLong((int) address);
    DirectBuffer block = blocks.get(address - offset);
    if (block == null || count > block.capacity() - offset) {
      throw unsafe("no allocated block has " + count + " bytes", address);
    }
    return block;
  }

  private static GuestException unsafe(String problem, long address) {
    return new GuestException(
        InternalError.class, "unsafe access: " + problem + " at 0x" + Long.toHexString(address));
  }
}
