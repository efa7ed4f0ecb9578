package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.ThreadStack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Invocation, return and throw (JVMS 2.6.4 and 2.6.5), and the bounds of the current frame. */
final class RuntimeStack extends FrameRecords implements ThreadStack {
  private static final long NO_FRAME = 0;
  private static final long NO_TAG = -1;
  private static final int NO_ADDRESS = -1;

  /** Further from any slot than a frame is long, and near enough to subtract without overflow. */
  private static final int FAR = Integer.MAX_VALUE / 2;

  final ThreadAccess access;
  final Scopes scopes;
  private final StackMemory memory;
  private final Frame topFrame = new TopFrame(this);

  /** The local references of a native frame, which is the {@code count}th on the stack. */
  private record NativeScope(int frame, Scope scope, int count, @Nullable NativeScope outer) {}

  private @Nullable NativeScope innermostNative;

  // The current frame. If there is none, or the thread is suspended, no check against these passes.
  long activeSerial;
  private int base;
  private int localCount;
  private int operandBase;
  private int operandLimit;

  /** The runtime's tag, unless the thread is suspended. */
  private long activeTag = NO_TAG;

  private long lastSerial;

  RuntimeStack(String threadName, ThreadAccess access, Scopes scopes, StackMemory memory) {
    super(threadName);
    this.access = access;
    this.scopes = scopes;
    this.memory = memory;
    hideCurrent();
  }

  // These two are small, so that they are inlined and a view that stays local is not allocated.
  @Override
  public Frame push(JvmMethod method) {
    invoke((RuntimeMethod) method, depth == 0 ? NO_ADDRESS : pc(depth - 1));
    return new FrameView(this, depth - 1, activeSerial, (RuntimeMethod) method);
  }

  @Override
  public Frame push(JvmMethod method, int returnAddress) {
    checkArgument(returnAddress >= 0, "A PC cannot be negative: %s", returnAddress);
    invoke((RuntimeMethod) method, depth == 0 ? NO_ADDRESS : returnAddress);
    return new FrameView(this, depth - 1, activeSerial, (RuntimeMethod) method);
  }

  private void invoke(RuntimeMethod method, int returnAddress) {
    if (method.tag() != activeTag) {
      access.checkActive();
      throw access.threads.core.classes().notOwn(method.owner());
    }
    byte[] arguments = method.argumentKinds();
    int newBase = depth == 0 ? 0 : operandsOfKinds(arguments, "argument", method);
    int localsEnd = newBase + method.maxLocals();
    int limit = localsEnd + method.maxStack();
    if (!hasCapacity(limit) || !memory.fits(depth + 1, limit) || !method.hasCode() || depth == 0) {
      prepare(method, limit);
    }
    for (int at = newBase + arguments.length; at < localsEnd; at++) {
      slots[at] = Slots.of(Slots.UNSET, 0);
    }
    Activation callee = activations[depth++];
    // The test spares the host's own write barrier in loops and recursion.
    if (callee.method != method) {
      callee.method = method;
    }
    callee.serial = ++lastSerial;
    callee.base = newBase;
    callee.operandBase = localsEnd;
    callee.operandLimit = limit;
    callee.pc = 0;
    callee.returnAddress = returnAddress;
    top = localsEnd;
    showCurrent(callee);
  }

  /** The rare parts of an invocation. Whatever can fail comes before whatever changes the stack. */
  private void prepare(RuntimeMethod method, int limit) {
    if (method.isAbstract()) {
      throw new LinkageException(AbstractMethodError.class, method.toString());
    }
    memory.reserve(depth + 1, limit, nativeFrames() + (method.isNative() ? 1 : 0));
    try {
      growCapacity(limit, method);
    } catch (OutOfMemoryError e) {
      memory.trim(depth, top, nativeFrames());
      throw new JvmOutOfMemoryException(
          JvmOutOfMemoryException.Area.STACKS,
          "The host JVM cannot hold a stack of " + depth + " frames: raise its -Xmx");
    }
    if (depth == 0) {
      byte[] arguments = method.argumentKinds();
      for (int i = 0; i < arguments.length; i++) {
        slots[i] = Slots.of(arguments[i], 0);
      }
    }
    if (method.isNative()) {
      innermostNative = new NativeScope(depth, scopes.open(), nativeFrames() + 1, innermostNative);
    }
  }

  private int nativeFrames() {
    return innermostNative == null ? 0 : innermostNative.count();
  }

  @Override
  public void pop() {
    int frame = currentIndex();
    Activation callee = activations[frame];
    RuntimeMethod method = callee.method;
    byte[] result = method.resultKinds();
    int from = operandsOfKinds(result, "result", method);
    if (frame == 0) {
      unwind();
      return;
    }
    Activation caller = activations[frame - 1];
    int to = base;
    if (to + result.length > caller.operandLimit) {
      throw overflow(frame - 1);
    }
    if (result.length > 0) {
      slots[to] = slots[from];
    }
    if (result.length > 1) {
      slots[to + 1] = slots[from + 1];
    }
    caller.pc = callee.returnAddress;
    showCurrent(caller);
    discard(frame, method, to + result.length);
  }

  @Override
  public void unwind() {
    int frame = currentIndex();
    discard(frame, method(frame), base);
    refreshCurrent();
  }

  private void discard(int frame, RuntimeMethod method, int newTop) {
    top = newTop;
    depth = frame;
    if (method.isNative() || memory.isOversized(frame)) {
      giveBack(method);
    }
  }

