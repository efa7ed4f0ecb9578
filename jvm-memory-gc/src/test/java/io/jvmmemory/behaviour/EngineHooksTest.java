package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.heap.HeapUsage;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls that an execution engine needs, and other embedders rarely do. */
class EngineHooksTest extends RuntimeFixture {
  @Test
  void operandsAreReadInPlaceByTheSlotsAboveThem() {
    Frame pushed = stack.push(method("()V", 0, 6));
    pushed.pushLong(Long.MIN_VALUE + 5);
    pushed.pushFloat(1.5f);
    pushed.pushDouble(-2.25);
    pushed.pushInt(7);

    for (Frame frame : List.of(pushed, stack.top())) {
      assertThat(frame.peekInt(0)).isEqualTo(7);
      assertThat(frame.peekDouble(1)).isEqualTo(-2.25);
      assertThat(frame.peekFloat(3)).isEqualTo(1.5f);
      assertThat(frame.peekLong(4)).isEqualTo(Long.MIN_VALUE + 5);
      assertThatThrownBy(() -> frame.peekFloat(0)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> frame.peekLong(1)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> frame.peekDouble(2)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> frame.peekInt(4)).isInstanceOf(TypeMismatchException.class);
      assertThatThrownBy(() -> frame.peekLong(5)).isInstanceOf(OperandStackException.class);
      assertThatThrownBy(() -> frame.peekInt(-1)).isInstanceOf(OperandStackException.class);
      assertThat(frame.operandCount()).isEqualTo(6);
    }
  }

  @Test
  void aNativeStubGetsAFrameButNoLookupFindsIt() {
    JvmMethod stub = node.newNativeStub("scale", "(J)I", /* isStatic= */ false);
    Frame caller = stack.push(method("()V", 0, 3));
    caller.pushHandle(newNode(6));
    caller.pushLong(7);

    Frame frame = stack.push(stub);
    frame.pushInt(frame.getHandle(0).getInt(value) * (int) frame.getLong(1));
    stack.pop();

    assertThat(caller.popInt()).isEqualTo(42);
    assertThat(stub.isNative()).isTrue();
    assertThatThrownBy(() -> node.method("scale", "(J)I")).isInstanceOf(LinkageException.class);
    assertThatThrownBy(() -> node.newNativeStub("scale", "(J", /* isStatic= */ true))
        .isInstanceOf(LinkageException.class);
  }

  @Test
  void findLoadedNeitherLoadsNorAsksTheParent() {
    JvmClassLoader loader = newLoader();

    assertThat(loader.findLoaded("Node")).isEmpty();
    assertThat(loader.load("Node")).isSameAs(node);
    assertThat(loader.findLoaded("Node")).containsSame(node);
  }

  @Test
  void anInitiatingLoaderKnowsTheClassAndKeepsIt() {
    JvmClassLoader definer = newLoader();
    JvmClassLoader initiator = newLoader();
    JvmClass guest = definer.define(ClassDefinition.named("Guest"));
    JvmClass namesake = newLoader().define(ClassDefinition.named("Guest"));

    initiator.initiate(guest);
    definer.close();
    heap.collect();

    assertThat(initiator.load("Guest")).isSameAs(guest);
    assertThat(initiator.classes()).isEmpty();
    assertThat(definer.isUnloaded()).isFalse();
    assertThatThrownBy(() -> initiator.initiate(namesake)).isInstanceOf(LinkageException.class);
    assertThatThrownBy(() -> initiator.initiate(guest.arrayClass()))
        .isInstanceOf(IllegalArgumentException.class);

    initiator.close();
    heap.collect();

    assertThat(definer.isUnloaded()).isTrue();
  }

  @Test
  void aMirrorLeadsBackToItsClass() {
    for (JvmClass type : List.of(node, node.arrayClass())) {
      Handle mirror = scope.mirror(type);
      heap.collect();
      assertThat(raw.mirroredClass(mirror.raw())).isSameAs(type);
    }
    assertThatThrownBy(() -> raw.mirroredClass(raw.allocate(node)))
        .isInstanceOf(TypeMismatchException.class);
  }

