package io.jvmmemory.impl.dump;

import io.jvmmemory.impl.heap.HeapCore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Puts a dump under its name only once it is whole. */
public final class DumpFile {
  private DumpFile() {}

  /** Writes or replaces {@code file}, and returns its size. The world is stopped. */
  public static long write(HeapCore core, Path file) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path directory = target.getParent();
    if (directory == null || (Files.exists(target) && !Files.isRegularFile(target))) {
      throw new FileSystemException(file.toString(), null, "Not a regular file");
    }
    if (!Files.isDirectory(directory)) {
      throw new FileSystemException(file.toString(), null, "No such file or directory");
    }
    if (!Files.isWritable(directory)) {
      throw new FileSystemException(file.toString(), null, "Permission denied");
    }
    // Only its owner can read such a file, as with HotSpot's dumps.
    Path partial = Files.createTempFile(directory, ".hprof", ".partial");
    try {
      try (OutputStream out = Files.newOutputStream(partial)) {
        new HprofWriter(core).write(out);
      }
      long size = Files.size(partial);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      return size;
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
