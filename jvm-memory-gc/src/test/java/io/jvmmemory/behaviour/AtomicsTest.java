package io.jvmmemory.behaviour;

import static io.jvmmemory.behaviour.SharedGraph.volatileField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.thread.Atomics;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compare-and-set, and the ordering and atomicity of volatile access. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AtomicsTest {
  private Jvm jvm;
  private JvmThread main;
  private HandleScope scope;

  private void start(Jvm.Builder builder, boolean shared) {
    jvm = (shared ? builder.shared() : builder).flags("-Xmx4m").build();
    main = jvm.newThread("main");
    scope = main.openScope();
  }

  @AfterEach
  void stop() {
    jvm.close();
  }

  private Handle array(String name, int length) {
    return scope.allocateArray(jvm.methodArea().load(name), length);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void elementsBehaveAsAnAtomicArrayOfTheHost(boolean shared) {
    start(Jvm.builder(), shared);
    Map<String, int[]> values =
        Map.of(
            "[Z",
            new int[] {0, 1},
            "[B",
            new int[] {0, -128, 127},
            "[C",
            new int[] {0, 65535, 1},
            "[S",
            new int[] {0, -1, 32767},
            "[I",
            new int[] {0, -1, 1 << 31});
    values.forEach(
        (name, choices) -> {
          Random random = new Random(1);
          Atomics model = array(name, 7).atomics();
          AtomicIntegerArray real = new AtomicIntegerArray(7);
          for (int step = 0; step < 500; step++) {
            int index = random.nextInt(7);
            int expected = choices[random.nextInt(choices.length)];
            int value = choices[random.nextInt(choices.length)];
            if (step % 4 == 0) {
              model.setInt(index, value);
              real.set(index, value);
            } else {
              assertThat(model.compareAndSetInt(index, expected, value))
                  .isEqualTo(real.compareAndSet(index, expected, value));
            }
            assertThat(IntStream.range(0, 7).map(model::getInt).boxed().toList().toString())
                .isEqualTo(real.toString());
          }
        });
    Atomics longs = array("[J", 2).atomics();
    longs.setLong(1, 1L << 40);
    assertThat(longs.compareAndSetLong(1, 0, 5)).isFalse();
    assertThat(longs.compareAndSetLong(1, 1L << 40, -5)).isTrue();
    assertThat(List.of(longs.getLong(0), longs.getLong(1))).containsExactly(0L, -5L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fieldsAreComparedAndChecked(boolean shared) {
    start(Jvm.builder(), shared);
    JvmClass type =
        jvm.methodArea()
            .define(
                ClassDefinition.named("Box")
                    .field("small", "B")
                    .staticField("big", "J")
                    .field("box", "LBox;"));
    Handle box = scope.allocate(type);
    Atomics atomics = box.atomics();
    JvmField small = type.field("small");
    JvmField link = type.field("box");
    Handle boxes = scope.allocateArray(type.arrayClass(), 1);

    assertThat(atomics.compareAndSetInt(small, 256, 1)).isFalse();
    assertThat(atomics.compareAndSetInt(small, 0, -1)).isTrue();
    assertThat(scope.mirror(type).atomics().compareAndSetLong(type.field("big"), 0, 1L << 40))
        .isTrue();
    assertThat(atomics.compareAndSet(link, box, null)).isFalse();
    assertThat(atomics.compareAndSet(link, null, box)).isTrue();

    assertThatThrownBy(() -> atomics.compareAndSetInt(small, -1, 128))
        .isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> atomics.compareAndSetLong(small, -1, 0))
        .isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> atomics.compareAndSet(link, box, boxes))
        .isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> atomics.getInt(0)).isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> boxes.atomics().setInt(0, 1))
        .isInstanceOf(TypeMismatchException.class);
    assertThatThrownBy(() -> boxes.atomics().set(0, boxes)).isInstanceOf(ArrayStoreException.class);
    assertThatThrownBy(() -> boxes.atomics().compareAndSet(1, null, box))
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
    assertThat(box.getInt(small)).isEqualTo(-1);
    assertThat(box.isSameObject(box.get(link))).isTrue();
    assertThat(scope.mirror(type).getLong(type.field("big"))).isEqualTo(1L << 40);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void youngObjectsThatOnlyAtomicStoresReachSurvive(boolean shared) {
    start(Jvm.builder(), shared);
    Handle old = array("[[I", 2);
    jvm.heap().collect();
    try (HandleScope inner = main.openScope()) {
      old.atomics().set(0, inner.allocateArray(jvm.methodArea().load("[I"), 3));
      old.atomics().compareAndSet(1, null, inner.allocateArray(jvm.methodArea().load("[I"), 4));
    }
    assertThat(jvm.heap().collectYoung().survivors()).isEqualTo(2);
    assertThat(List.of(old.get(0).length(), old.get(1).length())).containsExactly(3, 4);
  }

  /**
   * If the barrier sees each success once, with its true old value, then its calls form one chain.
   */
  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "true, true"})
  void barrierSeesExactlyTheSuccessfulSwaps(boolean shared, boolean threadSafe) throws Exception {
    Map<Integer, Integer> successors = new ConcurrentHashMap<>();
    start(
        Jvm.builder()
            .collector(
                watchedBy(
                    new WriteBarrier() {
                      @Override
                      public void beforeStore(int holder, int slot, int oldValue, int newValue) {
                        assertThat(successors.put(oldValue, newValue)).isNull();
                      }

                      @Override
                      public boolean isThreadSafe() {
                        return threadSafe;
                      }
                    })),
        shared);
    JvmClass object = jvm.methodArea().load("java.lang.Object");
    Handle cell = scope.allocateArray(object.arrayClass(), 1);
    GlobalHandle global = cell.newGlobal();
    IntFunction<Integer> swapper =
        number -> {
          int successes = 0;
          try (JvmThread thread = jvm.newThread("swapper");
              JvmThread.Entry entry = thread.enter()) {
            RawAccess raw = thread.raw();
            for (int i = 0; i < 10_000; i++) {
              long fresh = raw.allocate(object);
              long array = raw.resolve(global);
              long expected = i % 3 == 0 ? fresh : raw.atomics().getReference(array, 0);
              successes += raw.atomics().compareAndSetReference(array, 0, expected, fresh) ? 1 : 0;
            }
          }
          return successes;
        };

    List<Integer> successes = shared ? Hosts.run(4, swapper) : List.of(swapper.apply(0));

    List<Integer> chain =
        Stream.iterate(successors.get(0), Objects::nonNull, successors::get).toList();
    assertThat(chain.size())
        .isEqualTo(successors.size())
        .isEqualTo(successes.stream().mapToInt(count -> count).sum());
    assertThat(4L * chain.get(chain.size() - 1)).isEqualTo(cell.get(0).address());
  }

  private static CollectorFactory watchedBy(WriteBarrier barrier) {
    CollectorFactory base = Jvm.builder().collector("mark-sweep").configuration().collector();
    return new CollectorFactory() {
      @Override
      public String name() {
        return "watched";
      }

      @Override
      public Set<Capability> capabilities() {
        return Set.of();
      }

      @Override
      public HeapLayout defaultLayout() {
        return base.defaultLayout();
      }

      @Override
      public Collector create(CollectorContext context) {
        context.watchStoresBelow(Integer.MAX_VALUE, barrier);
        return base.create(context);
      }
    };
  }

  /**
   * Each of two threads writes its own flag and reads the other's. Plain stores let both read 0,
   * even on x86.
   */
  @ParameterizedTest
  @ValueSource(strings = {"Z", "I", "J", "LFlags;"})
  void volatileWriteIsNeverOvertakenByALaterRead(String descriptor) throws Exception {
    start(Jvm.builder(), true);
    int rounds = 20_000;
    JvmClass type =
        jvm.methodArea()
            .define(
                ClassDefinition.named("Flags")
                    .field(volatileField("f0", descriptor))
                    .field(volatileField("f1", descriptor)));
    Handle all = scope.allocateArray(type.arrayClass(), rounds);
    for (int i = 0; i < rounds; i++) {
      all.set(i, scope.allocate(type));
    }
    GlobalHandle global = all.newGlobal();
    AtomicInteger arrivals = new AtomicInteger();

    List<BitSet> missed =
        Hosts.run(
            2,
            number -> {
              JvmField own = type.field("f" + number);
              JvmField other = type.field("f" + (1 - number));
              BitSet zeros = new BitSet();
              try (JvmThread thread = jvm.newThread("racer");
                  JvmThread.Entry entry = thread.enter()) {
                RawAccess raw = thread.raw();
                for (int i = 0; i < rounds; i++) {
                  if (i % 200 == 0) {
                    // Running abreast is what makes the race likely.
                    arrivals.incrementAndGet();
                    while (arrivals.get() < 2 * (i / 200 + 1)) {
                      Thread.onSpinWait();
                    }
                  }
                  zeros.set(
                      i,
                      writeThenRead(raw, raw.getReference(raw.resolve(global), i), own, other)
                          == 0);
                }
              }
              return zeros;
            });

    assertThat(missed.get(0).intersects(missed.get(1))).isFalse();
  }

  private static long writeThenRead(RawAccess raw, long flags, JvmField own, JvmField other) {
    if (own.type() == ValueType.REFERENCE) {
      raw.setReference(flags, own, flags);
      return raw.getReference(flags, other);
    }
    if (own.type() == ValueType.LONG) {
      raw.setLong(flags, own, 1);
      return raw.getLong(flags, other);
    }
    raw.setInt(flags, own, 1);
    return raw.getInt(flags, other);
  }

  @Test
  void neitherAVolatileLongNorACopiedCharTears() throws Exception {
    start(Jvm.builder(), true);
    JvmClass type =
        jvm.methodArea().define(ClassDefinition.named("Wide").field(volatileField("bits", "J")));
    JvmField bits = type.field("bits");
    GlobalHandle wide = scope.allocate(type).newGlobal();
    GlobalHandle chars = array("[C", 1).newGlobal();

    List<Integer> torn =
        Hosts.run(
            2,
            number -> {
              int count = 0;
              try (JvmThread thread = jvm.newThread("racer");
                  JvmThread.Entry entry = thread.enter()) {
                RawAccess raw = thread.raw();
                long copy = raw.allocateArray(jvm.methodArea().load("[C"), 1);
                for (int i = 0; i < 500_000; i++) {
                  raw.setLong(raw.resolve(wide), bits, -(i & 1));
                  long seen = raw.getLong(raw.resolve(wide), bits);
                  raw.setInt(raw.resolve(chars), 0, (char) -(i & 1));
                  raw.copyElements(raw.resolve(chars), 0, copy, 0, 1);
                  count += (seen == 0 || seen == -1) && raw.getInt(copy, 0) % 0xFFFF == 0 ? 0 : 1;
                }
              }
              return count;
            });

    assertThat(torn).containsOnly(0);
  }
}
