package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.mutator.Mutator;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.StandardInvariant;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A mutator program and the runtime for it. Running it always takes the same course.
 *
 * @param setup the runtime
 * @param operations the steps
 */
public record Program(HeapSetup setup, List<Operation> operations) {
  /**
   * What a run put the collector through.
   *
   * @param statistics the heap's totals
   * @param exhaustions how often it ran out of memory
   */
  public record Outcome(HeapStatistics statistics, long exhaustions) {}

  /** Copies the operations. */
  public Program {
    operations = List.copyOf(operations);
  }

  /** Runs the program under the {@link StandardInvariant}s. */
  public Outcome run() {
    return run(List.of(StandardInvariant.values()));
  }

  /**
   * Runs the program, and then a full collection.
   *
   * @throws ProgramFailure if a rule is broken, or the runtime or the collector throws
   */
  public Outcome run(List<Invariant> invariants) {
    int done = 0;
    Inspector inspector = new Inspector(setup.collector());
    try (Jvm jvm = setup.builder().collector(inspector).build()) {
      Mutator mutator = new Mutator(jvm, inspector.invariants(invariants));
      for (; done < operations.size(); done++) {
        operations.get(done).applyTo(mutator);
        mutator.compareIfCollected();
      }
      jvm.heap().collect();
      mutator.compare();
      return new Outcome(jvm.heap().statistics(), mutator.exhaustions());
    } catch (RuntimeException e) {
      throw new ProgramFailure(this, done, e);
    }
  }

  /** Returns the setup as a comment, and the operations as Java. */
  @Override
  public String toString() {
    return operations.stream()
        .map(Program::asJava)
        .collect(Collectors.joining(",\n    ", "// " + setup + "\nList.of(\n    ", ")"));
  }

  private static String asJava(Object value) {
    if (value instanceof Record) {
      StringJoiner call =
          new StringJoiner(", ", "new " + value.getClass().getSimpleName() + "(", ")");
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        try {
          call.add(asJava(component.getAccessor().invoke(value)));
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(
              "Cannot print " + value + ": make its record public", e);
        }
      }
      return call.toString();
    }
    if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
    }
    return value instanceof String
        ? "\"" + value + "\""
        : value + (value instanceof Long ? "L" : "");
  }
}
