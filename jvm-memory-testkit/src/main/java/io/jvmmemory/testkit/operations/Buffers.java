package io.jvmmemory.testkit.operations;

import io.jvmmemory.direct.DirectBuffer;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.testkit.model.ModelGlobal;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The direct buffers of a program. Each is filled with one byte, which it must keep. */
final class Buffers {
  /** The number of buffers. */
  static final int COUNT = 4;

  private record Buffer(DirectBuffer real, int capacity, byte fill, @Nullable ModelGlobal owner) {}

  private final Mutator mutator;
  private final DirectMemory memory;
  private final @Nullable Buffer[] buffers = new Buffer[COUNT];

  Buffers(Mutator mutator, DirectMemory memory) {
    this.mutator = mutator;
    this.memory = memory;
  }

  /** Puts a new buffer in place of an earlier one, if it fits below the limit. */
  void allocate(int choice, int capacity, @Nullable Variable owner) {
    free(choice);
    DirectBuffer real;
    try {
      real = owner == null ? memory.allocate(capacity) : memory.allocate(capacity, owner.handle());
    } catch (JvmOutOfMemoryException e) {
      compare();
      if (memory.usedBytes() + capacity <= memory.maxBytes()) {
        throw Mutator.disagreement("a direct buffer that fits was refused: " + e.getMessage());
      }
      return;
    }
    byte[] bytes = new byte[capacity];
    real.getBytes(0, bytes, 0, capacity);
    if (!Arrays.equals(bytes, new byte[capacity])) {
      throw new Violation(Mutator.NEW_MEMORY_IS_ZERO, "a new direct buffer holds data");
    }
    byte fill = (byte) mutator.nextSerialNumber();
    Arrays.fill(bytes, fill);
    real.setBytes(0, bytes, 0, capacity);
    buffers[Math.floorMod(choice, COUNT)] =
        new Buffer(
            real,
            capacity,
            fill,
            owner == null ? null : mutator.model().newGlobal(owner.object(), true));
    compare();
  }

  /** Frees a buffer, if there is one. */
  void free(int choice) {
    int number = Math.floorMod(choice, COUNT);
    Buffer buffer = buffers[number];
    if (buffer != null) {
      buffer.real().close();
      if (buffer.owner() != null) {
        mutator.model().close(buffer.owner());
      }
      buffers[number] = null;
    }
  }

  void compare() {
    long bytes = 0;
    for (int number = 0; number < COUNT; number++) {
      Buffer buffer = buffers[number];
      if (buffer == null) {
        continue;
      }
      if (buffer.owner() != null
          && mutator.settle(buffer.owner(), buffer.real().isFreed(), "a direct buffer")) {
        free(number);
      } else if (buffer.capacity() > 0
          && buffer.real().getByte(buffer.capacity() - 1) != buffer.fill()) {
        throw Mutator.disagreement("direct buffer " + number + " has changed");
      } else {
        bytes += buffer.capacity();
      }
    }
    if (memory.usedBytes() != bytes || bytes > memory.maxBytes()) {
      throw Mutator.disagreement(
          "direct buffers hold "
              + bytes
              + " bytes of "
              + memory.maxBytes()
              + ", but "
              + memory.usedBytes()
              + " are counted");
    }
  }
}
