package io.jvmmemory.bugs;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Inspection.Colour;
import io.jvmmemory.collector.Inspection.Tricolour;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.marksweep.MarkSweep;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Colours a small graph by hand: a root holds the holder, and it and a bystander hold the target.
 */
class TricolourTest {
  private final Map<Long, Colour> colours = new HashMap<>();

  @ParameterizedTest
  @CsvSource({
    "STRONG, BLACK, BLACK, GREY", "STRONG, GREY, BLACK, WHITE", "STRONG, WHITE, WHITE, WHITE",
    "WEAK, BLACK, GREY, WHITE", "WEAK, GREY, BLACK, WHITE", "WEAK, BLACK, WHITE, BLACK"
  })
  void holds(Tricolour invariant, Colour holder, Colour bystander, Colour target) {
    assertThat(breach(invariant, holder, bystander, target)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "STRONG, BLACK, GREY, WHITE, refers to the white",
    "WEAK, BLACK, BLACK, WHITE, no grey object leads to",
    "WEAK, BLACK, WHITE, WHITE, no grey object leads to",
    "WEAK, WHITE, GREY, WHITE, no grey object leads to"
  })
  void isBroken(
      Tricolour invariant, Colour holder, Colour bystander, Colour target, String message) {
    assertThat(breach(invariant, holder, bystander, target))
        .get()
        .asString()
        .contains(Inspector.TRICOLOUR, message);
  }

  private Optional<String> breach(
      Tricolour invariant, Colour holder, Colour bystander, Colour target) {
    Inspector inspector = new Inspector(marking(invariant));
    try (Jvm jvm = Jvm.builder().collector(inspector).flags("-Xmx2m").build()) {
      JvmClass node =
          jvm.methodArea().define(ClassDefinition.named("Node").field("next", "LNode;"));
      HandleScope scope = jvm.newThread("main").openScope();
      Handle shared = coloured(scope.allocate(node), target);
      Handle garbage = coloured(scope.allocate(node), bystander);
      coloured(scope.allocate(node), holder).set(node.field("next"), shared);
      garbage.set(node.field("next"), shared);
      shared.release();
      garbage.release();

      HeapCamera camera = new HeapCamera(jvm.heap());
      HeapSnapshot before = camera.take();
      Transition collection = new Transition(before, jvm.heap().collect(), camera.take());
      inspector.invariants(List.of()).forEach(rule -> rule.enforce(collection));
      return Optional.empty();
    } catch (Violation violation) {
      return Optional.of(violation.getMessage());
    }
  }

  private Handle coloured(Handle object, Colour colour) {
    colours.put(object.address(), colour);
    return object;
  }

  /** Mark-sweep, claiming a marking in progress that its next collection ends. */
  private CollectorFactory marking(Tricolour invariant) {
    Inspection.Marking marking =
        new Inspection.Marking() {
          @Override
          public Tricolour invariant() {
            return invariant;
          }

          @Override
          public Colour colourOf(int object) {
            return colours.getOrDefault((long) object * Memory.WORD_BYTES, Colour.BLACK);
          }
        };
    CollectorFactory real = new MarkSweep();
    return (CollectorFactory)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {CollectorFactory.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(real, arguments);
              return result instanceof Collector collector
                  ? new Coloured(collector, marking)
                  : result;
            });
  }

  private static final class Coloured implements Collector, Inspection {
    private final Collector real;
    private Optional<Marking> marking;

    Coloured(Collector real, Marking marking) {
      this.real = real;
      this.marking = Optional.of(marking);
    }

    @Override
    public List<? extends Space> spaces() {
      return real.spaces();
    }

    @Override
    public boolean allocate(AllocationRequest request) {
      return real.allocate(request);
    }

    @Override
    public void collect(Pause pause) {
      marking = Optional.empty();
      real.collect(pause);
    }

    @Override
    public Inspection inspection() {
      return this;
    }

    @Override
    public Optional<Marking> marking() {
      return marking;
    }
  }
}
