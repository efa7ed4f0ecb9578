package io.jvmmemory.lab.dump;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.lab.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * An HPROF file that has been read into the host's memory. It never changes, and any number of
 * runtimes may load it, also at the same time.
 */
public final class HeapDump implements Workload {
  private static final Pattern DUMP_NAME = Pattern.compile("(?i)\\.hprof(\\.gz)?\\z");
  private static final long HEAP_STEP = 2 << 20;
  private static final long SPARE_BYTES = 16 << 20;

  private final Path file;
  private final DumpGraph graph;

  private HeapDump(Path file, DumpGraph graph) {
    this.file = file;
    this.graph = graph;
  }

  /**
   * Reads a dump, plain or compressed with gzip.
   *
   * @throws DumpException if it is unreadable, truncated, corrupt, or larger than any heap
   */
  public static HeapDump read(Path file) {
    try (DumpBytes bytes = new DumpBytes(file)) {
      HprofParser parser = new HprofParser(bytes);
      parser.parse();
      return new HeapDump(file, new DumpGraph(parser));
    } catch (IOException e) {
      throw new DumpException(file, e);
    }
  }

  /** Returns whether a file is named like a dump, or is a regular file that starts like one. */
  public static boolean isDump(Path file) {
    return DUMP_NAME.matcher(file.toString()).find()
        || (Files.isRegularFile(file) && startsLikeDump(file));
  }

  private static boolean startsLikeDump(Path file) {
    int length = HprofParser.MAGIC.length();
    try (DumpBytes bytes = new DumpBytes(file)) {
      return bytes.has(length)
          && new String(bytes.copy(0, length), ISO_8859_1).equals(HprofParser.MAGIC);
    } catch (IOException | DumpException e) {
      return false; // Whatever else the file is taken for will say why it cannot be read.
    }
  }

  @Override
  public String name() {
    return file.toString();
  }

  @Override
  public OptionalLong usualHeapBytes() {
    return OptionalLong.of(suggestedHeapBytes());
  }

  /** Returns the number of instances and arrays. */
  public long objects() {
    return graph.index.count() - classes();
  }

  /** Returns the number of classes. */
  public long classes() {
    return graph.file.classes.size();
  }

  /** Returns about how many bytes the objects and the classes' statics take in the model. */
  public long heapBytes() {
    return graph.heapBytes();
  }

  /**
   * Returns an {@code -Xmx} that holds the dump twice over, as a copying collector needs, with room
   * to spare; or the largest there is.
   */
  public long suggestedHeapBytes() {
    return Math.min((heapBytes() * 9 / 4 + SPARE_BYTES) & -HEAP_STEP, Memory.MAX_BYTES);
  }

  /**
   * Defines the classes and allocates the objects, dead ones too, in the order of the file.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if they do not all fit
   * @throws DumpException if a class has no name, or is beyond the limits of a JVM
   */
  public LoadedHeap load(Jvm jvm) {
    return LoadedHeap.load(graph, jvm);
  }

  /** Loads the dump, collects fully, and returns the {@linkplain LiveSet#checksum checksum}. */
  @Override
  public long run(Jvm jvm) {
    try (LoadedHeap loaded = load(jvm)) {
      jvm.heap().collect();
      return loaded.liveSet().checksum();
    }
  }
}
