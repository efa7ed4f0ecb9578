package io.jvmmemory.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/**
 * Replaces a file in one step, so that a reader finds the old contents or the new, and never half.
 * A symbolic link to a file stays a link.
 */
public final class AtomicFile {
  /** What goes in a file. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Throws what {@link #write} is likely to, before any work is spent on the text. */
  public static void checkWritable(Path file) throws IOException {
    Files.delete(createDraft(target(file)));
  }

  /** Writes text in UTF-8. */
  public static void write(Path file, String text) throws IOException {
    Path target = target(file);
    replace(target, createDraft(target), out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes a file that only its owner can read, and returns its size. */
  public static long writePrivate(Path file, Contents contents) throws IOException {
    Path target = target(file);
    return replace(target, Files.createTempFile(target.getParent(), ".", ".tmp"), contents);
  }

  private static long replace(Path target, Path draft, Contents contents) throws IOException {
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        contents.writeTo(out);
      }
      long size = Files.size(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      return size;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Refuses in the name of {@code file} what would otherwise fail in the name of its draft. */
  private static Path target(Path file) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path directory = target.getParent();
    if (directory == null || (Files.exists(target) && !Files.isRegularFile(target))) {
      throw new FileSystemException(file.toString(), null, "Not a regular file");
    }
    if (!Files.isDirectory(directory)) {
      throw new NoSuchFileException(file.toString(), null, "No such file or directory");
    }
    if (!Files.isWritable(directory)) {
      throw new AccessDeniedException(file.toString(), null, "Permission denied");
    }
    return target;
  }

  /** A temporary file of the JDK's would be readable only by its owner. */
  private static Path createDraft(Path target) throws IOException {
    return Files.createFile(target.resolveSibling("." + UUID.randomUUID() + ".tmp"));
  }
}
