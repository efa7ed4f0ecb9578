package io.jvmmemory.lab.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Replaces a file in one step, so that a reader finds the old text or the new, and never half. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Throws what {@link #write} is likely to, before any work is spent on the text. */
  public static void checkWritable(Path file) throws IOException {
    Files.delete(createSibling(target(file)));
  }

  /** Writes text in UTF-8. A symbolic link to a file stays a link. */
  public static void write(Path file, String text) throws IOException {
    Path target = target(file);
    Path draft = createSibling(target);
    try {
      Files.write(draft, text.getBytes(UTF_8));
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path target(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file;
    }
    if (!Files.isRegularFile(file)) {
      throw new FileSystemException(file.toString(), null, "not a regular file");
    }
    return file.toRealPath();
  }

  /** A temporary file of the JDK's would be readable only by its owner. */
  private static Path createSibling(Path target) throws IOException {
    return Files.createFile(target.resolveSibling("." + UUID.randomUUID() + ".tmp"));
  }
}
