package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.Wait;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.References;
import org.jspecify.annotations.Nullable;

/** {@code java.lang.ref} and finalization. The JDK's own handler thread queues what is cleared. */
final class ReferenceNatives implements Library {
  private static final String REFERENCE = "java.lang.ref.Reference.";
  private static final String FINALIZER = Machine.GUEST_PACKAGE + "Finalizer.";

  /** The first of the cleared references that the handler has yet to take, linked as it expects. */
  private @Nullable GlobalHandle pending;

  /** Whether a collection has ended since the finalizer last found nothing to do. */
  private boolean mayFinalize;

  ReferenceNatives(Machine machine) {
    CollectionListener listener =
        (CollectionEvent event) -> {
          mayFinalize = true;
          machine.scheduler.wakeAll(Wait.Reason.COLLECTION);
        };
    machine.jvm.heap().addListener(listener);
  }

  /** JDK 17 starts the handler when it initializes {@code Reference}, and later ones by a call. */
  static void startHandler(Call call, int groupSlot) {
    for (JvmMethod method : call.machine.bootClass("java.lang.ref.Reference").declaredMethods()) {
      if (method.name().equals("startReferenceHandlerThread")) {
        call.pushReference(call.objectAt(groupSlot));
        call.invoke(method, Native.NOTHING);
      }
    }
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case REFERENCE + "hasReferencePendingList" -> call -> call.push(gather(call));
      case REFERENCE + "waitForReferencePendingList" -> this::awaitPending;
      case REFERENCE + "getAndClearReferencePendingList" -> this::takePending;
      case REFERENCE + "refersTo0", "java.lang.ref.PhantomReference.refersTo0" ->
          call -> call.push(referent(call) == call.nullableAt(1));
      case REFERENCE + "clear0", "java.lang.ref.PhantomReference.clear0" ->
          call -> call.raw.setReference(call.objectAt(0), referentField(call), RawAccess.NULL);
      // The model keeps the time of last use, and the JDK's code would overwrite it.
      case "java.lang.ref.SoftReference.get", REFERENCE + "get0" ->
          call -> call.pushReference(referent(call));
      case "java.lang.ref.SoftReference.<init>" ->
          StartUp.forward(REFERENCE + "<init>", method.descriptor());
      case "java.lang.ref.Finalizer.<clinit>", "java.lang.ref.Finalizer.startFinalizerThread" ->
          Native.NOTHING;
      case "java.lang.ref.Finalizer.runFinalization" ->
          StartUp.forward(FINALIZER + "finalizeAll", "()V");
      case FINALIZER + "finalizeNext" -> this::finalizeNext;
      case FINALIZER + "awaitCollection" ->
          call -> {
            if (!mayFinalize) {
              awaitCollection(call, Native.NOTHING);
            }
          };
      default -> null;
    };
  }

  private static JvmField referentField(Call call) {
    return call.machine.field(REFERENCE + "referent");
  }

  private static long referent(Call call) {
    return call.raw.getReference(call.objectAt(0), referentField(call));
  }

  /** Moves what collections have cleared to the pending list, and returns whether that has any. */
  private boolean gather(Call call) {
    References references = call.frame.localReferences().references();
    JvmField discovered = call.machine.field(REFERENCE + "discovered");
    for (Handle cleared; (cleared = references.pollCleared()) != null; cleared.release()) {
      call.raw.setReference(cleared.raw(), discovered, detachPending(call));
      pending = cleared.newGlobal();
    }
    return pending != null;
  }

  private long detachPending(Call call) {
    try (GlobalHandle first = pending) {
      pending = null;
      return first == null ? RawAccess.NULL : call.raw.resolve(first);
    }
  }

  private void awaitPending(Call call) {
    if (!gather(call)) {
      awaitCollection(call, this::awaitPending);
    }
  }

  private void takePending(Call call) {
    gather(call);
    call.pushReference(detachPending(call));
  }

  private void finalizeNext(Call call) {
    Handle object = call.frame.localReferences().references().pollFinalizable();
    if (object == null) {
      mayFinalize = false;
      call.push(false);
      return;
    }
    call.pushReference(object.raw());
    // What a finalizer throws is ignored (JLS 12.6).
    call.invokeVirtual(
        call.machine.method("java.lang.Object.finalize", "()V"),
        Native.returning(1),
        Native.returning(1));
  }

  private static void awaitCollection(Call call, Native then) {
    call.machine.scheduler.block(call.thread, Wait.forever(Wait.Reason.COLLECTION));
    call.proceed(then);
  }
}
