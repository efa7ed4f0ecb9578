package io.jvmmemory.impl.dump;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * {@code -XX:+HeapDumpOnOutOfMemoryError}. If the dump fails, the error stands, and has that
 * failure as a suppressed exception: the runtime may have no output to report it on.
 */
public final class OutOfMemoryDump {
  private final HeapCore core;
  private final String path;
  private final Consumer<String> output;

  /** Changes only while the world is stopped. */
  private volatile boolean done;

  private OutOfMemoryDump(HeapCore core, String path, Consumer<String> output) {
    this.core = core;
    this.path = path;
    this.output = output;
  }

  /** Arranges for a dump if the options ask for one. Its messages go to {@code output}. */
  public static void install(HeapCore core, Options options, Consumer<String> output) {
    if (options.get(JvmOptions.HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR)) {
      String path = options.get(JvmOptions.HEAP_DUMP_PATH);
      core.onOutOfMemory(new OutOfMemoryDump(core, path, output)::exhausted);
    }
  }

  private void exhausted(JvmOutOfMemoryException error) {
    if (!done) {
      core.safepoints().stopped(() -> dumpOnce(error));
    }
  }

  private boolean dumpOnce(JvmOutOfMemoryException error) {
    if (done) {
      return false;
    }
    done = true;
    print("java.lang.OutOfMemoryError: " + error.getMessage());
    try {
      dump(file(), error);
    } catch (InvalidPathException e) {
      failed(path, e.getReason(), error);
    }
    return true;
  }

  private Path file() {
    String pid = Long.toString(ProcessHandle.current().pid());
    Path given = Path.of(path.replace("%p", pid));
    // The empty path is the working directory.
    return Files.isDirectory(given) ? given.resolve("java_pid" + pid + ".hprof") : given;
  }

  private void dump(Path file, JvmOutOfMemoryException error) {
    print("Dumping heap to " + file + " ...");
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      failed(file.toString(), "File exists", error);
      return;
    }
    long start = System.nanoTime();
    try {
      long bytes = HprofWriter.dump(core, file);
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      print(
          String.format(
              Locale.ROOT, "Heap dump file created [%d bytes in %.3f secs]", bytes, seconds));
    } catch (IOException e) {
      String reason =
          e instanceof FileSystemException failure && failure.getReason() != null
              ? failure.getReason()
              : String.valueOf(e.getMessage());
      failed(file.toString(), reason, error);
    }
  }

  private void failed(String file, String reason, JvmOutOfMemoryException error) {
    String message = "Unable to create " + file + ": " + reason;
    error.addSuppressed(new IOException(message));
    print(message);
  }

  private void print(String line) {
    try {
      output.accept(line + "\n");
    } catch (RuntimeException unwritable) {
      // The dump and the program's own error matter more than the news of them.
    }
  }
}
