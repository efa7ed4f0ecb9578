package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code Unsafe}'s blocks outside the heap, and its fills and copies of any memory. */
final class MemoryNatives implements Library {
  private static final String UNSAFE = "jdk.internal.misc.Unsafe.";

  /** Large transfers go in pieces, which are a multiple of every element's size. */
  private static final int PIECE_BYTES = 64 << 10;

  private final Cells cells;
  private final NativeMemory memory;

  MemoryNatives(Cells cells) {
    this.cells = cells;
    memory = cells.outsideHeap;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "jdk.internal.misc.VM.maxDirectMemory" ->
          call -> call.pushLong(call.jvm().directMemory().maxBytes());
      case UNSAFE + "allocateMemory0" ->
          call -> call.pushLong(memory.allocate(call.longAt(1), isForBuffer(call)));
      case UNSAFE + "reallocateMemory0" ->
          call -> call.pushLong(memory.reallocate(call.longAt(1), call.longAt(3)));
      case UNSAFE + "freeMemory0" -> call -> memory.free(call.longAt(1));
      case UNSAFE + "setMemory0" -> this::fill;
      case UNSAFE + "copyMemory0" -> call -> copy(call, 1);
      case UNSAFE + "copySwapMemory0" -> call -> copy(call, (int) call.longAt(9));
      default -> null;
    };
  }

  /** The native method's caller is {@code Unsafe.allocateMemory}. */
  private static boolean isForBuffer(Call call) {
    return call.thread
        .stack
        .frames()
        .get(2)
        .method()
        .owner()
        .name()
        .equals("java.nio.DirectByteBuffer");
  }

  private void fill(Call call) {
    long count = call.longAt(4);
    for (long done = 0; done < count; done += PIECE_BYTES) {
      byte[] piece = new byte[(int) Math.min(PIECE_BYTES, count - done)];
      Arrays.fill(piece, (byte) call.intAt(6));
      cells.write(call.raw, call.nullableAt(1), call.longAt(2) + done, piece);
    }
  }

  /** Copies ranges that may overlap, and reverses the bytes of each element. */
  private void copy(Call call, int elementBytes) {
    long from = call.longAt(2);
    long to = call.longAt(5);
    long count = call.longAt(7);
    for (long done = 0; done < count; done += PIECE_BYTES) {
      int size = (int) Math.min(PIECE_BYTES, count - done);
      long at = to <= from ? done : count - done - size;
      byte[] piece = cells.read(call.raw, call.nullableAt(1), from + at, size);
      for (int element = 0; elementBytes > 1 && element < size; element += elementBytes) {
        reverse(piece, element, element + elementBytes - 1);
      }
      cells.write(call.raw, call.nullableAt(4), to + at, piece);
    }
  }

  private static void reverse(byte[] bytes, int first, int last) {
    for (int low = first, high = last; low < high; low++, high--) {
      byte kept = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = kept;
    }
  }
}
