package io.jvmmemory.lab.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.interpreter.Interpreter;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * A Java program as a workload. Its checksum covers its standard output and its exit code. It needs
 * a new runtime for each run, from a builder that it has {@linkplain #prepare prepared}.
 */
public final class ProgramWorkload implements Workload {
  private static final int KEPT_ERROR_BYTES = 1 << 17;
  private static final String OUT_OF_MEMORY = OutOfMemoryError.class.getName();

  private final String name;
  private final Interpreter interpreter;

  /** Takes over an interpreter, and replaces its standard output and error. */
  public ProgramWorkload(String name, Interpreter interpreter) {
    this.name = name;
    this.interpreter = interpreter;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalLong usualHeapBytes() {
    return OptionalLong.of(Workloads.STANDARD_HEAP_BYTES);
  }

  @Override
  public Jvm.Builder prepare(Jvm.Builder runtime) {
    return Interpreter.prepare(runtime);
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalStateException if the program dies of an exception
   */
  @Override
  public long run(Jvm jvm) {
    CRC32 printed = new CRC32();
    Tail errors = new Tail();
    interpreter.out(new CheckedOutputStream(OutputStream.nullOutputStream(), printed)).err(errors);
    int exitCode = interpreter.start(jvm).finish();
    String uncaught =
        errors
            .toString(UTF_8)
            .lines()
            .filter(
                line -> line.startsWith("Exception in thread ") || line.startsWith("Exception: "))
            .findFirst()
            .orElse(null);
    if (uncaught != null && uncaught.contains(OUT_OF_MEMORY)) {
      throw new JvmOutOfMemoryException(JvmOutOfMemoryException.Area.HEAP, uncaught);
    }
    if (uncaught != null && exitCode != 0) {
      throw new IllegalStateException(uncaught);
    }
    return (long) exitCode << Integer.SIZE | printed.getValue();
  }

  /** Keeps the end of what is written, where the cause of a program's death is. */
  private static final class Tail extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      if (count > 2 * KEPT_ERROR_BYTES) {
        System.arraycopy(buf, count - KEPT_ERROR_BYTES, buf, 0, KEPT_ERROR_BYTES);
        count = KEPT_ERROR_BYTES;
      }
      super.write(bytes, offset, length);
    }
  }
}
