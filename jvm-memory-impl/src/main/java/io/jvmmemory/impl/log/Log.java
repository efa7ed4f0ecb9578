package io.jvmmemory.impl.log;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.jvmmemory.error.ConfigurationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The open outputs of one runtime. Lines wait for {@link #flush}. An output that fails is given up,
 * so that a full disk does not break the runtime, and {@link #close} reports it.
 */
public final class Log implements AutoCloseable {
  private static final CharMatcher UNPRINTABLE =
      CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\u2028\u2029"));

  private final List<Output> outputs = new ArrayList<>();
  private final Decorations decorations;
  private @Nullable UncheckedIOException failure;

  /**
   * Opens the targets.
   *
   * @throws ConfigurationException if a file cannot be opened
   */
  public Log(LogSetup setup, Duration uptime) {
    decorations = new Decorations(uptime);
    for (LogTarget target : setup.targets()) {
      if (target.destination() instanceof LogTarget.File file) {
        open(target, file);
      } else {
        Consumer<String> stream =
            target.destination() == LogTarget.Stream.STDOUT ? setup.out() : setup.err();
        Sink sink = lines -> stream.accept(String.join("", lines));
        outputs.add(new Output(target, "the builder's output", sink));
      }
    }
  }

  private void open(LogTarget target, LogTarget.File file) {
    String name = decorations.expand(file.name());
    try {
      outputs.add(new Output(target, "'" + name + "'", new LogFile(Path.of(name), file)));
    } catch (IOException | InvalidPathException e) {
      outputs.forEach(Output::close);
      throw new ConfigurationException("Error opening log file '" + name + "': " + e.getMessage());
    }
  }

  /** Returns whether any output takes such lines. */
  public boolean takes(Topic topic, Level level) {
    for (Output output : outputs) {
      if (output.target.takes(topic, level)) {
        return true;
      }
    }
    return false;
  }

  /** Adds one line, whatever the arguments hold, about what happened at {@code uptime}. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public void add(Duration uptime, Level level, Topic topic, String format, Object... arguments) {
    if (takes(topic, level)) {
      String text = UNPRINTABLE.replaceFrom(String.format(Locale.ROOT, format, arguments), '?');
      outputs.forEach(output -> output.add(uptime, level, topic, text));
    }
  }

  public void flush() {
    outputs.forEach(Output::flush);
  }

  /**
   * Closes the files.
   *
   * @throws UncheckedIOException if any line could not be written
   */
  @Override
  public void close() {
    flush();
    outputs.forEach(Output::close);
    if (failure != null) {
      throw failure;
    }
  }

  private final class Output {
    private final LogTarget target;
    private final String name;
    private final Sink sink;
    private final List<String> pending = new ArrayList<>();

    /** Each decoration is padded to the widest that this output has had. */
    private final Map<Decorator, Integer> widths = new EnumMap<>(Decorator.class);

    private boolean failed;

    Output(LogTarget target, String name, Sink sink) {
      this.target = target;
      this.name = name;
      this.sink = sink;
    }

    void add(Duration uptime, Level level, Topic topic, String text) {
      if (failed || !target.takes(topic, level)) {
        return;
      }
      StringBuilder line = new StringBuilder();
      for (Decorator decorator : target.decorators()) {
        String value = decorations.of(decorator, uptime, level, topic);
        int width = widths.merge(decorator, value.length(), Math::max);
        line.append('[').append(Strings.padEnd(value, width, ' ')).append(']');
      }
      pending.add(line + (line.isEmpty() ? "" : " ") + text + "\n");
    }

    void flush() {
      try {
        if (!pending.isEmpty()) {
          sink.write(pending);
        }
      } catch (IOException e) {
        fail(e);
      } catch (RuntimeException e) {
        fail(new IOException(e.getMessage(), e));
      } finally {
        pending.clear();
      }
    }

    void close() {
      try {
        sink.close();
      } catch (IOException e) {
        fail(e);
      }
    }

    private void fail(IOException cause) {
      failed = true;
      if (failure == null) {
        failure =
            new UncheckedIOException(
                "The log in " + name + " is incomplete: " + cause.getMessage(), cause);
      }
    }
  }
}
