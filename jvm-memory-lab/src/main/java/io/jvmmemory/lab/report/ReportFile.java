package io.jvmmemory.lab.report;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.UUID;

/** Writes a file beside its place, and then moves it there. */
final class ReportFile {
  private ReportFile() {}

  static void check(Path file) throws IOException {
    Files.delete(createBeside(target(file)));
  }

  static void replace(Path file, byte[] content) throws IOException {
    Path target = target(file);
    Path draft = createBeside(target);
    try {
      Files.move(Files.write(draft, content), target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Path target(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file;
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    if (!Files.isWritable(file)) {
      throw new IOException("it is read-only");
    }
    return file.toRealPath();
  }

  private static Path createBeside(Path target) throws IOException {
    try {
      // Files.createTempFile would leave the report readable by its owner alone.
      Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
      return Files.write(draft, new byte[0], CREATE_NEW);
    } catch (NoSuchFileException e) {
      throw new IOException("its directory does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IOException("its directory is read-only", e);
    }
  }
}
