package io.jvmmemory.testkit.mutator;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A thread in the model and in the runtime. It always has a scope and a frame. */
public final class MutatorThread {
  private final JvmThread real;
  private final Deque<HandleScope> scopes = new ArrayDeque<>();
  private final Deque<ModelFrame> frames;

  MutatorThread(JvmThread real, Deque<ModelFrame> frames, JvmMethod method) {
    this.real = real;
    this.frames = frames;
    openScope();
    real.stack().push(method);
    pushModelFrame(ModelFrame.Value.of(null));
  }

  /** Returns the runtime's thread. */
  public JvmThread real() {
    return real;
  }

  /** Returns the innermost scope. */
  public HandleScope scope() {
    return scopes.element();
  }

  /** Opens a scope inside the others. */
  public void openScope() {
    scopes.push(real.openScope());
  }

  /** Returns the runtime's current frame. */
  public Frame frame() {
    return real.stack().current();
  }

  /** Returns the model's frames, the current one first. Changes write through. */
  public Deque<ModelFrame> modelFrames() {
    return frames;
  }

  /** Pushes a frame with one argument in the model. */
  public void pushModelFrame(ModelFrame.Value argument) {
    frames.push(new ModelFrame(Classes.MAX_LOCALS));
    frames.element().setLocal(0, argument);
  }

  /** Returns a handle in the innermost scope for a raw reference, which may be null. */
  public @Nullable Handle wrap(long reference) {
    return reference == RawAccess.NULL ? null : scope().wrap(reference);
  }

  int scopeDepth() {
    return scopes.size();
  }

  void closeScope() {
    scopes.pop().close();
  }
}