  private void giveBack(RuntimeMethod discarded) {
    if (discarded.isNative()) {
      NativeScope ended = requireNonNull(innermostNative);
      innermostNative = ended.outer();
      ended.scope().close();
    }
    memory.trim(depth, top, nativeFrames());
  }

  @Override
  public boolean throwException(Handle exception) {
    access.checkActive();
    return throwException(scopes.referenceOf(exception));
  }

  @Override
  public boolean throwException(long exception) {
    int object = access.address(exception);
    RuntimeClass type = access.threads.core.classes().classOf(object);
    int frame = currentIndex();
    int handlerPc = NO_ADDRESS;
    for (; frame >= 0 && !method(frame).isNative(); frame--) {
      handlerPc = method(frame).handlerFor(pc(frame), type);
      if (handlerPc != NO_ADDRESS) {
        break;
      }
    }
    if (handlerPc != NO_ADDRESS && method(frame).maxStack() == 0) {
      throw overflow(frame);
    }
    while (depth > frame + 1) {
      unwind();
    }
    if (handlerPc == NO_ADDRESS) {
      return false;
    }
    slots[operandBase] = Slots.of(Slots.REFERENCE, object);
    top = operandBase + 1;
    setPc(frame, handlerPc);
    return true;
  }

  /** Checks that the current frame's operands end in these kinds, and returns where those start. */
  private int operandsOfKinds(byte[] kinds, String role, RuntimeMethod method) {
    int first = topOperands(kinds.length);
    // The first two are apart because entering a compiled loop costs more than they do.
    if (kinds.length > 0) {
      checkKind(first, kinds, 0, role, method);
    }
    if (kinds.length > 1) {
      checkKind(first, kinds, 1, role, method);
    }
    for (int i = 2; i < kinds.length; i++) {
      checkKind(first, kinds, i, role, method);
    }
    return first;
  }

  private void checkKind(int first, byte[] kinds, int i, String role, RuntimeMethod method) {
    if (Slots.kindOf(slots[first + i]) != kinds[i]) {
      throw wrongOperand(slots[first + i], kinds[i], role + " slot " + i, method);
    }
  }

  private static TypeMismatchException wrongOperand(
      long slot, int kind, String role, RuntimeMethod method) {
    return new TypeMismatchException(
        "The "
            + role
            + " of "
            + method
            + " must be "
            + Slots.describe(kind)
            + ", not "
            + Slots.describe(Slots.kindOf(slot)));
  }

  /** Returns where a local variable of the current frame is. */
  int local(int index, int width) {
    return index >= 0 && index <= localCount - width
        ? base + index
        : local(currentIndex(), index, width);
  }

  /** Returns where an operand of the current frame is. */
  int operand(int above, int width) {
    return above >= 0 && above <= top - operandBase - width
        ? top - above - width
        : operand(currentIndex(), above, width);
  }

  /** Returns where {@code count} more operand slots would start. */
  int room(int count) {
    if (count > operandLimit - top) {
      throw overflow(currentIndex());
    }
    return top;
  }

  /** Returns where the top {@code count} operand slots start. */
  int topOperands(int count) {
    if (count < 0 || count > top - operandBase) {
      throw underflow(currentIndex(), count);
    }
    return top - count;
  }

  @Override
  public Frame current() {
    return view(currentIndex());
  }

  @Override
  public Frame top() {
    return topFrame;
  }

  @Override
  public List<Frame> frames() {
    access.checkActive();
    Frame[] views = new Frame[depth];
    for (int frame = 0; frame < depth; frame++) {
      views[depth - 1 - frame] = view(frame);
    }
    return List.of(views);
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public long usedBytes() {
    return StackMemory.javaBytes(depth, top);
  }

  @Override
  public long nativeBytes() {
    return StackMemory.nativeBytes(nativeFrames());
  }

  HandleScope localReferences(int frame) {
    for (NativeScope each = innermostNative; each != null; each = each.outer()) {
      if (each.frame() == frame) {
        return each.scope();
      }
    }
    throw new IllegalStateException(
        method(frame) + " is not native, so it has no local references");
  }

  private Frame view(int frame) {
    return new FrameView(this, frame, serial(frame), method(frame));
  }

  int currentIndex() {
    if (activeSerial == NO_FRAME) {
      access.checkActive();
      throw new InactiveFrameException("The stack of thread \"" + threadName + "\" is empty");
    }
    return depth - 1;
  }

  /**
   * Returns {@code frame} if the frame that had this index and serial number is still on the stack.
   */
  int checkOnStack(int frame, long serial, RuntimeMethod method) {
    access.checkActive();
    if (frame >= depth || serial(frame) != serial) {
      throw new InactiveFrameException("The frame of " + method + " has been popped");
    }
    return frame;
  }

  void setActive(boolean active) {
    activeTag = active ? access.threads.core.classes().tag() : NO_TAG;
    if (active) {
      refreshCurrent();
    } else {
      hideCurrent();
    }
  }

  /** Drops every frame and gives the stacks' memory back, as the thread ends. */
  void end() {
    depth = 0;
    top = 0;
    innermostNative = null;
    memory.release();
  }

  private void refreshCurrent() {
    if (depth == 0) {
      hideCurrent();
    } else {
      showCurrent(activations[depth - 1]);
    }
  }

  private void showCurrent(Activation frame) {
    activeSerial = frame.serial;
    base = frame.base;
    operandBase = frame.operandBase;
    operandLimit = frame.operandLimit;
    localCount = operandBase - base;
  }

  private void hideCurrent() {
    activeSerial = NO_FRAME;
    localCount = 0;
    operandBase = FAR;
    operandLimit = -FAR;
  }
}
