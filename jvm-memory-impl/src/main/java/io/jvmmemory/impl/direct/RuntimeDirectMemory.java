package io.jvmmemory.impl.direct;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.direct.DirectBuffer;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.thread.LocalHandle;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.thread.Handle;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts buffers against the limit, and frees those whose owners die.
 *
 * <p>Allocation takes the runtime's lock, so that no other thread can take the room that its
 * collection makes. Freeing is no safepoint, so this object's monitor guards the account.
 */
public final class RuntimeDirectMemory implements DirectMemory {
  private final HeapCore core;
  private final Heap heap;
  private final long maxBytes;
  private final RootTable owners;
  private final Map<Integer, Block> byOwnerIndex = new HashMap<>();
  private final Set<Block> blocks = new HashSet<>();
  private final Set<Block> nativeBlocks = new HashSet<>();
  private long usedBytes;
  private long nativeBytes;

  public RuntimeDirectMemory(HeapCore core, Heap heap, Configuration configuration) {
    this.core = core;
    this.heap = heap;
    Options options = configuration.options();
    maxBytes =
        options.isSet(JvmOptions.MAX_DIRECT_MEMORY_SIZE)
            ? options.get(JvmOptions.MAX_DIRECT_MEMORY_SIZE)
            : configuration.geometry().usableBytes();
    owners = core.roots().newWeakTable();
    owners.onCleared(this::ownerDied);
  }

  @Override
  public DirectBuffer allocate(int capacity) {
    return allocateFor(capacity, null);
  }

  @Override
  public DirectBuffer allocate(int capacity, Handle owner) {
    return allocateFor(capacity, requireNonNull(owner, "owner"));
  }

  private DirectBuffer allocateFor(int capacity, @Nullable Handle owner) {
    checkArgument(capacity >= 0, "capacity < 0: (%s < 0)", capacity);
    core.safepoints().checkNotStopped();
    return core.safepoints()
        .exclusively(
            () -> {
              if (owner != null) {
                // Refuse a bad handle before anything is collected.
                LocalHandle.objectOf(owner, core);
              }
              makeRoom(capacity);
              byte[] bytes = hostBytes(capacity);
              Block block =
                  new Block(
                      bytes,
                      owner == null
                          ? Block.NO_OWNER
                          : owners.add(LocalHandle.objectOf(owner, core)));
              add(block);
              return new BufferView(this, block, ByteOrder.BIG_ENDIAN);
            });
  }

  @Override
  public synchronized DirectBuffer allocateNative(long bytes) {
    checkArgument(bytes >= 0, "A size cannot be negative: %s", bytes);
    core.safepoints().checkUsable();
    core.safepoints().checkNotStopped();
    if (bytes > Integer.MAX_VALUE - nativeBytes) {
      throw unableToAllocate(bytes);
    }
    Block block = new Block(hostBytes((int) bytes), Block.NO_OWNER);
    nativeBlocks.add(block);
    nativeBytes += bytes;
    return new BufferView(this, block, ByteOrder.BIG_ENDIAN);
  }

  private void makeRoom(int capacity) {
    if (capacity > maxBytes - usedBytes()) {
      heap.systemGc();
      long used = usedBytes();
      if (capacity > maxBytes - used) {
        throw outOfMemory(
            "Cannot reserve "
                + capacity
                + " bytes of direct buffer memory (allocated: "
                + used
                + ", limit: "
                + maxBytes
                + ")");
      }
    }
  }

  private static byte[] hostBytes(int capacity) {
    try {
      return new byte[capacity];
    } catch (OutOfMemoryError e) {
      throw unableToAllocate(capacity);
    }
  }

  /** What the JDK throws when {@code malloc} fails. */
  private static JvmOutOfMemoryException unableToAllocate(long bytes) {
    return outOfMemory("Unable to allocate " + bytes + " bytes");
  }

  private static JvmOutOfMemoryException outOfMemory(String message) {
    return new JvmOutOfMemoryException(JvmOutOfMemoryException.Area.DIRECT_MEMORY, message);
  }

  private synchronized void add(Block block) {
    blocks.add(block);
    if (block.ownerIndex != Block.NO_OWNER) {
      byOwnerIndex.put(block.ownerIndex, block);
    }
    usedBytes += block.capacity;
  }

  void freeByHand(Block block) {
    core.safepoints().releasing(() -> core.safepoints().inside(() -> free(block)));
  }

  private synchronized void ownerDied(int index) {
    free(requireNonNull(byOwnerIndex.get(index)));
  }

  /** Frees every buffer, once the runtime is closed. */
  public synchronized void freeAll() {
    List.copyOf(blocks).forEach(this::free);
    List.copyOf(nativeBlocks).forEach(this::free);
  }

  private synchronized boolean free(Block block) {
    if (nativeBlocks.remove(block)) {
      nativeBytes -= block.capacity;
    } else if (blocks.remove(block)) {
      usedBytes -= block.capacity;
    } else {
      return false;
    }
    if (byOwnerIndex.remove(block.ownerIndex) != null) {
      owners.remove(block.ownerIndex);
    }
    block.discard();
    return true;
  }

  @Override
  public synchronized long usedBytes() {
    return usedBytes;
  }

  @Override
  public synchronized long nativeBytes() {
    return nativeBytes;
  }

  @Override
  public synchronized int bufferCount() {
    return blocks.size();
  }

  @Override
  public long maxBytes() {
    return maxBytes;
  }
}
