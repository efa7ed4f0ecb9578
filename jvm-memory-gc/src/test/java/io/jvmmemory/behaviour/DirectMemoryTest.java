package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.direct.DirectBuffer;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.thread.Handle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Direct buffers: their contents, their limit, and each way of freeing them. */
class DirectMemoryTest extends RuntimeFixture {
  private static final int MB = 1 << 20;

  @Test
  void nativeMemoryIsOutsideTheLimitOfBuffers() {
    start("generational", "-XX:MaxDirectMemorySize=1m");
    DirectBuffer block = jvm.directMemory().allocateNative(3 * MB);
    jvm.directMemory().allocate(MB);

    assertThat(jvm.directMemory().nativeBytes()).isEqualTo(3 * MB);
    assertThat(jvm.directMemory().usedBytes()).isEqualTo(MB);
    assertThatThrownBy(() -> jvm.directMemory().allocateNative(2046L * MB))
        .hasMessage("Unable to allocate " + 2046L * MB + " bytes");
    block.close();
    assertThat(jvm.directMemory().nativeBytes()).isZero();
    assertThat(events).isEmpty();
  }

  @Test
  void contentsAgreeWithAByteBufferInBothOrders() {
    Random random = new Random(1);
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      DirectBuffer whole = jvm.directMemory().allocate(40);
      DirectBuffer model = whole.withOrder(order);
      ByteBuffer real = ByteBuffer.allocateDirect(40).order(order);
      for (int step = 0; step < 400; step++) {
        int at = random.nextInt(33);
        assertThat(
                List.<Object>of(
                    model.getByte(at),
                    model.getShort(at),
                    model.getChar(at),
                    model.getInt(at),
                    model.getLong(at),
                    model.getFloat(at),
                    model.getDouble(at)))
            .containsExactly(
                real.get(at),
                real.getShort(at),
                real.getChar(at),
                real.getInt(at),
                real.getLong(at),
                real.getFloat(at),
                real.getDouble(at));
        write(model, real, step % 8, at, random.nextLong());
      }
      byte[] copy = new byte[41];
      whole.getBytes(0, copy, 1, 40);
      assertThat(ByteBuffer.wrap(copy, 1, 40)).isEqualTo(real);
    }
  }

  private static void write(DirectBuffer model, ByteBuffer real, int kind, int at, long bits) {
    switch (kind) {
      case 0 -> {
        model.setByte(at, (byte) bits);
        real.put(at, (byte) bits);
      }
      case 1 -> {
        model.setShort(at, (short) bits);
        real.putShort(at, (short) bits);
      }
      case 2 -> {
        model.setChar(at, (char) bits);
        real.putChar(at, (char) bits);
      }
      case 3 -> {
        model.setInt(at, (int) bits);
        real.putInt(at, (int) bits);
      }
      case 4 -> {
        model.setLong(at, bits);
        real.putLong(at, bits);
      }
      case 5 -> {
        model.setFloat(at, (float) bits);
        real.putFloat(at, (float) bits);
      }
      case 6 -> {
        model.setDouble(at, (double) bits);
        real.putDouble(at, (double) bits);
      }
      default -> {
        byte[] bytes = {1, (byte) bits, 3, 4};
        model.setBytes(at, bytes, 1, 3);
        real.put(at, bytes, 1, 3);
      }
    }
  }

  @Test
  void refusedCallsChangeNothing() {
    start("generational", "-XX:MaxDirectMemorySize=8");
    DirectMemory memory = jvm.directMemory();
    DirectBuffer buffer = memory.allocate(8);
    Handle released = newNode(1);
    released.release();

    assertThatThrownBy(() -> buffer.setLong(1, -1))
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("length 8");
    assertThatThrownBy(() -> buffer.getByte(-1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> buffer.setBytes(0, new byte[] {1}, 0, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> memory.allocate(-1)).hasMessage("capacity < 0: (-1 < 0)");
    assertThatThrownBy(() -> memory.allocate(1, released))
        .isInstanceOf(ReleasedHandleException.class);
    assertThat(buffer.getLong(0)).isZero();
    assertThat(memory.usedBytes()).isEqualTo(8);
    assertThat(events).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void bufferLivesAsLongAsItsOwnerCanBeResurrected(Setup setup) {
    start(setup.builder());
    Handle owner =
        scope.allocate(define(ClassDefinition.named("Owner").method("finalize", "()V", 1, 0)));
    DirectBuffer buffer = jvm.directMemory().allocate(100, owner);
    DirectBuffer unowned = jvm.directMemory().allocate(10);
    buffer.setInt(0, 7);
    heap.collectYoung();
    owner.release();
    heap.collect();
    assertThat(buffer.getInt(0)).isEqualTo(7);

    scope.references().pollFinalizable().release();
    heap.collect();

    assertThatThrownBy(() -> buffer.getInt(0)).isInstanceOf(ReleasedHandleException.class);
    assertThat(unowned.isFreed()).isFalse();
    assertThat(jvm.directMemory().usedBytes()).isEqualTo(10);
    assertThat(jvm.directMemory().bufferCount()).isOne();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void youngCollectionFreesABuffer(Setup setup) {
    start(setup.builder());
    Handle owner = newNode(1);
    jvm.directMemory().allocate(1000, owner);
    owner.release();
    heap.collectYoung();
    assertThat(jvm.directMemory().usedBytes()).isZero();
  }

  @Test
  void deathOfAFormerOwnerFreesNoOtherBuffer() {
    Handle owner = newNode(1);
    DirectBuffer first = jvm.directMemory().allocate(100, owner);
    first.close();
    DirectBuffer second = jvm.directMemory().allocate(10, newNode(2));
    first.close();
    owner.release();
    heap.collect();
    assertThat(second.isFreed()).isFalse();
    assertThat(jvm.directMemory().usedBytes()).isEqualTo(10);
  }

  @Test
  void closingTheRuntimeFreesAll() {
    List<DirectBuffer> buffers =
        List.of(jvm.directMemory().allocate(1), jvm.directMemory().allocate(0, newNode(1)));
    jvm.close();
    assertThat(buffers).allMatch(DirectBuffer::isFreed);
    buffers.forEach(DirectBuffer::close);
    assertThat(jvm.directMemory().usedBytes()).isZero();
    assertThatThrownBy(() -> jvm.directMemory().allocate(1)).hasMessage("This model JVM is closed");
  }

  /** The limits are those that OpenJDK 17.0.15 names in its error. */
  @ParameterizedTest
  @CsvSource({
    "-Xmx100m -Xms100m -Xmn40m, 100663296",
    "-Xms8m -Xmx64m, 64880640",
    "-Xmx8m -XX:MaxDirectMemorySize=0, 0"
  })
  void limitIsHotSpots(String flags, long limit) {
    start("generational", flags);
    assertThat(jvm.directMemory().maxBytes()).isEqualTo(limit);
  }

  @Test
  void bufferThatTheHostCannotHoldIsTheModelsError() {
    start("generational", "-XX:MaxDirectMemorySize=1t");
    assertThatExceptionOfType(JvmOutOfMemoryException.class)
        .isThrownBy(() -> jvm.directMemory().allocate(Integer.MAX_VALUE, newNode(1)))
        .withMessage("Unable to allocate 2147483647 bytes")
        .matches(error -> error.area() == JvmOutOfMemoryException.Area.DIRECT_MEMORY);
    assertThat(jvm.directMemory().usedBytes()).isZero();
  }

  /** The program DirectBufferLimit, as OpenJDK 17.0.15 ran it. */
  @Test
  void requestOverTheLimitCollectsOnce() {
    try (Script script =
        new Script("-XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m -XX:MaxDirectMemorySize=10m")) {
      script.heap().systemGc();
      List<Handle> owners = script.keep(3, 0);
      owners.forEach(owner -> script.directMemory().allocate(3 * MB, owner).setLong(0, -1));
      assertThatThrownBy(() -> script.directMemory().allocate(3 * MB))
          .isInstanceOf(JvmOutOfMemoryException.class)
          .hasMessage(
              "Cannot reserve 3145728 bytes of direct buffer memory (allocated: 9437184, limit: 10485760)");

      owners.forEach(Handle::release);
      DirectBuffer buffer = script.directMemory().allocate(9 * MB, script.bytes(0));
      buffer.setLong(8 * MB, 0x0102030405060708L);

      assertThat(buffer.capacity()).isEqualTo(9437184);
      assertThat(buffer.getByte(0)).isZero();
      assertThat(buffer.getByte(8 * MB)).isOne();
      assertThat(script.collections()).isEqualTo("explicit explicit explicit");
    }
  }

  @Test
  void withoutExplicitGcGarbageKeepsItsBuffers() {
    start("generational", "-XX:MaxDirectMemorySize=1k -XX:+DisableExplicitGC");
    Handle owner = newNode(1);
    jvm.directMemory().allocate(1024, owner);
    owner.release();

    assertThat(heap.systemGc()).isEmpty();
    assertThatThrownBy(() -> jvm.directMemory().allocate(1))
        .isInstanceOf(JvmOutOfMemoryException.class);
    assertThat(events).isEmpty();
    heap.collect();
    assertThat(jvm.directMemory().allocate(1024).capacity()).isEqualTo(1024);
  }
}
