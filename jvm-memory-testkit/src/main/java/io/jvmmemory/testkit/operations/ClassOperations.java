package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelType;
import io.jvmmemory.thread.ReferenceKind;
import java.util.List;

/** Defining classes, reaching their statics, and letting go of their loaders. */
public final class ClassOperations {
  private static final String DESCRIPTORS = "ZBCSIFJDLLLL";

  private ClassOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(6, ClassOperations::defineClass),
        new OperationKind(
            3,
            dice ->
                new DefineClassIn(
                    dice.below(4),
                    dice.oneIn(2) ? -1 : dice.below(8),
                    descriptors(dice, dice.below(4)),
                    descriptors(dice, dice.below(3)),
                    dice.oneIn(3))),
        new OperationKind(
            1,
            dice ->
                new DefineReferenceClass(
                    dice.among(List.of(ReferenceKind.values())), fields(dice), dice.oneIn(4))),
        new OperationKind(
            4,
            dice ->
                new NewLoader(dice.oneIn(2) ? 0 : dice.below(4), descriptors(dice, dice.below(3)))),
        new OperationKind(6, dice -> new CloseLoader(dice.below(4) - 1)),
        new OperationKind(4, dice -> new LoadLoaderObject(dice.variable(), dice.below(4) - 1)),
        new OperationKind(15, dice -> new LoadMirror(dice.variable(), dice.type())));
  }

  /** Draws a class of any shape. One in five is wider than a slot mask's 32 words. */
  public static Operation defineClass(Dice dice) {
    return new DefineClass(
        dice.oneIn(2) ? -1 : dice.below(8),
        fields(dice),
        descriptors(dice, dice.oneIn(2) ? 0 : dice.below(5)));
  }

  private static String fields(Dice dice) {
    return descriptors(dice, dice.oneIn(5) ? 30 + dice.below(50) : dice.below(7));
  }

  private static String descriptors(Dice dice, int count) {
    StringBuilder descriptors = new StringBuilder();
    for (int i = 0; i < count; i++) {
      char descriptor = DESCRIPTORS.charAt(dice.below(DESCRIPTORS.length()));
      descriptors.append(dice.oneIn(8) ? Character.toLowerCase(descriptor) : descriptor);
    }
    return descriptors.toString();
  }

  /**
   * Has the boot loader define a class from descriptor characters, which are in lower case for
   * volatile fields. A negative superclass is {@code Object}.
   */
  public record DefineClass(int superclass, String fields, String statics) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      new DefineClassIn(0, superclass, fields, statics, false).applyTo(mutator);
    }
  }

  /** As {@link DefineClass}, in any loader, and perhaps with a finalizer. */
  public record DefineClassIn(
      int loader, int superclass, String fields, String statics, boolean finalizer)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes classes = mutator.classes();
      BoundLoader definer = classes.chooseLoader(loader);
      ModelType parent = superclass < 0 ? null : classes.choose(superclass).instances().model();
      mutator.tryAllocating(
          definer.model(), () -> classes.define(definer, parent, fields, statics, finalizer));
    }
  }

  /** Defines a subclass of a class of {@code java.lang.ref}, whose own fields are strong. */
  public record DefineReferenceClass(ReferenceKind kind, String fields, boolean finalizer)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes classes = mutator.classes();
      mutator.tryAllocating(
          () ->
              classes.define(
                  classes.chooseLoader(0),
                  classes.builtIn(ReferenceOperations.roleOf(kind)).model(),
                  fields,
                  "",
                  finalizer));
    }
  }

  /** Creates a loader with one class, which has a reference field and these statics. */
  public record NewLoader(int parent, String statics) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.classes().newLoader(mutator.classes().chooseLoader(parent));
      new DefineClassIn(-1, -1, "L", statics, false).applyTo(mutator);
    }
  }

  /** Gives up the hold on a loader. Its classes stay in use until it is unloaded. */
  public record CloseLoader(int loader) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      BoundLoader closed = mutator.classes().chooseLoader(loader);
      closed.real().close();
      closed.model().close();
    }
  }

  /** {@code target = loader}. */
  public record LoadLoaderObject(int target, int loader) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      BoundLoader chosen = mutator.classes().chooseLoader(loader);
      mutator.tryAllocating(
          chosen.model(),
          () ->
              mutator.assign(
                  target, chosen.object(), thread.scope().loaderObject(chosen.real()), thread));
    }
  }

  /** {@code target = Type.class}, whose slots are the statics. */
  public record LoadMirror(int target, int type) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      Classes.Defined defined = mutator.classes().choose(type);
      mutator.tryAllocating(
          defined.loader().model(),
          () ->
              mutator.assign(
                  target,
                  defined.mirror(),
                  thread.scope().mirror(defined.instances().real()),
                  thread));
    }
  }
}
