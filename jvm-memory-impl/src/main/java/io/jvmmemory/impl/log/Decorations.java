package io.jvmmemory.impl.log;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of decorators, and of the placeholders in file names, for one runtime. */
final class Decorations {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);
  private static final DateTimeFormatter FILE_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd_HH-mm-ss", Locale.ROOT);

  private final Instant start;
  private final long startNanos;
  private @Nullable String hostName;

  Decorations(Duration uptime) {
    start = Instant.now().minus(uptime);
    startNanos = System.nanoTime() - uptime.toNanos();
  }

  /** Replaces the first {@code %p} and the first {@code %t}. */
  String expand(String fileName) {
    return fileName
        .replaceFirst("%p", pid())
        .replaceFirst("%t", FILE_TIME.format(start.atZone(ZoneId.systemDefault())));
  }

  @SuppressWarnings("deprecation") // The successor of Thread.getId is not in JDK 17.
  String of(Decorator decorator, Duration uptime, Level level, Topic topic) {
    return switch (decorator) {
      case TIME -> TIME.format(start.plus(uptime).atZone(ZoneId.systemDefault()));
      case UTCTIME -> TIME.format(start.plus(uptime).atZone(ZoneOffset.UTC));
      case UPTIME -> String.format(Locale.ROOT, "%.3fs", uptime.toNanos() / 1e9);
      case TIMEMILLIS -> start.plus(uptime).toEpochMilli() + "ms";
      case UPTIMEMILLIS -> uptime.toMillis() + "ms";
      case TIMENANOS -> (startNanos + uptime.toNanos()) + "ns";
      case UPTIMENANOS -> uptime.toNanos() + "ns";
      case HOSTNAME -> hostName();
      case PID -> pid();
      case TID -> Long.toString(Thread.currentThread().getId());
      case LEVEL -> Ascii.toLowerCase(level.name());
      case TAGS -> String.join(",", topic.tags());
    };
  }

  private static String pid() {
    return Long.toString(ProcessHandle.current().pid());
  }

  /** Does without {@code InetAddress}, which would ask a name server. */
  private String hostName() {
    if (hostName == null) {
      try {
        hostName = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
      } catch (IOException notLinux) {
        hostName = Objects.requireNonNullElse(System.getenv("COMPUTERNAME"), "localhost");
      }
    }
    return hostName;
  }
}
