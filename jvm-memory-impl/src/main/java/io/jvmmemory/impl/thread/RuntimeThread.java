package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.FrameRoots;
import io.jvmmemory.impl.heap.MutatorThread;
import io.jvmmemory.thread.ClassInitialization;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.GlobalTable;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.ThreadStack;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model thread. */
final class RuntimeThread implements MutatorThread {
  private final Threads threads;
  private final String name;
  private final ThreadAccess access;
  private final Scopes scopes;
  private final RuntimeStack stack;
  private @Nullable Initializations initializations;
  private @Nullable Set<NumberedGlobals> tables;
  private @Nullable GlobalHandle bound;

  RuntimeThread(Threads threads, String name, long number, boolean forRuntime) {
    this.threads = threads;
    this.name = name;
    access = new ThreadAccess(threads, this, number, forRuntime);
    scopes = new Scopes(name, access);
    stack =
        new RuntimeStack(
            name, access, scopes, new StackMemory(threads.stackBudget, name, forRuntime));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public HandleScope openScope() {
    return scopes.open();
  }

  @Override
  public GlobalTable openGlobalTable() {
    return exclusively(() -> openTable(/* weak= */ false));
  }

  @Override
  public GlobalTable openWeakGlobalTable() {
    return exclusively(() -> openTable(/* weak= */ true));
  }

  private GlobalTable openTable(boolean weak) {
    if (tables == null) {
      tables = new HashSet<>();
    }
    NumberedGlobals table = new NumberedGlobals(this, weak);
    tables.add(table);
    return table;
  }

  @Override
  public ThreadStack stack() {
    return stack;
  }

  @Override
  public ThreadAccess raw() {
    return access;
  }

  @Override
  public synchronized ClassInitialization initialization() {
    if (initializations == null) {
      initializations = new Initializations(access);
    }
    return initializations;
  }

  @Override
  public Entry enter() {
    access.enter();
    return new Entry() {
      private boolean open = true;

      @Override
      public void close() {
        if (open) {
          checkState(
              access.isEntered(), "Only the host thread that entered \"%s\" can leave it", name);
          open = false;
          access.exit();
        }
      }
    };
  }

  @Override
  public void bindObject(long object) {
    replaceBound(access.newWeakGlobal(object));
  }

  private void replaceBound(@Nullable GlobalHandle handle) {
    if (bound != null) {
      bound.close();
    }
    bound = handle;
  }

  @Override
  public int boundObject() {
    return bound == null ? 0 : threads.globals.resolve(bound);
  }

  @Override
  public List<FrameRoots> frameRoots() {
    return stack.frameRoots();
  }

  @Override
  public void poll() {
    access.enter();
    try {
      access.poll();
    } finally {
      access.exit();
    }
  }

  @Override
  public void close() {
    if (!access.isEnded()) {
      threads.core.safepoints().releasing(() -> exclusively(this::end));
    }
  }

  void close(NumberedGlobals table) {
    threads.core.safepoints().releasing(() -> exclusively(() -> release(table)));
  }

  private RuntimeThread release(NumberedGlobals table) {
    if (tables != null && tables.remove(table)) {
      table.release();
    }
    return this;
  }

  private RuntimeThread end() {
    scopes.closeAll();
    replaceBound(null);
    if (tables != null) {
      tables.forEach(NumberedGlobals::release);
      tables = null;
    }
    if (initializations != null) {
      initializations.abandon();
    }
    stack.end();
    threads.core.mutators().remove(access);
    return this;
  }

  /** Runs {@code action} inside this thread, with the runtime's lock. This is a safepoint. */
  private <T> T exclusively(Supplier<T> action) {
    threads.core.safepoints().checkNotStopped();
    try (Entry entry = enter()) {
      return threads.core.safepoints().exclusively(action);
    }
  }

  ThreadDump.Entry dump() {
    return new ThreadDump.Entry(
        name, /* daemon= */ false, Thread.State.RUNNABLE, stack.stackTrace());
  }

  @Override
  public void setActive(boolean active) {
    stack.setActive(active);
  }

  @Override
  public void forEachClassOfFrames(Consumer<RuntimeClass> visitor) {
    stack.forEachClass(visitor);
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    stack.update(lowest, newValue);
    scopes.update(lowest, newValue);
  }

  @Override
  public void describe(Sink sink) {
    stack.describe(sink);
    scopes.describe(sink);
  }

  @Override
  public String toString() {
    return "thread \"" + name + "\"";
  }
}
