package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.testkit.model.ModelFrame.Value;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.SlotKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A thread in the model and in the runtime. It always has a scope, and a frame that catches all.
 */
final class MutatorThread {
  private final JvmThread real;
  private final Deque<ModelFrame> frames;
  private final Deque<HandleScope> scopes = new ArrayDeque<>();

  /** The depths of the scopes that belong to native frames, the innermost first. */
  private final Deque<Integer> nativeScopeDepths = new ArrayDeque<>();

  MutatorThread(JvmThread real, Deque<ModelFrame> frames, BoundMethod bottom) {
    this.real = real;
    this.frames = frames;
    openScope();
    invoke(bottom, Value.of(null));
  }

  /** Returns the runtime's thread. */
  JvmThread real() {
    return real;
  }

  /** Returns the innermost scope. */
  HandleScope scope() {
    return scopes.element();
  }

  /** Opens a scope inside the others. */
  void openScope() {
    scopes.push(real.openScope());
  }

  /** Returns the runtime's current frame. */
  Frame frame() {
    return real.stack().current();
  }

  /** Returns the model's current frame. */
  ModelFrame modelFrame() {
    return frames.element();
  }

  /** Returns the number of frames. */
  int depth() {
    return frames.size();
  }

  /** Calls a method, whose argument the model has already taken from the operand stack. */
  void invoke(BoundMethod method, Value argument) {
    Frame frame = real.stack().push(method.real());
    frames.push(new ModelFrame(method.model()));
    modelFrame().setLocal(0, argument);
    if (method.model().isNative()) {
      scopes.push(frame.localReferences());
      nativeScopeDepths.push(scopes.size());
    }
  }

  /** Returns a handle in the innermost scope for a raw reference, which may be null. */
  @Nullable Handle wrap(long reference) {
    return reference == RawAccess.NULL ? null : scope().wrap(reference);
  }

  int scopeDepth() {
    return scopes.size();
  }

  /** Closes the innermost scope, unless it is the last or a native frame's. */
  void closeScope() {
    if (scopes.size() > (nativeScopeDepths.isEmpty() ? 1 : nativeScopeDepths.element())) {
      scopes.pop().close();
    }
  }

  /** Follows the runtime, which has completed a frame and closed the scopes of a native one. */
  ModelFrame popModelFrame() {
    if (modelFrame().method().isNative()) {
      for (int depth = nativeScopeDepths.pop(); scopes.size() >= depth; ) {
        scopes.pop();
      }
    }
    return frames.pop();
  }

  void end() {
    scopes.clear();
    frames.clear();
    real.close();
  }

  void compareFrames(Addresses addresses) {
    Iterator<Frame> actual = real.stack().frames().iterator();
    for (ModelFrame expected : frames) {
      Frame frame = actual.next();
      for (int i = 0; i < expected.method().maxLocals(); i++) {
        Value local = expected.local(i);
        boolean same =
            frame.localKind(i) == local.kind()
                && switch (local.kind()) {
                  case INT -> frame.getInt(i) == local.bits();
                  case LONG -> frame.getLong(i) == local.bits();
                  default -> true;
                };
        if (!same) {
          throw Mutator.disagreement(
              "local " + i + ", a " + frame.localKind(i) + ", should be " + local);
        }
        if (local.kind() == SlotKind.REFERENCE) {
          expect(addresses, local.object(), frame.getReference(i));
        }
      }
      for (int depth = 0; depth < expected.operands().size(); depth++) {
        expect(addresses, expected.operands().get(depth).object(), frame.peekReference(depth));
      }
    }
  }

  void expect(Addresses addresses, @Nullable ModelObject expected, long reference) {
    Handle handle = wrap(reference);
    addresses.expect(expected, handle);
    if (handle != null) {
      handle.release();
    }
  }
}
