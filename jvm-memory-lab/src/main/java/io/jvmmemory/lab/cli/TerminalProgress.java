package io.jvmmemory.lab.cli;

import io.jvmmemory.lab.compare.Progress;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error if that is a terminal, and else nothing. */
final class TerminalProgress implements Progress, AutoCloseable {
  /** The launcher sets this, since Java cannot tell whether standard error is a terminal. */
  private static final String COLUMNS_PROPERTY = "jvmmemory.terminalColumns";

  private static final int UPDATE_MILLIS = 250;

  private final int columns = Integer.getInteger(COLUMNS_PROPERTY, 0);
  private @Nullable ProgressBar bar;

  @Override
  public void update(long done, long total, String next) {
    if (columns <= 0) {
      return;
    }
    if (bar == null) {
      bar =
          ProgressBar.builder()
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(UPDATE_MILLIS)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, columns - 1))
              .continuousUpdate()
              .clearDisplayOnFinish()
              .build();
    }
    // A message of one width keeps the bar from jumping.
    int width = columns / 2;
    bar.stepTo(done)
        .setExtraMessage((Table.printable(next) + " ".repeat(width)).substring(0, width));
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
