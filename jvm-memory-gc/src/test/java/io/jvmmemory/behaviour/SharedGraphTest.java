package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Eight host threads mutate one graph, through collections that their own allocation causes. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedGraphTest {
  private static final int WORKERS = 8;

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void survivesAFewCollections(Setup setup) throws Exception {
    mutate(setup.builder(), 8);
  }

  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void survivesStressWithoutBuffers(Setup setup) throws Exception {
    mutate(setup.builder().flags("-XX:-UseTLAB -XX:StressGCInterval=7"), 100);
  }

  @Tag("acceptance")
  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void survivesAThousandCollections(Setup setup) throws Exception {
    mutate(setup.builder(), 1000);
  }

  private static void mutate(Jvm.Builder builder, int collections) throws Exception {
    try (Jvm jvm = builder.flags("-Xmx2m -XX:+VerifyAfterGC").shared().build()) {
      SharedGraph graph = new SharedGraph(jvm, WORKERS);
      AtomicInteger finished = new AtomicInteger();
      jvm.heap().addListener(event -> finished.incrementAndGet());

      List<SharedGraph.Ledger> ledgers =
          Hosts.run(WORKERS, number -> graph.work(number, () -> finished.get() >= collections));

      graph.verify(ledgers);
      jvm.heap().collect();
      graph.verify(ledgers);
      assertThat(jvm.methodArea().loaders()).hasSize(1);
      assertThat(jvm.directMemory().usedBytes()).isZero();
    }
  }
}
