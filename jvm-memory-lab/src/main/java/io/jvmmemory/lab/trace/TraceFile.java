package io.jvmmemory.lab.trace;

import io.jvmmemory.Jvm;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/**
 * A GarCoSim trace. It is streamed, so memory follows the heap and not the length of the file.
 *
 * @param path the trace, which is compressed if its name ends in {@code .gz}. For {@code a.trace}
 *     or {@code a.trace.gz}, an optional {@code a.cls} beside it names the classes.
 */
public record TraceFile(Path path) implements Workload {
  private static final int GZIP_BUFFER_BYTES = 1 << 16;

  @Override
  public String name() {
    return path.toString();
  }

  /** Replays the trace, and returns its {@linkplain ReplayResult#checksum checksum}. */
  @Override
  public long run(Jvm jvm) {
    return replay(jvm).checksum();
  }

  /**
   * Performs every line, collects fully and counts the survivors. It leaves no root behind.
   *
   * @throws TraceException if the file is unreadable or wrong, or the heap is too small
   */
  public ReplayResult replay(Jvm jvm) {
    try (InputStream file = Files.newInputStream(path);
        InputStream text = isCompressed() ? new GZIPInputStream(file, GZIP_BUFFER_BYTES) : file) {
      TraceClasses classes = TraceClasses.read(classFile());
      try (TraceReader reader = new TraceReader(path, text);
          JvmThread thread = jvm.newThread("replay");
          JvmThread.Entry entry = thread.enter();
          Replay replay = new Replay(jvm, thread, reader, classes)) {
        return replay.run();
      }
    } catch (IOException e) {
      throw new TraceException(path, e);
    }
  }

  private boolean isCompressed() {
    return name().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  private Path classFile() {
    String fileName = String.valueOf(path.getFileName());
    return path.resolveSibling(fileName.replaceFirst("(?i)(\\.[^.]*)??(\\.gz)?$", "") + ".cls");
  }
}
