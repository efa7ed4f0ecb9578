package io.jvmmemory.diagnostics;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/**
 * The stacks of all threads at one moment.
 *
 * @param time the moment
 * @param threads the threads, oldest first
 */
public record ThreadDump(Instant time, List<Entry> threads) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /**
   * One thread.
   *
   * @param name its name
   * @param daemon whether the program can end while it runs
   * @param state whether it runs or waits
   * @param frames its frames, the current one first
   */
  public record Entry(
      String name, boolean daemon, Thread.State state, List<StackTraceElement> frames) {
    /** Copies the frames. */
    public Entry {
      frames = List.copyOf(frames);
    }
  }

  /** Copies the threads. */
  public ThreadDump {
    threads = List.copyOf(threads);
  }

  /**
   * Returns the form that {@code jcmd PID Thread.print} prints. A thread's position in the dump
   * stands for each of its ids.
   */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(TIME.format(time.atZone(ZoneId.systemDefault())));
    text.append("\nFull thread dump jvm-memory (model):\n\n");
    int number = 0;
    for (Entry thread : threads) {
      number++;
      text.append(
          String.format(
              Locale.ROOT,
              "\"%s\" #%d %sprio=5 os_prio=0 tid=0x%016x nid=0x%x %s  [0x0000000000000000]\n",
              Names.escape(thread.name()),
              number,
              thread.daemon() ? "daemon " : "",
              number,
              number,
              activity(thread.state())));
      text.append("   java.lang.Thread.State: ").append(thread.state()).append('\n');
      for (StackTraceElement frame : thread.frames()) {
        text.append("\tat ").append(Names.escape(frame.toString())).append('\n');
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static String activity(Thread.State state) {
    return switch (state) {
      case BLOCKED -> "waiting for monitor entry";
      case WAITING, TIMED_WAITING -> "waiting on condition";
      default -> "runnable";
    };
  }
}
