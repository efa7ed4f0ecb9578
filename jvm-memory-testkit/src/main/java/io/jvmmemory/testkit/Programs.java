package io.jvmmemory.testkit;

import io.jvmmemory.testkit.operations.ClassOperations;
import io.jvmmemory.testkit.operations.Dice;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.operations.OperationKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Draws programs. */
final class Programs {
  private static final int MAX_OPERATIONS = 600;

  private Programs() {}

  /**
   * Returns one program. Each leaves some kinds of operation out and stresses others, which reaches
   * states that an even mix does not (Groce and others, "Swarm Testing", 2012).
   */
  static MutatorProgram draw(
      Dice dice, Function<Dice, HeapSetup> setups, List<OperationKind> kinds) {
    List<OperationKind> urn = new ArrayList<>();
    for (OperationKind kind : kinds) {
      int emphasis = dice.among(List.of(0, 1, 1, 1, 1, 3));
      urn.addAll(Collections.nCopies(emphasis * kind.weight(), kind));
    }
    List<Operation> operations = new ArrayList<>();
    for (int classes = dice.below(5); classes > 0; classes--) {
      operations.add(ClassOperations.defineClass(dice));
    }
    for (int count = urn.isEmpty() ? 0 : dice.below(MAX_OPERATIONS); count > 0; count--) {
      operations.add(dice.among(urn).generator().apply(dice));
    }
    return new MutatorProgram(setups.apply(dice), operations);
  }
}
