package io.jvmmemory.interpreter.guest;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** The life of the main thread, in place of the JDK's start-up sequence and the launcher. */
final class Launcher {
  private static final int BUFFER_BYTES = 8192;

  private Launcher() {}

  /** Takes the system properties as names and values in turn. */
  static void launch(String[] properties, String[] arguments) {
    installJavaLangAccess();
    ThreadGroup system = newSystemGroup();
    attachMainThread(new ThreadGroup(system, "main"), "main");
    installProperties(properties);
    System.setIn(new BufferedInputStream(new StandardInput()));
    System.setOut(printTo(1));
    System.setErr(printTo(2));
    Thread.currentThread().setContextClassLoader(ApplicationLoader.INSTANCE);
    Finalizer.start(system);
    finishStartUp(system);

    int status = 0;
    try {
      invokeMain(arguments);
    } catch (Throwable uncaught) {
      Threads.report(uncaught);
      status = 1;
    }
    Threads.end();
    awaitOtherThreads();
    runShutdownHooks();
    halt(status);
  }

  private static void installProperties(String[] pairs) {
    Map<String, String> saved = new HashMap<>();
    Properties properties = new Properties();
    for (int i = 0; i < pairs.length; i += 2) {
      saved.put(pairs[i], pairs[i + 1]);
      properties.setProperty(pairs[i], pairs[i + 1]);
    }
    setProperties(properties, properties.getProperty("line.separator"));
    saveProperties(saved);
  }

  private static PrintStream printTo(int descriptor) {
    return new PrintStream(
        new BufferedOutputStream(new StandardOutput(descriptor), BUFFER_BYTES),
        true,
        StandardCharsets.UTF_8);
  }

  private static native void installJavaLangAccess();

  private static native ThreadGroup newSystemGroup();

  private static native void attachMainThread(ThreadGroup group, String name);

  private static native void setProperties(Properties properties, String lineSeparator);

  private static native void saveProperties(Map<String, String> properties);

  private static native void finishStartUp(ThreadGroup system);

  private static native void invokeMain(String[] arguments);

  private static native void awaitOtherThreads();

  private static native void runShutdownHooks();

  private static native void halt(int status);
}
