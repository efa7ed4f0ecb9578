package io.jvmmemory.impl;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.diagnostics.ClassHistogram;
import io.jvmmemory.diagnostics.MemoryBeans;
import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.impl.direct.RuntimeDirectMemory;
import io.jvmmemory.impl.dump.OutOfMemoryDump;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.inspect.ClassCensus;
import io.jvmmemory.impl.inspect.HeapVerifier;
import io.jvmmemory.impl.inspect.RuntimeHeap;
import io.jvmmemory.impl.log.Log;
import io.jvmmemory.impl.log.LogSetup;
import io.jvmmemory.impl.metadata.PermanentRoom;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
import io.jvmmemory.impl.observe.GcLog;
import io.jvmmemory.impl.observe.RuntimeBeans;
import io.jvmmemory.impl.strings.StringTableReport;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.impl.thread.Threads;
import io.jvmmemory.impl.tracing.SoftReferencePolicy;
import io.jvmmemory.internal.MemoryOwner;
import io.jvmmemory.metadata.CodeCache;
import io.jvmmemory.metadata.Metadata;
import io.jvmmemory.metadata.StringTableStatistics;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.thread.JvmThread;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Owns the data areas of one runtime. */
final class RuntimeJvm implements Jvm {
  private final Configuration configuration;
  private final FlagOutput output;
  private final AtomicBoolean reported = new AtomicBoolean();
  private final HeapCore core;
  private final Threads threads;
  private final RuntimeMethodArea methodArea;
  private final Heap heap;
  private final RuntimeDirectMemory directMemory;
  private final RuntimeMetadata metadata;
  private final boolean verbose;
  private @Nullable GcLog log;
  private volatile @Nullable RuntimeBeans beans;

  RuntimeJvm(
      Configuration configuration,
      FlagOutput output,
      LogSetup logs,
      boolean shared,
      boolean defersEnqueueing,
      @Nullable ClassSource bootSource,
      @Nullable LongSupplier softReferenceClock) {
    this.configuration = configuration;
    this.output = output;
    Safepoints safepoints = new Safepoints(shared);
    Configuration widened = PermanentRoom.widen(configuration);
    MemoryOwner memory = new MemoryOwner(widened.geometry().reservedBytes());
    methodArea = new RuntimeMethodArea(safepoints, memory, this::allocateMirror, bootSource);
    core =
        new HeapCore(
            widened,
            safepoints,
            memory,
            methodArea,
            new SoftReferencePolicy(configuration, softReferenceClock));
    if (defersEnqueueing) {
      core.liveness().references().deferEnqueueing();
    }
    metadata = new RuntimeMetadata(core, configuration);
    threads = new Threads(core, methodArea, metadata, configuration.options());
    HeapVerifier.install(core, configuration.options());
    heap = new RuntimeHeap(core, methodArea.mirrors(), threads.strings(), configuration);
    directMemory = new RuntimeDirectMemory(core, heap, configuration);
    verbose = logs.isVerbose();
    Log outputs = null;
    try {
      if (!logs.targets().isEmpty()) {
        outputs = new Log(logs, core.pauses().uptime());
        log = GcLog.start(outputs, core, metadata, configuration);
      }
      methodArea.start(metadata);
    } catch (Throwable e) {
      try (Log opened = outputs) {
        core.close(() -> {});
        throw e;
      }
    }
    OutOfMemoryDump.install(core, configuration.options(), output::write);
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public MethodArea methodArea() {
    return methodArea;
  }

  @Override
  public Heap heap() {
    return heap;
  }

  @Override
  public DirectMemory directMemory() {
    return directMemory;
  }

  @Override
  public Metadata metadata() {
    return metadata;
  }

  @Override
  public CodeCache codeCache() {
    return metadata.codeCache();
  }

  @Override
  public StringTableStatistics stringTable() {
    return core.safepoints().inside(threads.strings()::statistics);
  }

  @Override
  public JvmThread newThread(String name) {
    return threads.start(requireNonNull(name));
  }

  @Override
  public List<JvmThread> threads() {
    return threads.running();
  }

  @Override
  public ClassHistogram classHistogram() {
    return core.safepoints().stopped(() -> ClassCensus.of(heap));
  }

  @Override
  public ThreadDump threadDump() {
    return core.safepoints().stopped(threads::dump);
  }

  @Override
  public MemoryBeans memoryBeans() {
    RuntimeBeans existing = beans;
    return existing != null ? existing : core.safepoints().stopped(this::createBeansOnce);
  }

  private RuntimeBeans createBeansOnce() {
    core.pauses().checkHeapIsWhole();
    if (beans == null) {
      beans = new RuntimeBeans(this, core, metadata, verbose);
    }
    return beans;
  }

  @Override
  public void close() {
    core.safepoints().checkNotStopped();
    try {
      core.close(log == null || !core.safepoints().isIntact() ? () -> {} : log::summarizeHeap);
    } finally {
      closeOutsideHeap();
    }
  }

  private void closeOutsideHeap() {
    directMemory.freeAll();
    if (reported.getAndSet(true)) {
      return;
    }
    try {
      if (beans != null) {
        beans.close();
      }
    } finally {
      if (log != null) {
        log.close();
      }
    }
    if (configuration.options().get(JvmOptions.PRINT_STRING_TABLE_STATISTICS)) {
      output.write(StringTableReport.of(threads.strings().statistics()));
    }
  }

  private int allocateMirror(RuntimeClass type, int classId, int words) {
    return threads.allocateForRuntime(type, classId, words);
  }
}
