package io.jvmmemory.observing;

import static io.jvmmemory.gc.Script.KB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.gctoolkit.GCToolKit;
import com.microsoft.gctoolkit.aggregator.Aggregates;
import com.microsoft.gctoolkit.aggregator.Aggregation;
import com.microsoft.gctoolkit.aggregator.Aggregator;
import com.microsoft.gctoolkit.aggregator.Collates;
import com.microsoft.gctoolkit.aggregator.EventSource;
import com.microsoft.gctoolkit.event.generational.CMSRemark;
import com.microsoft.gctoolkit.event.generational.DefNew;
import com.microsoft.gctoolkit.event.generational.FullGC;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import com.tagtraum.perf.gcviewer.imp.DataReaderFacade;
import com.tagtraum.perf.gcviewer.model.AbstractGCEvent;
import com.tagtraum.perf.gcviewer.model.GcResourceFile;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.thread.Handle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GCToolKit and GCViewer read logs, written under a German locale, as the events have it. */
public class LogReadersTest {
  private static final String DETAILED = "gc*,gc+age=trace,gc+phases=debug";

  private final Locale locale = Locale.getDefault();
  private final List<CollectionEvent> events = new ArrayList<>();
  @TempDir Path directory;

  @BeforeEach
  void speakGerman() {
    Locale.setDefault(Locale.GERMANY);
  }

  @AfterEach
  void restoreLocale() {
    Locale.setDefault(locale);
  }

  static Stream<String> collectors() {
    return Jvm.collectors().stream().map(CollectorFactory::name);
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void gcViewerAgrees(String collector) throws Exception {
    for (String selection : List.of("gc", DETAILED)) {
      GcResourceFile resource = new GcResourceFile(log(collector, selection).toFile());
      Logger quiet = Logger.getAnonymousLogger();
      quiet.setLevel(Level.OFF);
      resource.setLogger(quiet);
      List<AbstractGCEvent<?>> read = new ArrayList<>();
      new DataReaderFacade().loadModel(resource).getEvents().forEachRemaining(read::add);

      assertThat(read).hasSameSizeAs(events);
      for (int i = 0; i < events.size(); i++) {
        CollectionEvent event = events.get(i);
        AbstractGCEvent<?> seen = read.get(i);
        assertThat(seen.isFull()).as("%s", event).isEqualTo(event.kind() == CollectionKind.FULL);
        assertThat((long) seen.getPreUsed()).isEqualTo(wholeMegabytesInKb(event.before()));
        assertThat((long) seen.getPostUsed()).isEqualTo(wholeMegabytesInKb(event.after()));
        assertThat(seen.getPause()).isCloseTo(event.pause().toNanos() / 1e9, within(1e-6));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"generational", "garbage-first", "mark-sweep"})
  void gcToolKitAgrees(String collector) throws IOException {
    Path log = log(collector, DETAILED);
    GCToolKit toolKit = new GCToolKit();
    Pauses pauses = new Pauses();
    toolKit.loadAggregation(pauses);
    toolKit.analyze(new SingleGCLogFile(log));

    assertThat(pauses.read).hasSameSizeAs(events);
    for (int i = 0; i < events.size(); i++) {
      CollectionEvent event = events.get(i);
      GenerationalGCPauseEvent seen = pauses.read.get(i);
      assertThat(seen).as("%s", event).isInstanceOf(typeOf(event));
      assertThat(seen.getHeap().getOccupancyBeforeCollection())
          .isEqualTo(wholeMegabytesInKb(event.before()));
      assertThat(seen.getHeap().getOccupancyAfterCollection())
          .isEqualTo(wholeMegabytesInKb(event.after()));
      assertThat(seen.getDuration()).isCloseTo(event.pause().toNanos() / 1e9, within(1e-6));
      if (event.kind() == CollectionKind.FULL && event.after().size() == 1) {
        assertThat(seen.getTenured().getOccupancyAfterCollection())
            .isEqualTo(used(event.after()) / KB);
      } else if (event.kind() == CollectionKind.FULL && collector.equals("generational")) {
        assertThat(seen.getTenured().getOccupancyAfterCollection())
            .isEqualTo(event.after().get(3).usedBytes() / KB);
        assertThat(seen.getYoung().getOccupancyAfterCollection())
            .isEqualTo(used(event.after().subList(0, 3)) / KB);
      }
    }
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("collectors")
  void gcToolKitAgreesOnEveryCollector(String collector) throws IOException {
    gcToolKitAgrees(collector);
  }

  /** GCToolKit takes a failed promotion for a full collection, in a real JVM's log too. */
  private static Class<?> typeOf(CollectionEvent event) {
    if (event.kind() == CollectionKind.FULL
        || event.outcome() == CollectionOutcome.PROMOTION_FAILED) {
      return FullGC.class;
    }
    return event.kind() == CollectionKind.INCREMENT ? CMSRemark.class : DefNew.class;
  }

  /** Replaces arrays at random, so that some grow old and die there. */
  private Path log(String collector, String selection) {
    Path file = directory.resolve("gc.log");
    events.clear();
    try (Script script =
        new Script(
            Jvm.builder()
                .flags(List.of("-Xmx16m", "-Xlog:" + selection + ":file=\"" + file + "\""))
                .collector(collector))) {
      script.heap().addListener(events::add);
      Random random = new Random(1);
      Handle slots = script.references(200);
      for (int i = collector.equals("no-op") ? 400 : 3000; i > 0; i--) {
        Handle array = script.bytes(random.nextInt(48 * KB));
        slots.set(random.nextInt(200), array);
        array.release();
      }
      script.gc();
    }
    assertThat(events).hasSizeGreaterThan(collector.equals("no-op") ? 0 : 3);
    return file;
  }

  private static long used(List<SpaceUsage> spaces) {
    return spaces.stream().mapToLong(SpaceUsage::usedBytes).sum();
  }

  private static long wholeMegabytesInKb(List<SpaceUsage> spaces) {
    return used(spaces) / Script.MB * KB;
  }

  /** What GCToolKit has read. It finds this class and the next by reflection. */
  @Collates(PauseAggregator.class)
  public static final class Pauses extends Aggregation {
    final List<GenerationalGCPauseEvent> read = new CopyOnWriteArrayList<>();

    @Override
    public boolean hasWarning() {
      return false;
    }

    @Override
    public boolean isEmpty() {
      return read.isEmpty();
    }
  }

  /** Keeps every pause. */
  @Aggregates(EventSource.GENERATIONAL)
  public static final class PauseAggregator extends Aggregator<Pauses> {
    public PauseAggregator(Pauses pauses) {
      super(pauses);
      register(GenerationalGCPauseEvent.class, pauses.read::add);
    }
  }
}
