package io.jvmmemory.observing;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static java.lang.management.ManagementFactory.getPlatformMXBean;
import static java.lang.management.ManagementFactory.getPlatformMXBeans;
import static java.lang.management.ManagementFactory.newPlatformMXBeanProxy;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.diagnostics.MemoryBeans;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The beans, as clients see them through a server in this process. */
class MemoryBeansTest {
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();

  /** Prints all that does not depend on what has been allocated. */
  static final class Describes {
    private Describes() {}

    public static void main(String[] args) {
      System.out.print(
          describe(
              ManagementFactory.getMemoryMXBean(),
              ManagementFactory.getMemoryPoolMXBeans(),
              ManagementFactory.getGarbageCollectorMXBeans()));
    }

    static String describe(
        MemoryMXBean memory,
        List<MemoryPoolMXBean> pools,
        List<GarbageCollectorMXBean> collectors) {
      TreeSet<String> lines = new TreeSet<>();
      lines.add(memory.getObjectName().getCanonicalName() + sizes(memory.getHeapMemoryUsage()));
      for (MemoryPoolMXBean pool : pools) {
        lines.add(
            pool.getObjectName().getCanonicalName()
                + pool.getType()
                + Arrays.toString(pool.getMemoryManagerNames())
                + (pool.getType() == MemoryType.HEAP
                    ? sizes(pool.getUsage()) + pool.getCollectionUsage()
                    : pool.getCollectionUsage()));
        if (pool.getName().equals("Compressed Class Space")) {
          lines.add("class space of " + pool.getUsage().getMax());
        }
      }
      for (GarbageCollectorMXBean collector : collectors) {
        lines.add(
            collector.getObjectName().getCanonicalName()
                + Arrays.toString(collector.getMemoryPoolNames()));
      }
      return String.join("\n", lines);
    }

    private static String sizes(MemoryUsage usage) {
      return List.of(usage.getInit(), usage.getCommitted(), usage.getMax()).toString();
    }
  }

  @Test
  void hasTheNamesAndSizesOfARealSerialJvm() throws IOException {
    List<String> flags =
        List.of("-Xms48m", "-Xmx96m", "-XX:MaxMetaspaceSize=64m", "-XX:+UseSerialGC");
    Process child = ChildJvm.of(Describes.class, flags).start();
    try (Jvm jvm = Jvm.builder().flags(flags).build()) {
      jvm.memoryBeans().register(server, "java.lang");
      String model =
          Describes.describe(
              getPlatformMXBean(server, MemoryMXBean.class),
              getPlatformMXBeans(server, MemoryPoolMXBean.class),
              getPlatformMXBeans(server, GarbageCollectorMXBean.class));
      assertThat(model).isEqualTo(new String(child.getInputStream().readAllBytes(), UTF_8));
    }
  }

  @Test
  void keepsPeaksAndTheUsageAfterEachPoolsCollection() {
    try (Jvm jvm = Jvm.create("-Xmx20m -Xmn10m");
        HandleScope scope = jvm.newThread("main").openScope()) {
      List<MemoryPoolMXBean> pools = jvm.memoryBeans().pools();
      MemoryPoolMXBean eden = pools.get(0);
      MemoryPoolMXBean survivor = pools.get(1);
      MemoryPoolMXBean tenured = pools.get(2);
      array(jvm, scope, 100 * KB);
      array(jvm, scope, 2 * MB);
      array(jvm, scope, 3 * MB).release();
      jvm.heap().collectYoung();

      assertThat(eden.getUsage().getUsed()).isZero();
      assertThat(eden.getPeakUsage().getUsed()).isEqualTo(5 * MB + 100 * KB);
      assertThat(survivor.getCollectionUsage().getUsed()).isEqualTo(100 * KB);
      assertThat(tenured.getUsage().getUsed()).isEqualTo(2 * MB);
      assertThat(tenured.getCollectionUsage().getUsed()).isZero();

      jvm.memoryBeans().memory().gc();
      assertThat(tenured.getCollectionUsage().getUsed()).isEqualTo(2 * MB + 100 * KB);
      eden.resetPeakUsage();
      assertThat(eden.getPeakUsage().getUsed()).isZero();
      assertThatThrownBy(() -> tenured.setUsageThreshold(1))
          .isInstanceOf(UnsupportedOperationException.class);
    }
  }

