package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmOutOfMemoryException.Area;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.metadata.CodeCache;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataTest extends RuntimeFixture {
  private static final long KB = 1024;

  private final List<JvmClassLoader> held = new ArrayList<>();

  private JvmClass defineInNewLoader(ClassDefinition definition) {
    held.add(jvm.methodArea().newLoader("guest", jvm.methodArea().bootLoader()));
    return held.get(held.size() - 1).define(definition);
  }

  private JvmClass defineSmall() {
    return defineInNewLoader(
        ClassDefinition.named("Small").staticField("count", "J").staticMethod("run", "()V", 0, 0));
  }

  private void dropAll() {
    held.forEach(JvmClassLoader::close);
    held.clear();
  }

  private static JvmOutOfMemoryException exhaust(IntConsumer step) {
    return catchThrowableOfType(
        JvmOutOfMemoryException.class, () -> IntStream.range(0, 10_000_000).forEach(step));
  }

  private List<CollectionCause> causes() {
    return events.stream().map(CollectionEvent::cause).toList();
  }

  @OnEveryCollector
  void aFailedDefinitionClearsSoftReferencesAndChangesNothingElse(String collector) {
    for (String flags :
        List.of(
            "MaxMetaspaceSize=1m",
            "Era=jdk7 -XX:MaxPermSize=256k",
            "Era=jdk6 -XX:MaxPermSize=256k")) {
      start(collector, "-XX:" + flags);
      Handle referent = newNode(1);
      Handle soft = scope.references().newReference(ReferenceKind.SOFT, referent, null);
      referent.release();
      heap.collect();
      assertThat(scope.references().isCleared(soft)).isFalse();

      assertThat(exhaust(i -> defineSmall()))
          .hasMessage(flags.contains("Era") ? "PermGen space" : "Metaspace");

      assertThat(causes())
          .endsWith(CollectionCause.METADATA_THRESHOLD, CollectionCause.METADATA_LAST_RESORT);
      assertThat(scope.references().isCleared(soft)).isTrue();
      MetadataUsage usage = jvm.metadata().usage();
      List<JvmClass> classes = jvm.methodArea().classes();
      assertThatThrownBy(this::defineSmall).isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(jvm.metadata().usage()).isEqualTo(usage);
      assertThat(jvm.methodArea().classes()).isEqualTo(classes);

      JvmClassLoader refused = held.remove(held.size() - 1);
      dropAll();
      assertThat(refused.define(ClassDefinition.named("Small")).name()).isEqualTo("Small");
    }
  }

  @OnEveryCollector
  void metaspaceIsExhaustedAsRecorded(String collector) throws IOException {
    start(collector, "-Xms100m -Xmx100m -Xmn40m -XX:MaxMetaspaceSize=16m");
    byte[] bulky = classWithCode(60_000);
    List<Handle> mirrors = new ArrayList<>();
    IntConsumer define =
        i -> {
          try (JvmClassLoader loader =
              jvm.methodArea().newLoader("guest", jvm.methodArea().bootLoader())) {
            mirrors.add(scope.mirror(loader.define(bulky)));
          }
        };
    heap.collect();

    assertThat(exhaust(define)).hasMessage("Metaspace");
    assertThat(mirrors).hasSizeBetween(100, 280);
    mirrors.forEach(Handle::release);
    IntStream.range(0, 50).forEach(define);

    assertThat(causes())
        .containsExactly(
            CollectionCause.EXPLICIT,
            CollectionCause.METADATA_THRESHOLD,
            CollectionCause.METADATA_LAST_RESORT,
            CollectionCause.METADATA_THRESHOLD);
    assertThat(jvm.methodArea().loaders()).hasSize(1 + 50);
  }

  /** Returns the class file of a class whose one method is made of {@code nop} instructions. */
  private static byte[] classWithCode(int length) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    writeShorts(out, 0xCAFE, 0xBABE, 0, 52, 8);
    for (String text : List.of("Bulky", "java/lang/Object", "idle", "()V", "Code")) {
      out.write(1);
      out.writeUTF(text);
    }
    out.write(new byte[] {7, 0, 1, 7, 0, 2}); // The class and its superclass.
    writeShorts(out, 0x21, 6, 7, 0, 0, 1); // No interfaces or fields, and one method.
    writeShorts(out, 0x09, 3, 4, 1, 5, 0, length + 12, 0, 0, 0, length);
    out.write(new byte[length - 1]);
    out.write(0xB1);
    writeShorts(out, 0, 0, 0); // No handlers or attributes.
    return bytes.toByteArray();
  }

  private static void writeShorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }

  @Test
  void aClassWhoseStaticsDoNotFitTheHeapIsNotCharged() {
    exhaust(i -> newNode(i));
    MetadataUsage usage = jvm.metadata().usage();

    assertThatThrownBy(this::defineSmall).hasMessage("Java heap space");

    assertThat(jvm.metadata().usage()).isEqualTo(usage);
  }

  @Test
  void theClassSpaceHasALimitOfItsOwn() {
    start("generational", "-Xmx8m -XX:CompressedClassSpaceSize=16m");

    JvmOutOfMemoryException error = exhaust(i -> defineSmall());

    assertThat(error).hasMessage("Compressed class space");
    assertThat(error.area()).isEqualTo(Area.CLASS_SPACE);
    assertThat(held).hasSizeBetween(8000, 8192);
  }

  @Test
  void theThresholdGrowsAtOnceAndShrinksInSteps() {
    start("generational", "-Xmx8m");
    List<Long> thresholds = new ArrayList<>(List.of(jvm.metadata().thresholdBytes() / KB));
    List<Long> committed = new ArrayList<>();
    heap.addListener(event -> thresholds.add(jvm.metadata().thresholdBytes() / KB));
    heap.addListener(event -> committed.add(jvm.metadata().usage().committedBytes() / KB));
    while (events.size() < 2) {
      defineSmall();
    }
    dropAll();
    IntStream.range(0, 4).forEach(i -> heap.collect());

    // Committed / 0.6 twice, and then 0%, 10%, 40% and 100% of the excess, in steps of 64 KB.
    assertThat(committed).startsWith(21_440L, 35_776L);
    assertThat(thresholds)
        .containsExactly(21_504L, 35_776L, 59_648L, 59_648L, 55_872L, 42_176L, 21_568L);
  }

  @Test
  void aThresholdThatACollectionLeavesRisesBy320Kilobytes() {
    start("generational", "-XX:MetaspaceSize=1m -XX:MinMetaspaceFreeRatio=0");
    while (events.isEmpty()) {
      defineSmall();
    }

    assertThat(jvm.metadata().thresholdBytes()).isEqualTo((1024 + 320) * KB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdk6", "jdk7", "jdk8"})
  void unloadingGivesBackAllThatALoaderTook(String era) {
    start("generational", "-XX:Era=" + era);
    MetadataUsage before = jvm.metadata().usage();
    JvmClass small = defineSmall();
    long withoutArray = jvm.metadata().usage(small.loader()).usedBytes();
    small.arrayClass();
    defineSmall();

    long own = jvm.metadata().usage(small.loader()).usedBytes();
    assertThat(own).isGreaterThan(withoutArray);
    long symbols = jvm.metadata().usage().usedBytes() - before.usedBytes() - own - withoutArray;
    assertThat(Long.signum(symbols)).isEqualTo(era.equals("jdk6") ? 1 : 0);

    dropAll();
    heap.collect();
    assertThat(jvm.metadata().usage()).isEqualTo(before);
    assertThat(jvm.metadata().usage(small.loader())).isEqualTo(new MetadataUsage(0, 0, 0, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:MaxMetaspaceSize=1m", "-XX:Era=jdk6 -XX:MaxPermSize=256k"})
  void hostThreadsThatDefineAndInternAtOnceLeaveTheAccountsBalanced(String flags) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try (Jvm shared = Jvm.builder().flags("-Xmx2m " + flags).shared().build()) {
      MethodArea area = shared.methodArea();
      area.load("java.lang.String");
      MetadataUsage before = shared.metadata().usage();
      Callable<Boolean> churn =
          () -> {
            JvmThread thread = shared.newThread("worker");
            for (int i = 0; i < 200; i++) {
              try (JvmClassLoader loader = area.newLoader("guest", area.bootLoader());
                  HandleScope own = thread.openScope()) {
                JvmClass guest =
                    loader.define(
                        ClassDefinition.named("Guest")
                            .staticField("name", OBJECT)
                            .staticMethod("run", "()V", 0, 0));
                own.allocateArray(guest.arrayClass(), 1);
                own.mirror(guest).set(guest.field("name"), own.intern("guest " + i));
                shared.codeCache().install(guest.method("run", "()V"), "code", 100);
              }
            }
            return true;
          };
      for (Future<Boolean> result : pool.invokeAll(Collections.nCopies(4, churn))) {
        result.get();
      }

      assertThat(shared.heap().statistics().fullCollections()).isGreaterThan(2);
      shared.heap().collect();
      assertThat(shared.metadata().usage()).isEqualTo(before);
      assertThat(shared.codeCache().usedBytes()).isZero();
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aSmallLoaderCommitsWhatOneDoesInHotSpot() {
    MetadataUsage usage = jvm.metadata().usage(defineSmall().loader());

    assertThat(usage.committedBytes()).isEqualTo(6 * KB);
    assertThat(usage.classSpaceCommittedBytes()).isEqualTo(2 * KB);
  }

  @OnEveryCollector
  void theSameInterningLoopEndsAccordingToTheEra(String collector) {
    IntConsumer keepOnlyInterned = i -> scope.wrap(raw.intern(raw.newString("x".repeat(200) + i)));
    for (String era : List.of("jdk7", "jdk8")) {
      start(collector, "-XX:Era=" + era);
      assertThat(exhaust(keepOnlyInterned)).hasMessage("Java heap space");
    }
    for (int permKilobytes : new int[] {512, 8192}) {
      start(collector, "-XX:Era=jdk6 -XX:MaxPermSize=" + permKilobytes + "k");
      assertThat(exhaust(keepOnlyInterned)).hasMessage("PermGen space");
      assertThat(jvm.stringTable().literalBytes())
          .isBetween((permKilobytes - 16) * KB, permKilobytes * KB);
    }
  }

  @OnEveryCollector
  void ordinaryObjectsCannotUseTheRoomOfThePermanentGeneration(String collector) {
    start(collector, "-XX:Era=jdk7");
    exhaust(i -> newArray("[B", 1000));
    long ordinary = usedBytes();

    start(collector, "-XX:Era=jdk6 -XX:MaxPermSize=16m");
    IntStream.range(0, 4000).forEach(i -> scope.intern("x".repeat(1000) + i));
    assertThat(exhaust(i -> newArray("[B", 1000))).hasMessage("Java heap space");

    assertThat(usedBytes() - jvm.stringTable().literalBytes())
        .isBetween(ordinary * 97 / 100, ordinary * 103 / 100);
  }

  @OnEveryCollector
  void jdk6InternsACopyAndFreesItInAFullCollection(String collector) {
    start(collector, "-XX:Era=jdk6 -XX:MaxPermSize=256k");
    Handle string = scope.newString("quince");
    Handle interned = scope.intern(string);
    assertThat(interned.isSameObject(string)).isFalse();
    long before = jvm.metadata().usage().usedBytes();

    IntStream.range(0, 30_000).forEach(i -> raw.intern("\u20ac" + i));
    assertThat(causes())
        .contains(CollectionCause.METADATA_THRESHOLD)
        .doesNotContain(CollectionCause.METADATA_LAST_RESORT);

    heap.collect();
    assertThat(jvm.metadata().usage().usedBytes()).isEqualTo(before);
    assertThat(scope.intern(string).isSameObject(interned)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:MaxPermSize=64m, only -XX:Era=jdk6 and -XX:Era=jdk7",
    "-XX:PermSize=64m -XX:Era=jdk8, only -XX:Era=jdk6 and -XX:Era=jdk7",
    "-XX:MaxMetaspaceSize=64m -XX:Era=jdk7, only -XX:Era=jdk8",
    "-XX:MinMetaspaceFreeRatio=80, MinMetaspaceFreeRatio (80) must be less than or equal to MaxMetaspaceFreeRatio (70)",
    "-XX:CompressedClassSpaceSize=1k, outside the allowed range [ 1048576 ... 3221225472 ]",
    "-XX:ReservedCodeCacheSize=3g, outside the allowed range",
    "-XX:MaxMetaspaceSize=1k, OutOfMemoryError: Metaspace",
    "-XX:Era=jdk6 -XX:MaxPermSize=8000000t, MaxPermSize included"
  })
  void unsuitableFlagsAreRefused(String flags, String reason) {
    assertThatThrownBy(() -> Jvm.create("-Xmx2m " + flags))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(reason);
  }

  @OnEveryCollector
  void compiledCodeIsCountedAndFreedWithItsClass(String collector) {
    start(collector, "-XX:ReservedCodeCacheSize=10k");
    CodeCache cache = jvm.codeCache();
    JvmMethod guest = defineSmall().method("run", "()V");
    JvmMethod resident = method("()V", 0, 0);
    cache.install(guest, "first", 6 * KB);
    cache.install(guest, "second", 8 * KB);
    cache.install(resident, "small", 2 * KB);

    assertThatThrownBy(() -> cache.install(resident, "large", 2 * KB + 1))
        .isInstanceOf(JvmOutOfMemoryException.class)
        .hasMessageContaining("CodeCache is full");
    assertThatThrownBy(() -> cache.install(resident, "negative", -1))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(cache.find(guest)).isEqualTo("second");
    assertThat(cache.find(resident)).isEqualTo("small");
    assertThat(cache.usedBytes()).isEqualTo(cache.maxBytes());

    dropAll();
    heap.collect();
    assertThat(cache.usedBytes()).isEqualTo(2 * KB);
    cache.remove(resident);
    assertThat(cache.find(resident)).isNull();
    assertThat(cache.usedBytes()).isZero();
  }
}
