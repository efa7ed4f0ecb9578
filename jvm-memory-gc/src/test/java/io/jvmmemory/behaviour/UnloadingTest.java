package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UnloadingTest extends RuntimeFixture {
  private static ClassDefinition guestDefinition() {
    return ClassDefinition.named("Guest")
        .field("number", "I")
        .field("other", "LGuest;")
        .staticField("kept", OBJECT)
        .staticMethod("run", "()V", 0, 0);
  }

  private JvmClassLoader newLoader() {
    return jvm.methodArea().newLoader("guest", jvm.methodArea().bootLoader());
  }

  @Test
  void loadersAskTheirParentAndHaveNamespacesOfTheirOwn() {
    JvmClassLoader left = newLoader();
    JvmClassLoader right = newLoader();
    JvmClassLoader child = jvm.methodArea().newLoader("child", left);
    JvmClass first = left.define(guestDefinition());
    JvmClass second = right.define(guestDefinition());

    assertThat(child.load("Guest")).isSameAs(first).isNotSameAs(second);
    assertThat(child.load("[LGuest;").loader()).isSameAs(left);
    assertThat(child.load("Node")).isSameAs(node);
    assertThat(child.classes()).isEmpty();
    assertThatThrownBy(() -> load("Guest")).isInstanceOf(LinkageException.class);
    assertThatThrownBy(() -> child.define(guestDefinition())).isInstanceOf(LinkageException.class);
    assertThatThrownBy(
            () -> scope.allocate(first).set(first.field("other"), scope.allocate(second)))
        .isInstanceOf(TypeMismatchException.class);
  }

  @OnEveryCollector
  void eachKindOfUseKeepsALoaderUntilItEnds(String collector) {
    start(collector, "");
    Map<String, Function<JvmClass, Runnable>> uses = new LinkedHashMap<>();
    uses.put("instance", type -> scope.allocate(type)::release);
    uses.put("array", type -> scope.allocateArray(type.arrayClass().arrayClass(), 0)::release);
    uses.put(
        "initialization that completes",
        type -> initializing(type, thread -> thread.initialization().complete(type)));
    uses.put(
        "initialization that fails",
        type -> initializing(type, thread -> thread.initialization().fail(type)));
    uses.put("initialization that is abandoned", type -> initializing(type, JvmThread::close));
    uses.put("mirror", type -> scope.mirror(type)::release);
    uses.put("array's mirror", type -> scope.mirror(type.arrayClass())::release);
    uses.put("loader object", type -> scope.loaderObject(type.loader())::release);
    uses.put("child", type -> jvm.methodArea().newLoader("child", type.loader())::close);
    uses.put(
        "child's instance",
        type -> {
          try (JvmClassLoader child = jvm.methodArea().newLoader("child", type.loader())) {
            return scope.allocate(child.define(ClassDefinition.named("Other")))::release;
          }
        });
    uses.put(
        "sibling's static",
        type -> {
          JvmClass holder = newLoader().define(guestDefinition());
          setStatic(holder, raw.allocate(type));
          return holder.loader()::close;
        });
    uses.put(
        "frame",
        type -> {
          stack.push(type.method("run", "()V"));
          return stack::pop;
        });

    uses.forEach(
        (name, use) -> {
          JvmClass guest = newLoader().define(guestDefinition());
          setStatic(guest, raw.newString(name));
          Runnable end = use.apply(guest);
          guest.loader().close();

          heap.collect();
          heap.collect();
          assertThat(guest.loader().isUnloaded()).as(name).isFalse();
          assertThat(raw.readString(raw.getReference(raw.mirror(guest), guest.field("kept"))))
              .isEqualTo(name);

          end.run();
          heap.collect();
          assertThat(jvm.methodArea().loaders())
              .as(name)
              .containsExactly(jvm.methodArea().bootLoader());
        });
  }

  private void setStatic(JvmClass owner, long object) {
    raw.setReference(raw.mirror(owner), owner.field("kept"), object);
  }

  @OnEveryCollector
  void anOperationInProgressKeepsItsLoader(String collector) {
    // The phases put a full collection, which is every eighth, at each of the safepoints.
    for (int phase = 0; phase < 8; phase++) {
      start(collector, "-XX:StressGCInterval=1");
      IntStream.range(0, phase).forEach(i -> main.poll());
      JvmClass allocated = newLoader().define(guestDefinition());
      allocated.loader().close();
      Handle instance = scope.allocate(allocated);
      JvmClass mirrored = newLoader().define(ClassDefinition.named("Plain"));
      mirrored.loader().close();
      scope.mirror(mirrored);
      JvmClassLoader defining = newLoader();
      defining.close();
      JvmClass defined = defining.define(guestDefinition());
      scope.allocateArray(defined.arrayClass(), 3);

      heap.collect();

      assertThat(instance.type()).isSameAs(allocated);
      assertThat(jvm.methodArea().loaders()).hasSize(4);
    }
  }

  @OnEveryCollector
  void staticsKeepNeitherTheirLoaderNorAnythingAfterIt(String collector) {
    start(collector, "");
    JvmClass guest = newLoader().define(guestDefinition());
    GlobalHandle payload;
    Handle weak;
    try (HandleScope inner = main.openScope()) {
      Handle all = inner.allocateArray(load("[Ljava.lang.Object;"), 3);
      all.set(0, inner.allocate(guest));
      all.set(1, inner.loaderObject(guest.loader()));
      all.set(2, inner.allocate(node));
      setStatic(guest, all.raw());
      payload = all.get(2).newWeakGlobal();
      weak = scope.references().newReference(ReferenceKind.WEAK, inner.mirror(guest), null);
    }
    heap.collect();
    assertThat(scope.references().isCleared(weak)).isFalse();

    guest.loader().close();
    heap.collect();

    assertThat(guest.loader().isUnloaded()).isTrue();
    assertThat(scope.resolve(payload)).isNull();
    assertThat(scope.references().isCleared(weak)).isTrue();
    assertThat(objects()).extracting(HeapObject::type).doesNotContain(node, guest);
    assertThat(jvm.methodArea().classes()).doesNotContain(guest);
  }

  @OnEveryCollector
  void anObjectAwaitingFinalizationKeepsItsLoader(String collector) {
    start(collector, "");
    JvmClass guest = newLoader().define(guestDefinition().method("finalize", "()V", 1, 0));
    setStatic(guest, raw.newString("static"));
    raw.allocate(guest);
    guest.loader().close();

    heap.collect();
    Handle revived = scope.references().pollFinalizable();

    assertThat(scope.mirror(revived.type()).get(guest.field("kept")).readString())
        .isEqualTo("static");
  }

  @Test
  void aYoungCollectionUnloadsNothing() {
    JvmClass guest = newLoader().define(guestDefinition());
    GlobalHandle mirror = raw.newWeakGlobal(raw.mirror(guest));
    guest.loader().close();

    assertThat(heap.collectYoung().kind()).isEqualTo(CollectionKind.YOUNG);

    assertThat(guest.loader().isUnloaded()).isFalse();
    assertThat(raw.resolve(mirror)).isEqualTo(raw.mirror(guest));
  }

  @OnEveryCollector
  void anUnloadedClassIsRefusedEvenOnceItsIdIsReused(String collector) {
    start(collector, "");
    JvmClass guest = newLoader().define(guestDefinition());
    JvmClass array = guest.arrayClass();
    JvmClassLoader loader = guest.loader();
    JvmField number = guest.field("number");
    JvmField kept = guest.field("kept");
    JvmMethod run = guest.method("run", "()V");
    loader.close();
    heap.collect();

    for (int i = 0; i < 3; i++) {
      JvmClass successor = newLoader().define(guestDefinition());
      Handle instance = scope.allocate(successor);
      List<Runnable> uses =
          List.of(
              () -> scope.allocate(guest),
              () -> scope.allocateArray(array, 1),
              () -> scope.mirror(guest),
              () -> scope.loaderObject(loader),
              () -> instance.getInt(number),
              () -> scope.mirror(successor).get(kept),
              () -> stack.push(run),
              () -> array.arrayClass(),
              () -> loader.load("Guest"),
              () -> loader.define(ClassDefinition.named("Late")),
              () -> jvm.methodArea().newLoader("child", loader),
              () -> jvm.codeCache().find(run),
              () -> jvm.codeCache().install(run, "code", 1));
      assertThat(uses)
          .allSatisfy(
              use ->
                  assertThatThrownBy(use::run)
                      .isInstanceOf(StaleReferenceException.class)
                      .hasMessageContaining("unloaded"));
    }
  }

  @OnEveryCollector
  void reusedIdsGiveNoObjectAnotherShape(String collector) {
    start(collector, "");
    reuseIds();
  }

  @Test
  void reusedIdsAreSafeInASweptOldGeneration() {
    start("generational", "-XX:OldCollector=mark-sweep");
    reuseIds();
  }

  private void reuseIds() {
    Random random = new Random(3);
    Map<Integer, Handle> live = new HashMap<>();
    for (int round = 0; round < 1500; round++) {
      ClassDefinition shape = guestDefinition();
      for (int i = random.nextInt(80); i > 0; i--) {
        shape.field("f" + i, random.nextBoolean() ? "J" : OBJECT);
      }
      try (JvmClassLoader loader = newLoader()) {
        JvmClass guest = loader.define(shape);
        Handle instance = scope.allocate(guest);
        for (JvmField field : guest.instanceFields()) {
          if (field.type() == ValueType.LONG) {
            instance.setLong(field, -1);
          }
        }
        instance.setInt(guest.field("number"), round);
        setStatic(guest, raw.newString("round " + round));
        Optional.ofNullable(live.put(random.nextInt(40), instance)).ifPresent(Handle::release);
      }
      if (round % 20 == 19) {
        heap.collectYoung();
      } else if (round % 50 == 0) {
        heap.collect();
      } else if (round % 50 == 10) {
        assertThat(objects().stream().mapToLong(HeapObject::sizeBytes).sum())
            .isLessThanOrEqualTo(usedBytes());
      }
    }

    heap.collect();
    assertThat(jvm.methodArea().loaders()).hasSize(live.size() + 1);
    for (Handle instance : live.values()) {
      JvmClass type = instance.type();
      assertThat(scope.mirror(type).get(type.field("kept")).readString())
          .isEqualTo("round " + instance.getInt(type.field("number")));
    }
  }

  @OnEveryCollector
  @Tag("acceptance")
  void aHundredThousandLoadersLeaveMetaspaceAndTheHostFlat(String collector) {
    start(collector, "-Xmx128m");
    List<Long> hostBytes = new ArrayList<>();
    heap.addListener(
        event -> {
          System.gc();
          hostBytes.add(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        });
    long peak = 0;
    for (int i = 0; i < 100_000; i++) {
      try (JvmClassLoader loader = newLoader()) {
        JvmClass guest = loader.define(guestDefinition());
        setStatic(guest, raw.allocate(guest));
        jvm.codeCache().install(guest.method("run", "()V"), new byte[1000], 1000);
      }
      peak = Math.max(peak, jvm.metadata().usage().committedBytes());
    }

    long growth = hostBytes.get(hostBytes.size() - 1) - hostBytes.get(1);
    System.out.printf(
        "%s: %d collections, Metaspace at most %d KB, host grew by %d KB%n",
        collector, events.size(), peak >> 10, growth >> 10);
    assertThat(events)
        .extracting(CollectionEvent::cause)
        .containsOnly(CollectionCause.METADATA_THRESHOLD);
    assertThat(peak).isLessThanOrEqualTo(21 << 20);
    assertThat(growth).isLessThan(500_000);
  }

  @Test
  void closedLoadersWithoutClassesDoNotPileUp() {
    JvmClassLoader held = newLoader();
    for (int i = 0; i < 100_000; i++) {
      newLoader().close();
    }
    assertThat(jvm.methodArea().loaders()).contains(held).hasSizeLessThanOrEqualTo(16_384 + 2);
    assertThat(events)
        .extracting(CollectionEvent::cause)
        .hasSize(6)
        .containsOnly(CollectionCause.METADATA_THRESHOLD);
  }

  private Runnable initializing(JvmClass type, Consumer<JvmThread> ending) {
    JvmThread initializer = jvm.newThread("initializer");
    initializer.initialization().begin(type);
    return () -> ending.accept(initializer);
  }
}
