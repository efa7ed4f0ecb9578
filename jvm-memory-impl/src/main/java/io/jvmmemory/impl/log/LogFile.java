package io.jvmmemory.impl.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.base.Strings;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A log file that is rotated as HotSpot's are: when it is full, or is there at the start, it
 * replaces the oldest of {@code NAME.0}, {@code NAME.1} and so on.
 */
final class LogFile implements Sink {
  private final Path path;
  private final int archives;
  private final long rotationBytes;
  private OutputStream stream;
  private int nextArchive;
  private long bytes;

  LogFile(Path path, LogTarget.File limits) throws IOException {
    this.path = path;
    boolean exists = Files.exists(path, NOFOLLOW_LINKS);
    // A device, a pipe or a link such as /dev/stdout is not ours to rename or to cut short.
    boolean special = exists && !Files.isRegularFile(path, NOFOLLOW_LINKS);
    archives = special ? 0 : limits.archives();
    rotationBytes = archives == 0 ? 0 : limits.rotationBytes();
    if (exists && archives > 0) {
      nextArchive = freeOrOldestArchive();
      archive();
    }
    stream = open(special);
  }

  @Override
  public void write(List<String> lines) throws IOException {
    for (String line : lines) {
      byte[] encoded = line.getBytes(UTF_8);
      stream.write(encoded);
      bytes += encoded.length;
      if (rotationBytes > 0 && bytes >= rotationBytes) {
        stream.close();
        archive();
        stream = open(/* append= */ false);
        bytes = 0;
      }
    }
    stream.flush();
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private OutputStream open(boolean append) throws IOException {
    return new BufferedOutputStream(new FileOutputStream(path.toFile(), append));
  }

  private void archive() throws IOException {
    // Another program, or another runtime with the same flags, may have moved it away.
    if (Files.exists(path)) {
      Files.move(path, archivePath(nextArchive), REPLACE_EXISTING);
      nextArchive = (nextArchive + 1) % archives;
    }
  }

  private int freeOrOldestArchive() throws IOException {
    int oldest = 0;
    for (int i = 0; i < archives; i++) {
      if (!Files.exists(archivePath(i))) {
        return i;
      }
      if (Files.getLastModifiedTime(archivePath(i))
              .compareTo(Files.getLastModifiedTime(archivePath(oldest)))
          < 0) {
        oldest = i;
      }
    }
    return oldest;
  }

  private Path archivePath(int number) {
    int digits = Integer.toString(archives - 1).length();
    return Path.of(path + "." + Strings.padStart(Integer.toString(number), digits, '0'));
  }
}