  static Stream<String> collectors() {
    return Jvm.collectors().stream().map(CollectorFactory::name);
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void agreesWithTheHeapOfAnyCollector(String collector) throws IOException {
    try (Jvm jvm = Jvm.builder().flags("-Xmx8m").collector(collector).build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      array(jvm, scope, 100 * KB);
      jvm.heap().collect();
      jvm.memoryBeans().register(server, "java.lang");
      jvm.heap().collectYoung();
      array(jvm, scope, KB);
      jvm.directMemory().allocate(1000);

      HeapStatistics statistics = jvm.heap().statistics();
      assertThat(getPlatformMXBeans(server, GarbageCollectorMXBean.class))
          .extracting(GarbageCollectorMXBean::getCollectionCount)
          .containsExactlyInAnyOrder(
              statistics.fullCollections(),
              statistics.collections() - statistics.fullCollections());
      assertThat(getPlatformMXBean(server, MemoryMXBean.class).getHeapMemoryUsage().getUsed())
          .isEqualTo(101 * KB);
      assertThat(
              getPlatformMXBeans(server, MemoryPoolMXBean.class).stream()
                  .filter(pool -> pool.getType() == MemoryType.HEAP)
                  .mapToLong(pool -> pool.getUsage().getUsed())
                  .sum())
          .isEqualTo(101 * KB);
      BufferPoolMXBean direct = getPlatformMXBeans(server, BufferPoolMXBean.class).get(0);
      assertThat(List.of(direct.getCount(), direct.getMemoryUsed())).containsExactly(1L, 1000L);
    }
  }

  @Test
  void anotherThreadSeesWhatTheOwnerPublishes() throws InterruptedException {
    try (Jvm jvm = Jvm.create("-Xmx20m -Xmn10m");
        HandleScope scope = jvm.newThread("main").openScope()) {
      MemoryMXBean memory = jvm.memoryBeans().memory();
      array(jvm, scope, MB);
      jvm.heap().collect();
      assertThat(elsewhere(memory::getHeapMemoryUsage).getUsed()).isEqualTo(MB);

      array(jvm, scope, MB);
      Thread.sleep(20);
      array(jvm, scope, MB);
      assertThat(elsewhere(memory::getHeapMemoryUsage).getUsed()).isEqualTo(2 * MB);
      assertThatThrownBy(() -> CompletableFuture.runAsync(memory::gc).join())
          .hasMessageContaining("shared()");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void canBeReadWhileTheRuntimeCollectsAndCloses(boolean shared) {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Long> reader;
    long collections;
    Jvm.Builder builder = Jvm.builder().flags("-Xmx4m");
    try (Jvm jvm = (shared ? builder.shared() : builder).build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      MemoryBeans beans = jvm.memoryBeans();
      reader =
          CompletableFuture.supplyAsync(
              () -> {
                while (!done.get()) {
                  assertThat(beans.memory().getHeapMemoryUsage().getUsed()).isBetween(0L, 2L * MB);
                }
                return beans.collectors().get(0).getCollectionCount();
              });
      for (int i = 0; i < 1000; i++) {
        array(jvm, scope, 50 * KB).release();
      }
      collections = jvm.heap().statistics().collections();
    } finally {
      done.set(true);
    }
    assertThat(reader.join()).isEqualTo(collections).isGreaterThan(10);
  }

  @Test
  void runtimesShareAServerByDomainUntilTheyClose() throws IOException, JMException {
    int own = server.getMBeanCount();
    try (Jvm first = Jvm.create("-Xmx2m");
        Jvm second = Jvm.create("-Xmx4m -XX:Era=jdk7")) {
      first.memoryBeans().register(server, "first");
      second.memoryBeans().register(server, "second");
      assertThat(
              newPlatformMXBeanProxy(server, "second:type=Memory", MemoryMXBean.class)
                  .getHeapMemoryUsage()
                  .getInit())
          .isEqualTo(4 * MB);

      server.unregisterMBean(new ObjectName("first:type=Memory"));
      int before = server.getMBeanCount();
      for (String domain : List.of("first", "", "a:b", "*")) {
        assertThatThrownBy(() -> second.memoryBeans().register(server, domain))
            .isInstanceOf(IllegalArgumentException.class);
      }
      assertThat(server.getMBeanCount()).isEqualTo(before);
    }
    assertThat(server.getMBeanCount()).isEqualTo(own);
  }

  private static Handle array(Jvm jvm, HandleScope scope, int sizeBytes) {
    return scope.allocateArray(jvm.methodArea().load("[B"), sizeBytes - 16);
  }

  private static <T> T elsewhere(Supplier<T> read) {
    return CompletableFuture.supplyAsync(read).join();
  }
}
