package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.RootPath;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A runtime with a reference queue, and a clock that only the test moves. */
abstract class ReferenceFixture extends RuntimeFixture {
  References references;
  Handle queue;
  long millis;

  void start(Setup setup) {
    start(setup, "-XX:+VerifyAfterGC");
  }

  void start(Setup setup, String flags) {
    start(setup.builder().flags(flags).softReferenceClock(() -> millis));
    references = scope.references();
    queue = references.newQueue();
  }

  /** Returns a reference, on the queue, that takes over from the handle {@code referent}. */
  Handle weaken(ReferenceKind kind, Handle referent) {
    Handle reference = references.newReference(kind, referent, queue);
    referent.release();
    return reference;
  }

  /** Returns the value of the node that {@code reference} refers to, and keeps no handle to it. */
  int valueBehind(Handle reference) {
    try (HandleScope inner = main.openScope()) {
      return inner.references().get(reference).getInt(value);
    }
  }

  /** Empties the queue, which must hold exactly these references. */
  void assertQueued(Handle... expected) {
    assertThat(
            Stream.generate(() -> references.poll(queue))
                .takeWhile(Objects::nonNull)
                .map(Handle::address)
                .toList())
        .containsExactlyInAnyOrderElementsOf(Stream.of(expected).map(Handle::address).toList());
  }

  /** Moves the survivors through every generation. */
  void age() {
    for (int i = 0; i < 5; i++) {
      heap.collectYoung();
    }
    heap.collect();
  }

  /** Returns the slots on the shortest path to the node with this value, if it is alive. */
  Optional<List<String>> pathTo(int number) {
    HeapObject target =
        objects().stream()
            .filter(object -> object.type().equals(node) && object.bits(value) == number)
            .findFirst()
            .orElseThrow();
    return heap.pathFromRoot(target)
        .map(path -> path.steps().stream().map(RootPath.Step::slot).toList());
  }
}
