package io.jvmmemory.behaviour;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static io.jvmmemory.thread.ReferenceKind.PHANTOM;
import static io.jvmmemory.thread.ReferenceKind.SOFT;
import static io.jvmmemory.thread.ReferenceKind.WEAK;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.gc.Script;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each result and sequence of collections here is that of OpenJDK 17.0.15 with the same flags. */
class RecordedReferencesTest {
  private static final String HEAP = "-XX:+UseSerialGC -Xms100m -Xmx100m -Xmn40m ";

  private static Handle weaken(Script script, ReferenceKind kind, Handle referent, Handle queue) {
    Handle reference = script.referenceObjects().newReference(kind, referent, queue);
    referent.release();
    return reference;
  }

  @ParameterizedTest
  @CsvSource({"15, true", "0, false"})
  void youngCollectionClearsOnlyAReferenceThatItDoesNotPromote(int threshold, boolean cleared) {
    try (Script script = new Script(HEAP + "-XX:MaxTenuringThreshold=" + threshold)) {
      Handle weak = weaken(script, WEAK, script.bytes(0), null);
      script.heap().collectYoung();
      assertThat(script.referenceObjects().isCleared(weak)).isEqualTo(cleared);
    }
  }

  @ParameterizedTest
  @CsvSource({"1000, false, false, false", "0, false, true, true", "5, false, false, true"})
  void softReferenceAgesByTheFreeHeap(
      int millisPerMb, boolean first, boolean second, boolean third) {
    AtomicLong clock = new AtomicLong(123_456);
    try (Script script =
        new Script(
            Jvm.builder()
                .flags(HEAP + "-XX:SoftRefLRUPolicyMSPerMB=" + millisPerMb)
                .softReferenceClock(clock::get))) {
      Handle soft = weaken(script, SOFT, script.bytes(0), null);
      for (boolean cleared : List.of(first, second, third)) {
        clock.addAndGet(300);
        script.gc();
        assertThat(script.referenceObjects().isCleared(soft)).isEqualTo(cleared);
      }
    }
  }

  @Test
  void referenceStrengths() {
    try (Script script = new Script(HEAP)) {
      script.bytes(448 * KB);
      script.gc();
      References references = script.referenceObjects();
      Handle softQueue = references.newQueue();
      Handle weakQueue = references.newQueue();
      Handle phantomQueue = references.newQueue();
      Handle strong = script.bytes(5 * MB);
      Handle weak = references.newReference(WEAK, strong, weakQueue);
      Handle phantom = references.newReference(PHANTOM, strong, phantomQueue);
      Handle soft = weaken(script, SOFT, script.bytes(20 * MB), softQueue);
      Handle weakToSoft = weaken(script, WEAK, references.get(soft), null);

      script.gc();
      Handle kept = references.get(weak);
      assertThat(strong.isSameObject(kept)).isTrue();
      assertThat(references.get(phantom)).isNull();
      assertThat(references.poll(weakQueue)).isNull();
      assertThat(references.poll(phantomQueue)).isNull();

      kept.release();
      strong.release();
      script.gc();
      assertThat(references.get(weak)).isNull();
      assertThat(weak.isSameObject(references.poll(weakQueue))).isTrue();
      assertThat(phantom.isSameObject(references.poll(phantomQueue))).isTrue();
      assertThat(List.of(soft, weakToSoft)).noneMatch(references::isCleared);

      script.bytes(50 * MB);
      assertThat(List.of(soft, weakToSoft)).allMatch(references::isCleared);
      assertThat(soft.isSameObject(references.poll(softQueue))).isTrue();
      assertThat(script.collections()).isEqualTo("explicit explicit explicit young:15 full full");
    }
  }

  @Test
  void cyclicGarbage() {
    try (Script script = new Script(HEAP)) {
      script.bytes(448 * KB);
      script.gc();
      References references = script.referenceObjects();
      Handle root = script.ring(3);
      Handle oldRing = references.newReference(WEAK, root, null);
      script.gc();
      assertThat(references.isCleared(oldRing)).isFalse();

      root.release();
      Handle youngRing = weaken(script, WEAK, script.ring(4), null);
      script.discard(2, 9 * MB);
      assertThat(references.isCleared(youngRing)).isTrue();
      assertThat(references.isCleared(oldRing)).isFalse();

      script.gc();
      assertThat(references.isCleared(oldRing)).isTrue();
      assertThat(script.collections()).isEqualTo("explicit explicit young:15 explicit");
    }
  }
}
