package io.jvmmemory.benchmarks.work;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.IntSupplier;

/**
 * A class for both sides to load again and again, whose code refers to {@link #REFERENCES} members
 * of the JDK.
 */
public final class SampleClass {
  /** The methods that {@link Sample} invokes. */
  public static final int REFERENCES = 8;

  private static final String NAME = SampleClass.class.getName() + "$Sample";

  private final byte[] bytes;

  public SampleClass() {
    try (InputStream file =
        requireNonNull(SampleClass.class.getResourceAsStream("SampleClass$Sample.class"))) {
      bytes = file.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Defines the class in a new loader of the host. */
  public Class<?> defineInHost() {
    return new HostLoader().define(bytes);
  }

  /** Defines the class in {@code loader}. */
  public JvmClass defineIn(JvmClassLoader loader) {
    return loader.define(bytes);
  }

  private static final class HostLoader extends ClassLoader {
    HostLoader() {
      super(null);
    }

    Class<?> define(byte[] bytes) {
      return defineClass(NAME, bytes, 0, bytes.length);
    }
  }

  /** Has no work to speak of, so its first run is the resolution of its calls. */
  public static final class Sample implements IntSupplier {
    private int calls;

    @Override
    public int getAsInt() {
      calls++;
      return Math.abs(calls)
          + Math.max(calls, 0)
          + Math.min(calls, 1)
          + Integer.signum(calls)
          + Integer.bitCount(calls)
          + Long.signum(calls)
          + Long.bitCount(calls)
          + Integer.lowestOneBit(calls);
    }
  }
}
