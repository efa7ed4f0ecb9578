package io.jvmmemory.impl.inspect;

import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;

/**
 * Checks the heap before or after each collection, as HotSpot's {@code VerifyBeforeGC} and {@code
 * VerifyAfterGC} do.
 */
public final class HeapVerifier implements CollectionListener {
  private final HeapCore core;
  private final boolean before;
  private final boolean after;

  private HeapVerifier(HeapCore core, boolean before, boolean after) {
    this.core = core;
    this.before = before;
    this.after = after;
  }

  /** Has the heap verified, if the options ask for that. */
  public static void install(HeapCore core, Options options) {
    boolean before = options.get(JvmOptions.VERIFY_BEFORE_GC);
    boolean after = options.get(JvmOptions.VERIFY_AFTER_GC);
    if (before || after) {
      core.pauses().listeners().add(new HeapVerifier(core, before, after));
    }
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    if (before) {
      new Verification(core, "VerifyBeforeGC failed before a " + kind + " collection").run();
    }
  }

  @Override
  public void collectionFinished(CollectionEvent event) {
    if (after) {
      new Verification(core, "VerifyAfterGC failed after GC(" + event.id() + ") " + event.kind())
          .run();
    }
  }
}
