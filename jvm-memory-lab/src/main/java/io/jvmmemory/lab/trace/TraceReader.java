package io.jvmmemory.lab.trace;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A cursor over the operations of a trace. A second thread parses ahead, but what it finds wrong is
 * thrown only when the cursor gets there.
 */
final class TraceReader implements AutoCloseable {
  private static final int BATCHES_AHEAD = 8;

  private final Path file;
  private final TraceText text;
  private final ExecutorService parsing = Executors.newSingleThreadExecutor(TraceReader::daemon);
  private final Queue<CompletableFuture<Batch>> ahead = new ArrayDeque<>();

  private Batch batch = new Batch();
  private int row;

  TraceReader(Path file, InputStream in) {
    this.file = file;
    text = new TraceText(file, in);
  }

  /** Moves to the next operation, unless the trace has ended. */
  boolean next() {
    return ++row < batch.size() || nextBatch();
  }

  long line() {
    return batch.line(row);
  }

  char operation() {
    return batch.operation(row);
  }

  boolean has(char attribute) {
    return batch.has(row, attribute);
  }

  /** Returns an attribute that the operation needs, and that may not be negative. */
  long get(char attribute) {
    if (!has(attribute)) {
      throw invalid("'" + operation() + "' needs the attribute " + attribute);
    }
    long value = batch.value(row, attribute);
    if (value < 0) {
      throw invalid("'" + attribute + value + "' may not be negative");
    }
    return value;
  }

  /** Returns a size or count of at most {@code limit}. */
  int getInt(char attribute, int limit) {
    long value = get(attribute);
    if (value > limit) {
      throw invalid("'" + attribute + value + "' is above the limit of " + limit);
    }
    return (int) value;
  }

  /** Returns the file and the current line. */
  String location() {
    return file + ":" + line();
  }

  TraceException invalid(String problem) {
    return failure(TraceException.Kind.INVALID, problem);
  }

  TraceException failure(TraceException.Kind kind, String problem) {
    return new TraceException(kind, file, line(), problem);
  }

  /** Stops parsing. It does not wait for a read in progress, which closing the stream ends. */
  @Override
  public void close() {
    parsing.shutdownNow();
  }

  private boolean nextBatch() {
    while (batch.hasSuccessor()) {
      parseInto(batch);
      // The queue grows with the trace, so that a short one needs few batches.
      if (ahead.size() < BATCHES_AHEAD) {
        parseInto(new Batch());
      }
      batch = await(ahead.remove());
      row = 0;
      if (batch.size() > 0) {
        return true;
      }
    }
    return false;
  }

  private void parseInto(Batch spare) {
    ahead.add(CompletableFuture.supplyAsync(() -> text.fill(spare), parsing));
  }

  private static Batch await(CompletableFuture<Batch> parsed) {
    try {
      return parsed.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof OutOfMemoryError exhausted) {
        throw exhausted;
      }
      throw e;
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "trace parser");
    thread.setDaemon(true);
    return thread;
  }
}
