package io.jvmmemory.impl.heap;

import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * The mutators of a runtime's threads. One that has ended has neither roots nor a buffer, and
 * leaves the lists later, with others. Changing them takes the runtime's lock, and also this
 * object's monitor for the sake of {@link #breakWith}, whose caller may lack the lock.
 */
public final class Mutators implements RootSource {
  private final Safepoints safepoints;
  private final List<Mutator> all = new ArrayList<>();
  // Those that were granted room since the last pause, and before it. Only the former have buffers.
  private List<Mutator> allocating = new ArrayList<>();
  private List<Mutator> retired = new ArrayList<>();

  private int programThreads;
  private int endedButListed;

  Mutators(Safepoints safepoints) {
    this.safepoints = safepoints;
  }

  public synchronized void add(Mutator mutator) {
    all.add(mutator);
    programThreads += mutator.isRuntimeThread() ? 0 : 1;
    mutator.resume();
  }

  /** Ends a program's thread, unless it has ended. */
  public synchronized void remove(Mutator mutator) {
    if (!mutator.isEnded()) {
      programThreads--;
      endedButListed++;
      try {
        mutator.retireBuffer();
      } finally {
        mutator.end();
      }
      if (endedButListed > 3L * programThreads) {
        forgetEnded();
      }
    }
  }

  private synchronized void forgetEnded() {
    if (endedButListed > 0) {
      endedButListed = 0;
      all.removeIf(Mutator::isEnded);
      allocating.removeIf(Mutator::isEnded);
      retired.removeIf(Mutator::isEnded);
    }
  }

  /** Breaks the runtime because foreign code threw, and closes every thread's fast paths. */
  synchronized BrokenJvmException breakWith(Throwable cause) {
    BrokenJvmException broken = safepoints.breakWith(cause);
    all.forEach(Mutator::suspend);
    return broken;
  }

  /** Returns the threads that the program started, oldest first. */
  public List<JvmThread> programThreads() {
    List<JvmThread> threads = new ArrayList<>(programThreads);
    for (Mutator mutator : all) {
      if (!mutator.isRuntimeThread() && !mutator.isEnded()) {
        threads.add(mutator.thread());
      }
    }
    return Collections.unmodifiableList(threads);
  }

  int programThreadCount() {
    return programThreads;
  }

  void granted(Mutator mutator) {
    if (!mutator.allocating) {
      mutator.allocating = true;
      allocating.add(mutator);
    }
  }

  /** Takes every buffer back for a pause, once its thread has learnt how much it needs. */
  void retireBuffers() {
    forgetEnded();
    retired.forEach(mutator -> mutator.buffers.sample());
    allocating.forEach(mutator -> mutator.buffers.sample());
    for (Mutator mutator : allocating) {
      mutator.retireBuffer();
      mutator.allocating = false;
    }
    retired = allocating;
    allocating = new ArrayList<>();
  }

  /** Lets the heap be walked, and has every thread check before it next allocates. */
  public void makeBuffersWalkable() {
    forgetEnded();
    allocating.forEach(Mutator::makeBufferWalkable);
  }

  /** Returns the words left in the buffers that start at the chosen addresses. */
  long unusedBufferWords(IntPredicate chosen) {
    long words = 0;
    for (Mutator mutator : allocating) {
      if (mutator.unusedWords() > 0 && chosen.test(mutator.bufferTop())) {
        words += mutator.unusedWords();
      }
    }
    return words;
  }

  void forEach(Consumer<Mutator> action) {
    all.forEach(action);
  }

  void forEachClassOfFrames(Consumer<RuntimeClass> visitor) {
    all.forEach(mutator -> mutator.thread().forEachClassOfFrames(visitor));
  }

  void endAll() {
    all.forEach(Mutator::end);
    all.clear();
    allocating.clear();
    retired.clear();
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    for (Mutator mutator : all) {
      mutator.thread().update(lowest, newValue);
    }
  }

  @Override
  public void describe(Sink sink) {
    all.forEach(mutator -> mutator.thread().describe(sink));
  }
}
