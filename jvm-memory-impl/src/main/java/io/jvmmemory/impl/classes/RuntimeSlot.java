package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.roots.RootTable;
import org.jspecify.annotations.Nullable;

/** The outcome of resolving a constant or call site. Its object is a root of its class's loader. */
public final class RuntimeSlot implements ConstantSlot {
  private static final int UNBOUND = -1;

  private final RuntimePool pool;
  private final int index;
  private final RootTable roots;
  private volatile int rootIndex = UNBOUND;
  private volatile @Nullable LinkageException failure;

  RuntimeSlot(RuntimePool pool, int index) {
    this.pool = pool;
    this.index = index;
    roots = pool.owner().loader().roots();
  }

  public int index() {
    return index;
  }

  public boolean isBound() {
    return rootIndex != UNBOUND;
  }

  /** Returns the object or 0, or throws the failure. The caller is inside the model. */
  public int object() {
    if (isBound()) {
      return roots.get(rootIndex);
    }
    LinkageException remembered = failure;
    if (remembered != null) {
      throw RuntimePool.again(remembered);
    }
    throw new IllegalStateException(
        this + " is not resolved: an engine must call bindConstant first");
  }

  /** Keeps an object or 0, unless this slot is settled. The caller is inside the model. */
  public synchronized void bind(int object) {
    if (!isSettled()) {
      rootIndex = roots.add(object);
    }
  }

  /** Throws if this is a string or class, which only the runtime resolves. */
  public void checkResolvedByEngine() {
    checkArgument(
        !(symbol() instanceof Constant.StringLiteral || symbol() instanceof Constant.ClassRef),
        "%s is a string or class, which getConstant resolves by itself",
        this);
  }

  @Override
  public synchronized void fail(LinkageException cause) {
    checkResolvedByEngine();
    if (!isSettled()) {
      failure = requireNonNull(cause);
    }
  }

  @Override
  public RuntimePool pool() {
    return pool;
  }

  @Override
  public Constant symbol() {
    return pool.symbol(index);
  }

  @Override
  public boolean isSettled() {
    return isBound() || failure != null;
  }

  @Override
  public String toString() {
    return "Constant " + index + " of " + pool.owner();
  }
}
