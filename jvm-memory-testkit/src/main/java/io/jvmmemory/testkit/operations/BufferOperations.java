package io.jvmmemory.testkit.operations;

import java.util.List;

/** Direct buffers, which are large enough to reach the limit that a tiny heap gives them. */
public final class BufferOperations {
  private static final int MAX_CAPACITY = 2048;

  private BufferOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(
            8,
            dice ->
                new NewBuffer(
                    dice.below(Buffers.COUNT),
                    dice.below(dice.oneIn(3) ? MAX_CAPACITY : 16),
                    dice.variableOrNull(6))),
        new OperationKind(2, dice -> new FreeBuffer(dice.below(Buffers.COUNT))));
  }

  /** Allocates a buffer that is freed with {@code owner}, or only by hand if that is negative. */
  public record NewBuffer(int buffer, int capacity, int owner) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.buffers().allocate(buffer, capacity, mutator.chooseOrNull(owner));
    }
  }

  /** Frees a buffer by hand. */
  public record FreeBuffer(int buffer) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.buffers().free(buffer);
    }
  }
}
