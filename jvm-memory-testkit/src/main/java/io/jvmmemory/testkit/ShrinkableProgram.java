package io.jvmmemory.testkit;

import io.jvmmemory.testkit.operations.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/**
 * Shrinks a program by removing runs of operations, long ones first (Zeller and Hildebrandt,
 * "Simplifying and Isolating Failure-Inducing Input", 2002).
 */
public record ShrinkableProgram(Program value) implements Shrinkable<Program> {
  @Override
  public Stream<Shrinkable<Program>> shrink() {
    int size = value.operations().size();
    return IntStream.iterate(size, run -> run > 0, run -> run / 2)
        .boxed()
        .flatMap(
            run ->
                IntStream.iterate(size, end -> end > 0, end -> end - run)
                    .mapToObj(end -> without(Math.max(0, end - run), end)));
  }

  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(value.operations().size());
  }

  private Shrinkable<Program> without(int from, int to) {
    List<Operation> rest = new ArrayList<>(value.operations());
    rest.subList(from, to).clear();
    return new ShrinkableProgram(new Program(value.setup(), rest));
  }
}