  @OnEveryCollector
  void aLoaderAndTheObjectBoundToItKeepEachOther(String collector) {
    start(collector, "-XX:+VerifyAfterGC");
    JvmClassLoader loader = newLoader();
    Handle object = newLoaderObject();
    GlobalHandle watch = object.newWeakGlobal();
    raw.bindLoader(loader, object.raw());
    object.release();
    heap.collectYoung();
    heap.collect();

    Handle again = scope.loaderObject(loader);
    Handle watched = scope.resolve(watch);
    assertThat(again.isSameObject(watched)).isTrue();
    watched.release();
    loader.close();
    heap.collect();
    assertThat(raw.boundLoader(again.raw())).isSameAs(loader);
    assertThat(loader.isUnloaded()).isFalse();

    again.release();
    heap.collect();
    assertThat(loader.isUnloaded()).isTrue();
    assertThat(watch.isCleared()).isTrue();
  }

  @Test
  void aLoaderAndAnObjectAreEachBoundOnce() {
    JvmClassLoader loader = newLoader();
    JvmClassLoader other = newLoader();
    Handle object = newLoaderObject();
    Handle spare = scope.allocate(object.type());
    raw.bindLoader(loader, object.raw());

    assertThatThrownBy(() -> raw.bindLoader(other, object.raw()))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> raw.bindLoader(loader, spare.raw()))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> raw.bindLoader(other, raw.allocate(node)))
        .isInstanceOf(TypeMismatchException.class);
    assertThat(raw.boundLoader(spare.raw())).isSameAs(jvm.methodArea().bootLoader());
  }

  @OnEveryCollector
  void deferredReferencesWaitForTheEngineOldestFirst(String collector) {
    start(Jvm.builder().collector(collector).flags("-Xmx2m -XX:+VerifyAfterGC").deferEnqueueing());
    References references = scope.references();
    Handle queue = references.newQueue();
    Handle first = newClearedReference(queue);
    Handle second = newClearedReference(queue);
    GlobalHandle watch = second.newWeakGlobal();
    second.release();
    heap.collectYoung();
    heap.collect();

    assertThat(references.poll(queue)).isNull();
    assertThat(references.get(first)).isNull();
    assertThat(references.pollCleared().isSameObject(first)).isTrue();
    assertThat(references.pollCleared().isSameObject(scope.resolve(watch))).isTrue();
    assertThat(references.pollCleared()).isNull();
  }

  @Test
  void noReferenceWaitsUnlessEnqueueingIsDeferred() {
    Handle queue = scope.references().newQueue();
    Handle reference = newClearedReference(queue);

    assertThat(scope.references().pollCleared()).isNull();
    assertThat(reference.isSameObject(scope.references().poll(queue))).isTrue();
  }

  /** HotSpot 17 reports the same totalMemory() and maxMemory() for Serial and G1. */
  @ParameterizedTest
  @CsvSource({
    "generational, -Xms20m -Xmn10m, 1, 19456, 19456",
    "generational, -Xms12m -Xmn10m, 1, 11264, 19456",
    "garbage-first, -Xms20m, 0, 20480, 20480",
    "copying, -Xms20m, 1, 10240, 10240",
    "mark-compact, -Xms20m, 0, 20480, 20480"
  })
  void totalUsageLeavesOutTheCopyReserves(
      String collector, String flags, int reserves, long committedKb, long maxKb) {
    start(collector, "-Xmx20m " + flags);
    newArray("[B", 100_000);
    List<SpaceSize> copyReserves = jvm.configuration().geometry().copyReserves();

    assertThat(copyReserves).hasSize(reserves);
    assertThat(copyReserves.stream().mapToLong(SpaceSize::maxBytes).sum())
        .isEqualTo((20 << 20) - (maxKb << 10));
    assertThat(heap.totalUsage())
        .isEqualTo(new HeapUsage(usedBytes(), committedKb << 10, maxKb << 10));

    // The survivors are now in the space that was the reserve.
    heap.collectYoung();
    assertThat(heap.totalUsage().usedBytes()).isEqualTo(usedBytes()).isGreaterThan(100_000);
    assertThat(heap.totalUsage().committedBytes()).isEqualTo(committedKb << 10);
  }

  private JvmClassLoader newLoader() {
    return jvm.methodArea().newLoader("guest", jvm.methodArea().bootLoader());
  }

  private Handle newLoaderObject() {
    return scope.allocate(
        define(ClassDefinition.named("PluginLoader").extending("java.lang.ClassLoader")));
  }

  private Handle newClearedReference(Handle queue) {
    Handle referent = newNode(1);
    Handle reference = scope.references().newReference(ReferenceKind.WEAK, referent, queue);
    referent.release();
    heap.collect();
    return reference;
  }
}
