package io.jvmmemory.impl.tracing;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.impl.roots.Roots;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** All that keeps objects alive in one runtime, strongly or not. */
public final class Liveness {
  final Memory memory;
  final Roots roots;
  final RuntimeMethodArea methodArea;
  final Consumer<Consumer<RuntimeClass>> classesOfFrames;
  private final ReferenceObjects references;
  private final Finalizers finalizers;
  private final Pins pins = new Pins();
  private final SoftReferencePolicy softPolicy;

  /** Takes a way to visit the class of every frame of every thread. */
  public Liveness(
      Memory memory,
      Roots roots,
      RuntimeMethodArea methodArea,
      Consumer<Consumer<RuntimeClass>> classesOfFrames,
      SoftReferencePolicy softPolicy) {
    this.memory = memory;
    this.roots = roots;
    this.methodArea = methodArea;
    this.classesOfFrames = classesOfFrames;
    this.softPolicy = softPolicy;
    references = new ReferenceObjects(memory, methodArea, roots);
    finalizers = new Finalizers(roots);
    roots.add(pins);
  }

  /**
   * Starts a trace.
   *
   * @param unloadsClasses whether it finds every live object, and no dead one outlasts its
   *     collection
   */
  public Trace newTrace(boolean unloadsClasses, boolean clearsSoftReferences) {
    return new RuntimeTrace(this, unloadsClasses, clearsSoftReferences);
  }

  /** Replaces every root, strong or weak, by its new value. */
  public void updateRoots(IntUnaryOperator newValue) {
    roots.update(0, newValue);
    methodArea.runtimeLoaders().forEach(loader -> loader.roots().update(0, newValue));
    roots.updateWeak(0, newValue);
    finalizers.update(newValue);
  }

  /**
   * Names the strong roots.
   *
   * @return the loaders reached from outside the heap, whose objects are among those roots
   */
  public ReachedLoaders describeRoots(RootSource.Sink sink) {
    roots.describe(sink);
    ReachedLoaders loaders = new ReachedLoaders(this);
    loaders.forEachNew(
        loader ->
            loader
                .roots()
                .asRoots(Root.Kind.CLASS, object -> describe(loader, object))
                .describe(sink));
    return loaders;
  }

  /** Says why {@code loader} keeps {@code object}. */
  public String describe(RuntimeLoader loader, int object) {
    RuntimeClass mirrored = methodArea.mirrors().mirroredBy(object);
    return mirrored != null ? "class " + mirrored : loader.toString();
  }

  public ReferenceObjects references() {
    return references;
  }

  public Pins pins() {
    return pins;
  }

  public Finalizers finalizers() {
    return finalizers;
  }

  public SoftReferencePolicy softPolicy() {
    return softPolicy;
  }
}
