package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.mutator.Classes;
import io.jvmmemory.testkit.mutator.Mutator;
import io.jvmmemory.testkit.mutator.MutatorThread;
import java.util.List;

/** Defining classes, and reaching their statics. */
public final class ClassOperations {
  private static final String DESCRIPTORS = "ZBCSIFJDLLLL";

  private ClassOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(12, ClassOperations::defineClass),
        new OperationKind(15, dice -> new LoadMirror(dice.variable(), dice.below(8))));
  }

  /** Draws a class of any shape. One in five is wider than a slot mask's 32 words. */
  public static Operation defineClass(Dice dice) {
    String fields = descriptors(dice, dice.oneIn(5) ? 30 + dice.below(50) : dice.below(7));
    return new DefineClass(
        dice.oneIn(2) ? -1 : dice.below(8),
        fields,
        descriptors(dice, dice.oneIn(2) ? 0 : dice.below(5)));
  }

  private static String descriptors(Dice dice, int count) {
    StringBuilder descriptors = new StringBuilder();
    for (int i = 0; i < count; i++) {
      descriptors.append(DESCRIPTORS.charAt(dice.below(DESCRIPTORS.length())));
    }
    return descriptors.toString();
  }

  /** Defines a class from descriptor characters. A negative superclass is {@code Object}. */
  public record DefineClass(int superclass, String fields, String statics) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes classes = mutator.classes();
      mutator.tryAllocating(
          () ->
              classes.define(superclass < 0 ? null : classes.choose(superclass), fields, statics));
    }
  }

  /** {@code target = Type.class}, whose slots are the statics. */
  public record LoadMirror(int target, int type) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes.Defined defined = mutator.classes().choose(type);
      MutatorThread thread = mutator.thread();
      mutator.tryAllocating(
          () ->
              mutator.assign(
                  target,
                  defined.mirror(),
                  thread.scope().mirror(defined.instances().real()),
                  thread));
    }
  }
}
