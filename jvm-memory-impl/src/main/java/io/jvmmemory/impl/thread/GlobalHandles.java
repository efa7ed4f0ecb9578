package io.jvmmemory.impl.thread;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.heap.Barriers;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.thread.GlobalHandle;
import java.lang.invoke.VarHandle;
import java.util.Set;

/** The global and weak global handles of one runtime. */
final class GlobalHandles {
  private static final int RELEASED = -1;

  private final Safepoints safepoints;
  private final RootTable strong = new RootTable();
  private final RootTable weak;
  private final RootTable pinned;
  private final Barriers barriers;
  private final Configuration configuration;

  GlobalHandles(HeapCore core) {
    safepoints = core.safepoints();
    barriers = core.barriers();
    configuration = core.configuration();
    pinned = core.liveness().pins().table();
    weak = core.roots().newWeakTable();
    core.roots().add(asRoots(strong));
  }

  static RootSource asRoots(RootTable handles) {
    return handles.asRoots(Root.Kind.GLOBAL_HANDLE, object -> "global handle");
  }

  GlobalHandle newStrong(int object) {
    return new Global(strong, object);
  }

  GlobalHandle newWeak(int object) {
    return new Global(weak, object);
  }

  GlobalHandle newPin(int object) {
    Set<Capability> capabilities = configuration.capabilities();
    if (capabilities.contains(Capability.MOVING) && !capabilities.contains(Capability.PINNING)) {
      throw new UnsupportedOperationException(
          "The collector '"
              + configuration.collector().name()
              + "' moves objects and cannot pin them");
    }
    return new Global(pinned, object);
  }

  /** Returns the object of {@code handle}, or 0. The caller is inside the model. */
  int resolve(GlobalHandle handle) {
    if (requireNonNull(handle, "handle") instanceof Global global && global.owner() == this) {
      return global.table == weak ? barriers.weaklyLoaded(global.object()) : global.object();
    }
    throw new ForeignObjectException("The global handle belongs to another model JVM");
  }

  private final class Global implements GlobalHandle {
    private final RootTable table;
    private volatile int index;

    Global(RootTable table, int object) {
      this.table = table;
      index = table.add(object);
    }

    GlobalHandles owner() {
      return GlobalHandles.this;
    }

    int object() {
      int at = index;
      int object = at == RELEASED ? 0 : table.get(at);
      // Another host thread may have closed this handle meanwhile, and a third reused its entry.
      VarHandle.acquireFence();
      if (index == RELEASED) {
        throw new ReleasedHandleException("The global handle has been closed");
      }
      return object;
    }

    @Override
    public boolean isCleared() {
      return safepoints.inside(() -> object() == 0);
    }

    @Override
    public void close() {
      safepoints.releasing(() -> safepoints.inside(this::release));
    }

    private boolean release() {
      synchronized (table) {
        int at = index;
        if (at != RELEASED) {
          index = RELEASED;
          table.remove(at);
        }
        return at != RELEASED;
      }
    }
  }
}
