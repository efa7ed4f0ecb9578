package io.jvmmemory.gc.marksweep;

import static io.jvmmemory.gc.Script.KB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkSweepTest {
  private static Script script() {
    return new Script(Jvm.builder().collector("mark-sweep").flags("-Xmx4m -XX:-UseTLAB"));
  }

  @Test
  void holesAreSplitAndCoalesced() {
    try (Script script = script()) {
      List<Handle> arrays = script.fill(100 * KB);
      long first = arrays.get(3).address();
      arrays.subList(3, 6).forEach(Handle::release);
      List<Handle> pieces = script.fill(10 * KB);
      assertThat(pieces).map(Handle::address).contains(first, first + 10 * KB + 16);
      pieces.forEach(Handle::release);
      assertThat(script.object(3 * (100 * KB + 16)).address()).isEqualTo(first);
    }
  }

  @Test
  void fragmentationIsVisibleAndRefusesWhatNoHoleHolds() {
    try (Script script = script()) {
      List<Handle> arrays = script.fill(KB);
      for (int i = 1; i < arrays.size(); i += 2) {
        arrays.get(i).release();
      }
      assertThatThrownBy(() -> script.bytes(3 * KB)).isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(script.usage("heap").fragmentation()).isGreaterThan(0.99);
      assertThat(script.fill(KB)).hasSize(arrays.size() / 2);
    }
  }

  @Test
  void everyObjectGoesToASmallestHoleThatFits() {
    Random random = new Random(1);
    try (Script script = script()) {
      script.bytes(0);
      List<Handle> doomed = new ArrayList<>();
      Map<Long, Long> holeSizes = new HashMap<>();
      for (int i = 0; i < 1000; i++) {
        Handle object = script.bytes(8 * random.nextInt(200));
        doomed.add(object);
        holeSizes.put(object.address(), object.sizeBytes());
        script.bytes(0);
      }
      long wilderness = script.bytes(0).address();
      doomed.forEach(Handle::release);
      script.gc();
      for (int i = 0; i < 1500; i++) {
        Handle object = script.bytes(8 * random.nextInt(200));
        long size = object.sizeBytes();
        Optional<Long> best =
            holeSizes.values().stream().filter(hole -> hole >= size).min(Long::compare);
        if (best.isPresent()) {
          assertThat(holeSizes.remove(object.address())).isEqualTo(best.get());
          if (best.get() > size) {
            holeSizes.put(object.address() + size, best.get() - size);
          }
        } else {
          assertThat(object.address()).isGreaterThan(wilderness);
        }
      }
    }
  }
}
