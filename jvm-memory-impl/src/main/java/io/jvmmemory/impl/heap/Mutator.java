package io.jvmmemory.impl.heap;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.sync.HostThread;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * All that one thread's fast paths read: the words, the stamp, the allocation buffer and the
 * barrier's limit. Raw access extends it, so that each is one load away.
 *
 * <p>The fast paths make no check of their own that the thread may run. While it may not (it is
 * outside a shared runtime, or ended, or a pause is in progress) it is <em>suspended</em>: its
 * stamp matches no reference and its buffer has no room, so every call takes the slow path, which
 * finds the reason.
 */
public abstract class Mutator {
  private static final long NO_STAMP = -1;
  private static final int[] NO_WORDS = {};

  /** Zeroing this far ahead brings the lines into the cache shortly before objects fill them. */
  private static final int ZERO_AHEAD_WORDS = 1024;

  private final HeapCore core;
  private final MutatorThread thread;
  private final boolean runtimeThread;
  private final boolean shared;

  protected int[] words;
  private long stamp = NO_STAMP;
  private int slowStoresBelow;

  // The buffer runs from top to end. It is zero up to zeroed, and the fast path stops at limit.
  private int top;
  private int limit;
  private int zeroed;
  private int end;

  final BufferPolicy buffers = new BufferPolicy();

  /**
   * Whether {@link Mutators} lists this among those that were granted room since the last pause.
   */
  boolean allocating;

  /** The host thread that needs no further check to enter, if there is one. */
  private @Nullable Thread admitted;

  // In a shared runtime: the host thread that is inside, and how many entries it has open.
  private final AtomicReference<@Nullable Thread> driver = new AtomicReference<>();
  private @Nullable HostThread host;
  private int entries;

  private boolean ended;

  /** The runtime's own thread has no buffer, and is not listed. */
  protected Mutator(HeapCore core, MutatorThread thread, boolean runtimeThread) {
    this.core = core;
    this.thread = thread;
    this.runtimeThread = runtimeThread;
    shared = core.safepoints.isShared();
    words = core.memory.words();
  }

  /** Returns the mutator of {@code thread}, which must be of this runtime. */
  public static Mutator of(JvmThread thread, HeapCore core) {
    if (thread.raw() instanceof Mutator own && own.core == core) {
      return own;
    }
    throw new ForeignObjectException("The " + thread + " belongs to another model JVM");
  }

  /** Returns the address in a raw reference that is valid and not null. */
  public final int address(long reference) {
    if (reference >>> Integer.SIZE != stamp) {
      throw invalid(reference);
    }
    return (int) reference;
  }

  public final int nullableAddress(long reference) {
    return reference == RawAccess.NULL ? 0 : address(reference);
  }

  /** Returns a raw reference to an object. The thread is not suspended. */
  public final long reference(int object) {
    return stamp << Integer.SIZE | Integer.toUnsignedLong(object);
  }

  public final long nullableReference(int object) {
    return object == 0 ? RawAccess.NULL : reference(object);
  }

  private RuntimeException invalid(long reference) {
    checkActive();
    if (reference == RawAccess.NULL) {
      return new NullPointerException("The raw reference is null");
    }
    return new StaleReferenceException(
        "Raw reference 0x"
            + Long.toHexString(reference)
            + " is from before a collection, or from another model JVM:"
            + " keep objects in handles or frames across allocation, class loading, collect and poll");
  }

  /** Stores a reference in a slot of {@code holder}, past the barrier if it watches that slot. */
  protected final void storeReference(int holder, int slot, int value) {
    if (slot < slowStoresBelow) {
      core.barriers.store(holder, slot, value);
    } else {
      words[slot] = value;
    }
  }

  /** Returns whether {@link #bump} can take {@code size} words. */
  protected final boolean hasRoom(int size) {
    return size <= limit - top;
  }

  /** Takes zeroed words that the buffer has room for, as an object with this class word. */
  protected final int bump(int classId, int size) {
    int object = top;
    top = object + size;
    words[object + Memory.CLASS_WORD] = classId;
    return object;
  }

  /** Allocates an object of any size, wherever there is room. This is a safepoint. */
  public final int allocateSlowly(RuntimeClass type, int classId, int size) {
    checkActive();
    // Until the object exists, nothing else may be keeping its class.
    type.loader().hold();
    try {
      int object = allocateAtSafepoint(type, classId, size);
      core.pauses.allocated(object, type, size);
      return object;
    } finally {
      type.loader().release();
    }
  }

