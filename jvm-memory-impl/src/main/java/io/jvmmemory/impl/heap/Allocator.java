package io.jvmmemory.impl.heap;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.AllocationRequest.Attempt;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.thread.JvmThread;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The allocation slow path: asks the collector for room, and has it collect until there is some.
 */
final class Allocator {
  private final Safepoints safepoints;
  private final Memory memory;
  private final Spaces spaces;
  private final Pauses pauses;
  private final Barriers barriers;
  private final boolean useBuffers;
  private @Nullable Ceiling ceiling;
  Consumer<JvmOutOfMemoryException> observer = error -> {};

  // How many threads took a buffer since collection number epoch, and in the epoch before it.
  private long epoch;
  private int bufferedThreads;
  private int earlierBufferedThreads;

  Allocator(
      Safepoints safepoints,
      Memory memory,
      Spaces spaces,
      Pauses pauses,
      Barriers barriers,
      Options options) {
    this.safepoints = safepoints;
    this.memory = memory;
    this.spaces = spaces;
    this.pauses = pauses;
    this.barriers = barriers;
    useBuffers = options.get(JvmOptions.USE_TLAB);
  }

  /**
   * Returns room for an object, not yet zeroed. It may be the start of a new buffer of the mutator.
   */
  int allocate(Mutator mutator, RuntimeClass type, int words) {
    return safepoints.exclusively(
        () -> {
          pauses.allocatingSlowly();
          pauses.stepIfWanted();
          Request request = new Request(mutator, type, words);
          boolean belowCeiling = isBelowCeiling(words);
          if (belowCeiling && ask(request, Attempt.FIRST)) {
            return request.start;
          }
          request.wantsBuffer = false;
          pauses.collect(CollectionCause.ALLOCATION_FAILURE, /* full= */ !belowCeiling, request);
          if (isBelowCeiling(words) && ask(request, Attempt.AFTER_COLLECTION)) {
            return request.start;
          }
          pauses.collect(CollectionCause.LAST_RESORT, /* full= */ true, request);
          if (isBelowCeiling(words) && ask(request, Attempt.LAST)) {
            return request.start;
          }
          throw reported(
              new JvmOutOfMemoryException(JvmOutOfMemoryException.Area.HEAP, "Java heap space"));
        });
  }

  JvmOutOfMemoryException reported(JvmOutOfMemoryException error) {
    observer.accept(error);
    return error;
  }

  void limit(Ceiling newCeiling) {
    ceiling = newCeiling;
  }

  private boolean isBelowCeiling(int words) {
    return ceiling == null || ceiling.admits(words, spaces);
  }

  private boolean ask(Request request, Attempt attempt) {
    request.attempt = attempt;
    return pauses.guarded(
        () ->
            barriers.withoutBarriers(
                () -> {
                  if (attempt == Attempt.FIRST) {
                    request.wantsBuffer = givesUpBuffer(request.mutator);
                  }
                  boolean granted = pauses.collector().allocate(request);
                  checkState(
                      granted == (request.start != 0),
                      "allocate() must return whether it called grant()");
                  return granted;
                }));
  }

  private boolean givesUpBuffer(Mutator mutator) {
    if (!useBuffers || mutator.isRuntimeThread() || mutator.buffers.keeps(mutator.unusedWords())) {
      return false;
    }
    mutator.retireBuffer();
    if (epoch != pauses.collections()) {
      epoch = pauses.collections();
      earlierBufferedThreads = bufferedThreads;
      bufferedThreads = 0;
    }
    if (mutator.buffers.joins(epoch)) {
      bufferedThreads++;
    }
    return true;
  }

  private final class Request implements AllocationRequest {
    private final Mutator mutator;
    private final RuntimeClass type;
    private final int words;
    private Attempt attempt = Attempt.FIRST;
    private boolean wantsBuffer;
    private int wantedWords;
    private int start;

    Request(Mutator mutator, RuntimeClass type, int words) {
      this.mutator = mutator;
      this.type = type;
      this.words = words;
    }

    @Override
    public int words() {
      return words;
    }

    @Override
    public int bufferWords(int capacityWords) {
      if (!wantsBuffer) {
        return 0;
      }
      int threads = Math.max(bufferedThreads, earlierBufferedThreads);
      long ceilingWords = ceiling == null ? capacityWords : ceiling.bytes() / Memory.WORD_BYTES;
      wantedWords = mutator.buffers.nextWords((int) Math.min(capacityWords, ceilingWords), threads);
      return Math.min(wantedWords, Integer.MAX_VALUE - words) & ~1;
    }

    @Override
    public boolean wantsBuffer() {
      return wantsBuffer;
    }

    @Override
    public Attempt attempt() {
      return attempt;
    }

    @Override
    public JvmClass type() {
      return type;
    }

    @Override
    public JvmThread thread() {
      return mutator.thread();
    }

    @Override
    public void grant(int from, int to) {
      checkState(
          start == 0 && !safepoints.hasStoppedTheWorld(),
          "grant() may be called once, from allocate()");
      boolean sized = wantsBuffer ? to - from >= words : to - from == words;
      if (!sized
          || from < memory.start()
          || to < from
          || to > memory.end()
          || ((from | to) & 1) != 0) {
        throw new IllegalArgumentException(
            "Cannot grant words "
                + from
                + " to "
                + to
                + " for "
                + (wantsBuffer ? "at least " : "exactly ")
                + words
                + ": addresses are even, and lie from "
                + memory.start()
                + " to "
                + memory.end());
      }
      start = from;
      spaces.granted(mutator, to - from);
      if (to - from > words) {
        mutator.startBuffer(from, to);
        mutator.buffers.started(spaces.containing(from), to - from, wantedWords);
      } else {
        mutator.buffers.allocatedOutside(words);
      }
    }
  }
}
