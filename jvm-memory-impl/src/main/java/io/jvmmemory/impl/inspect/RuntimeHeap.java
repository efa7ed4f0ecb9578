package io.jvmmemory.impl.inspect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.jvmmemory.Configuration;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.heap.HeapUsage;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.RootPath;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.dump.HprofWriter;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Mutator;
import io.jvmmemory.impl.strings.Strings;
import io.jvmmemory.impl.thread.LocalHandle;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Collects on request, and stops the world to look at the heap. */
public final class RuntimeHeap implements Heap {
  private final HeapCore core;
  private final HeapGeometry geometry;
  private final ObjectViews views;
  private final Strings strings;
  private final boolean explicitGcDisabled;

  public RuntimeHeap(HeapCore core, Mirrors mirrors, Strings strings, Configuration configuration) {
    this.strings = strings;
    Options options = configuration.options();
    geometry = configuration.geometry();
    explicitGcDisabled = options.get(JvmOptions.DISABLE_EXPLICIT_GC);
    this.core = core;
    views = new ObjectViews(core, mirrors);
  }

  @Override
  public CollectionEvent collect() {
    return core.pauses().collect(CollectionCause.EXPLICIT, /* full= */ true, null);
  }

  @Override
  public Optional<CollectionEvent> systemGc() {
    core.safepoints().checkUsable();
    return explicitGcDisabled ? Optional.empty() : Optional.of(collect());
  }

  @Override
  public CollectionEvent collectYoung() {
    return core.pauses().collect(CollectionCause.EXPLICIT, /* full= */ false, null);
  }

  @Override
  public CollectionEvent collectStep() {
    core.safepoints().checkUsable();
    if (!core.configuration().capabilities().contains(Capability.INCREMENTAL)) {
      throw new UnsupportedOperationException(
          "The collector '" + core.configuration().collector().name() + "' is not incremental");
    }
    return core.pauses().step(CollectionCause.EXPLICIT);
  }

  @Override
  public List<SpaceUsage> usage() {
    return inspecting(() -> List.copyOf(core.spaces().usage()));
  }

  @Override
  public HeapUsage totalUsage() {
    return totalOf(usage(), geometry);
  }

  /** Adds up spaces as {@link #totalUsage} does. */
  public static HeapUsage totalOf(List<SpaceUsage> spaces, HeapGeometry geometry) {
    List<String> reserves = geometry.copyReserves().stream().map(SpaceSize::name).toList();
    long used = 0;
    long committed = 0;
    for (SpaceUsage space : spaces) {
      used += space.usedBytes();
      committed += reserves.contains(space.name()) ? 0 : space.committedBytes();
    }
    long max = geometry.usableBytes();
    return new HeapUsage(used, Math.min(committed, max), max);
  }

  @Override
  public HeapStatistics statistics() {
    return inspecting(core::statistics);
  }

  @Override
  public void forEachObject(String space, Consumer<? super HeapObject> visitor) {
    inspecting(
        () -> {
          core.mutators().makeBuffersWalkable();
          core.spaces()
              .named(space)
              .forEachRange(
                  (start, end) ->
                      core.memory()
                          .forEachObject(start, end, object -> visitor.accept(views.of(object))));
          return space;
        });
  }

  @Override
  public HeapObject inspect(Handle handle) {
    return inspecting(() -> views.of(LocalHandle.objectOf(handle, core)));
  }

  @Override
  public HeapObject inspect(JvmThread thread, long reference) {
    return inspecting(() -> views.of(Mutator.of(thread, core).address(reference)));
  }

  @Override
  public boolean isInterned(HeapObject object) {
    return inspecting(() -> strings.isInterned(views.objectOf(object)));
  }

  @Override
  public List<Root> roots() {
    return inspecting(
        () -> {
          ImmutableList.Builder<Root> roots = ImmutableList.builder();
          core.liveness()
              .describeRoots(
                  (kind, description, object) ->
                      roots.add(new Root(kind, description.get(), views.of(object))));
          return roots.build();
        });
  }

  @Override
  public Optional<RootPath> pathFromRoot(HeapObject object) {
    return inspecting(() -> new PathSearch(core, views).pathTo(views.objectOf(object)));
  }

  @Override
  public void dump(Path file) throws IOException {
    try {
      inspecting(
          () -> {
            try {
              return HprofWriter.dump(core, file);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @Override
  public void addListener(CollectionListener listener) {
    core.safepoints().checkUsable();
    core.pauses().listeners().add(requireNonNull(listener));
  }

  @Override
  public void removeListener(CollectionListener listener) {
    core.pauses().listeners().remove(listener);
  }

  @Override
  public void addObjectListener(ObjectListener listener) {
    requireNonNull(listener);
    betweenPauses(() -> core.pauses().addObjectListener(listener));
  }

  @Override
  public void removeObjectListener(ObjectListener listener) {
    core.safepoints()
        .releasing(() -> betweenPauses(() -> core.pauses().removeObjectListener(listener)));
  }

  private void betweenPauses(Runnable change) {
    core.safepoints().checkNotStopped();
    core.safepoints()
        .stopped(
            () -> {
              change.run();
              return change;
            });
  }

  private <T> T inspecting(Supplier<T> look) {
    return core.safepoints()
        .stopped(
            () -> {
              core.pauses().checkHeapIsWhole();
              return look.get();
            });
  }
}
