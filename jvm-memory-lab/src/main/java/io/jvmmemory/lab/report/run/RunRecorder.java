package io.jvmmemory.lab.report.run;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.lab.report.View;
import org.jspecify.annotations.Nullable;

/**
 * Records a runtime's occupancy and collections, whatever its collector, until it is closed. Long
 * runs are sampled, so what it keeps does not grow with the run or with the heap. It changes
 * nothing that the runtime does, and leaves its walks of the heap out of the times that it records.
 */
public final class RunRecorder implements View, AutoCloseable {
  private final Jvm jvm;
  private final Listener listener = new Listener();

  /** It has a lock, which must not be held while this waits for the world to stop. */
  private final Recording recording;

  private boolean closed;

  private RunRecorder(Jvm jvm) {
    this.jvm = jvm;
    recording =
        new Recording(
            jvm.heap().usage().stream().map(SpaceUsage::name).toList(), jvm.heap().statistics());
  }

  /** Starts recording. */
  public static RunRecorder start(Jvm jvm) {
    RunRecorder recorder = new RunRecorder(jvm);
    recorder.sample();
    jvm.heap().addListener(recorder.listener);
    return recorder;
  }

  /** Notes the occupancy now. Without this it is known only at collections and at both ends. */
  public void sample() {
    sample(null);
  }

  private void sample(@Nullable CollectionEvent finished) {
    recording.add(Levels.of(jvm), jvm.heap().statistics(), finished);
  }

  /** Maps the heap as it is left, and stops recording. Call this before the runtime is closed. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    jvm.heap().removeListener(listener);
    try {
      sample();
      recording.end(Snapshot.of(jvm));
    } catch (BrokenJvmException e) {
      // The caller has met this failure already, and the history up to it is still worth showing.
    }
  }

  @Override
  public String id() {
    return "run";
  }

  @Override
  public String label() {
    return "Collections";
  }

  @Override
  public Object data() {
    return recording.data();
  }

  private final class Listener implements CollectionListener {
    private @Nullable Snapshot before;

    @Override
    public void collectionStarted(CollectionKind kind, CollectionCause cause) {
      sample();
      before = recording.wants(kind, cause) ? snapshot() : null;
    }

    @Override
    public void collectionFinished(CollectionEvent event) {
      sample(event);
      if (before != null) {
        recording.add(event, before, snapshot());
        before = null;
      }
    }

    private Snapshot snapshot() {
      long start = System.nanoTime();
      Snapshot snapshot = Snapshot.of(jvm);
      recording.discount(System.nanoTime() - start);
      return snapshot;
    }
  }
}