  private int allocateAtSafepoint(RuntimeClass type, int classId, int size) {
    core.pauses.poll();
    if (size > end - top) {
      int object = core.allocator.allocate(this, type, size);
      if (object != top || top == end) {
        Arrays.fill(words, object, object + size, 0);
        words[object + Memory.CLASS_WORD] = classId;
        return object;
      }
    }
    if (size > zeroed - top) {
      int target = top + size + Math.min(ZERO_AHEAD_WORDS, end - top - size);
      Arrays.fill(words, zeroed, target, 0);
      zeroed = target;
    }
    limit = core.pauses.seesEveryAllocation() ? 0 : zeroed;
    return bump(classId, size);
  }

  /** Offers a safepoint. */
  public final void poll() {
    checkActive();
    core.pauses.poll();
  }

  final void startBuffer(int start, int newEnd) {
    top = start;
    zeroed = start;
    end = newEnd;
    limit = 0;
  }

  final int bufferTop() {
    return top;
  }

  final int unusedWords() {
    return end - top;
  }

  final void makeBufferWalkable() {
    core.memory().makeGap(top, end);
    startBuffer(top, end);
  }

  final void retireBuffer() {
    buffers.retired(end - top);
    if (top < end) {
      core.memory().makeGap(top, end);
      try {
        core.spaces.release(top, end);
      } catch (Throwable e) {
        throw core.mutators.breakWith(e);
      }
    }
    startBuffer(0, 0);
  }

  /** Enters the model, for a handle call or for {@link JvmThread#enter}. */
  public final void enter() {
    if (Thread.currentThread() != admitted) {
      enterSlowly();
    }
  }

  /** Undoes one {@link #enter}. */
  public final void exit() {
    if (shared && --entries == 0) {
      HostThread leaving = requireNonNull(host);
      suspend();
      driver.setRelease(null);
      core.safepoints.exit(leaving);
    }
  }

  private void enterSlowly() {
    Thread caller = Thread.currentThread();
    if (!shared || driver.get() == caller) {
      checkActive();
      entries++;
      return;
    }
    core.safepoints.checkNotStopped();
    HostThread entering = core.safepoints.enter();
    try {
      claimFor(caller);
    } catch (IllegalStateException e) {
      core.safepoints.exit(entering);
      throw e;
    }
    host = entering;
    entries = 1;
    resume();
  }

  private void claimFor(Thread caller) {
    Thread other = driver.compareAndExchange(null, caller);
    if (other != null && (other.isAlive() || !driver.compareAndSet(other, caller))) {
      throw new IllegalStateException(
          "Model thread \""
              + thread.name()
              + "\" is in use by host thread \""
              + other.getName()
              + "\": give each host thread a model thread of its own");
    }
    // Only now is it certain that no other host thread is closing this thread.
    if (ended) {
      driver.set(null);
      checkNotEnded();
    }
  }

  /** Returns whether the calling host thread has an entry open. */
  public final boolean isEntered() {
    return !shared || driver.get() == Thread.currentThread();
  }

  /**
   * Throws, with the reason, unless the calling host thread may use this thread's frames and
   * references.
   */
  public final void checkActive() {
    if (Thread.currentThread() == admitted) {
      return;
    }
    core.safepoints.checkUsable();
    checkNotEnded();
    checkState(
        isEntered(),
        "In a shared JVM, raw references and frames are valid only inside enter() of their thread, \"%s\"",
        thread.name());
    if (stamp == NO_STAMP) {
      core.safepoints.checkNotStopped();
    }
  }

  private void checkNotEnded() {
    checkState(!ended, "Thread \"%s\" is closed", thread.name());
  }

  public final boolean isEnded() {
    return ended;
  }

  final void suspend() {
    admitted = null;
    stamp = NO_STAMP;
    limit = 0;
    thread.setActive(false);
  }

  /** Takes up the runtime's current stamp and barrier, if this thread is inside. */
  final void resume() {
    if (!ended && core.safepoints.isIntact() && (!shared || hasLiveDriver())) {
      admitted = core.safepoints.confinedTo();
      stamp = core.pauses.stamp();
      slowStoresBelow = core.barriers.slowBelow();
      limit = core.pauses.seesEveryAllocation() ? 0 : zeroed;
      thread.setActive(true);
    }
  }

  /** A host thread that died inside leaves this thread suspended from the next pause on. */
  private boolean hasLiveDriver() {
    Thread current = driver.get();
    return current != null && (current == Thread.currentThread() || current.isAlive());
  }

  final void end() {
    ended = true;
    words = NO_WORDS;
    buffers.forgetSpace();
    suspend();
  }

  final MutatorThread thread() {
    return thread;
  }

  final boolean isRuntimeThread() {
    return runtimeThread;
  }
}
