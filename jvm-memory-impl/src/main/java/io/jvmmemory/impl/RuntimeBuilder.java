package io.jvmmemory.impl;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.impl.log.LogSetup;
import io.jvmmemory.impl.metadata.PermanentRoom;
import io.jvmmemory.impl.options.Settings;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import java.io.Writer;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Builds a runtime, unless the host cannot hold its heap. */
public final class RuntimeBuilder implements Jvm.Builder {
  private static final long MB = 1 << 20;

  private final Settings settings = new Settings();
  private boolean shared;
  private boolean defersEnqueueing;
  private @Nullable ClassSource bootSource;
  private FlagOutput output = new FlagOutput(Writer.nullWriter());
  private @Nullable FlagOutput errorOutput;
  private @Nullable LongSupplier softReferenceClock;

  /** Called by the service loader, once for each {@link Jvm#builder}. */
  public RuntimeBuilder() {}

  @Override
  public Jvm.Builder flags(String flags) {
    settings.addFlags(flags);
    return this;
  }

  @Override
  public Jvm.Builder flags(List<String> flags) {
    settings.addFlags(flags);
    return this;
  }

  @Override
  public <T> Jvm.Builder option(Option<T> option, T value) {
    settings.set(option, value);
    return this;
  }

  @Override
  public Jvm.Builder collector(String name) {
    settings.selectCollector(name);
    return this;
  }

  @Override
  public Jvm.Builder collector(CollectorFactory collector) {
    settings.selectCollector(collector);
    return this;
  }

  @Override
  public Jvm.Builder install(CollectorFactory collector) {
    settings.install(collector);
    return this;
  }

  @Override
  public Jvm.Builder layout(HeapLayout layout) {
    settings.selectLayout(layout);
    return this;
  }

  @Override
  public Jvm.Builder bootClasses(ClassSource source) {
    bootSource = requireNonNull(source);
    return this;
  }

  @Override
  public Jvm.Builder shared() {
    shared = true;
    return this;
  }

  @Override
  public Jvm.Builder softReferenceClock(LongSupplier millis) {
    softReferenceClock = requireNonNull(millis);
    return this;
  }

  @Override
  public Jvm.Builder deferEnqueueing() {
    defersEnqueueing = true;
    return this;
  }

  @Override
  public Jvm.Builder output(Appendable target) {
    output = new FlagOutput(requireNonNull(target));
    settings.allowOutput();
    return this;
  }

  @Override
  public Jvm.Builder errorOutput(Appendable target) {
    errorOutput = new FlagOutput(requireNonNull(target));
    settings.allowErrorOutput();
    return this;
  }

  @Override
  public Configuration configuration() {
    return settings.resolve();
  }

  @Override
  public Jvm build() {
    Configuration configuration = configuration();
    long bytes = PermanentRoom.widen(configuration).geometry().reservedBytes();
    if (bytes > Memory.MAX_BYTES) {
      throw new ConfigurationException(
          "A heap of "
              + bytes / MB
              + " MB is too large to run: the most is -Xmx"
              + Memory.MAX_BYTES / MB
              + "m"
              + (bytes > configuration.geometry().reservedBytes() ? ", MaxPermSize included" : ""));
    }
    if (bytes > Runtime.getRuntime().maxMemory()) {
      throw hostTooSmall(bytes);
    }
    FlagOutput errors = errorOutput == null ? output : errorOutput;
    LogSetup logs =
        new LogSetup(settings.logs(configuration.options()), output::write, errors::write);
    try {
      return new RuntimeJvm(
          configuration, output, logs, shared, defersEnqueueing, bootSource, softReferenceClock);
    } catch (JvmOutOfMemoryException e) {
      throw new ConfigurationException(
          "The boot classes do not fit. OutOfMemoryError: " + e.getMessage());
    } catch (OutOfMemoryError e) {
      throw hostTooSmall(bytes);
    }
  }

  private static ConfigurationException hostTooSmall(long bytes) {
    Runtime host = Runtime.getRuntime();
    // The words are one array, which a generational host must fit in two thirds of its heap.
    long advice = (host.totalMemory() - host.freeMemory() + bytes * 7 / 4) / MB + 32;
    return new ConfigurationException(
        "The host JVM, whose heap is at most "
            + host.maxMemory() / MB
            + " MB, cannot hold a model heap of "
            + bytes / MB
            + " MB: raise the host's -Xmx to "
            + advice
            + "m, or lower the model's");
  }
}
