package io.jvmmemory.lab.cli;

import java.util.function.Consumer;

/** Until it is closed, writes a report if Ctrl-C or {@code SIGTERM} stops the process. */
final class StopHook implements AutoCloseable {
  private final Thread thread;

  StopHook(Runnable write, Consumer<String> notices) {
    thread =
        new Thread(
            () -> {
              try {
                write.run();
              } catch (UsageException e) {
                notices.accept(String.valueOf(e.getMessage()));
              }
            },
            "report");
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException stopping) {
      // The hook has started, and the process waits for it.
    }
  }
}
