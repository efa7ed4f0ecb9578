package io.jvmmemory.testkit;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Offers jqwik the {@link Simplifications} of a program. */
record ShrinkableProgram(MutatorProgram value, String ownFlags)
    implements Shrinkable<MutatorProgram> {
  @Override
  public Stream<Shrinkable<MutatorProgram>> shrink() {
    Iterable<Simplifications.Pass> passes =
        Iterables.concat(Simplifications.shorter(value), Simplifications.simpler(ownFlags));
    return Streams.stream(
            Iterables.concat(Iterables.transform(passes, pass -> pass.candidates(value))))
        .map(simpler -> new ShrinkableProgram(simpler, ownFlags));
  }

  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(value.operations().size());
  }
}
