package io.jvmmemory.benchmarks.harness;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClassLoader;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A runtime with the JDK's boot classes, in which a benchmark defines and drops loaders. */
public class LoaderSide extends Side {
  private static final int LOADERS_PER_COLLECTION = 2_000;

  private Jvm jvm;
  private int loaders;

  @Setup
  public void start() {
    jvm = Jvm.builder().flags("-Xmx16m").bootClasses(ClassSource.runningJdk()).build();
  }

  /** Returns a new loader, and now and then unloads those that have been closed. */
  public JvmClassLoader newLoader() {
    if (++loaders % LOADERS_PER_COLLECTION == 0) {
      jvm.heap().collect();
    }
    return jvm.methodArea().newLoader("sample", jvm.methodArea().bootLoader());
  }

  @TearDown
  public void stop() {
    jvm.close();
  }
}
