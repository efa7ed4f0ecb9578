package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.databind.util.RawValue;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Execution.Stop;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.lab.report.View;
import io.jvmmemory.lab.report.steps.HeapPicture.Card;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.smallrye.classfile.Opcode;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program and records each bytecode of its own classes, and each collection, for the report.
 * The program's output, collections and exit code are those of a run that is not recorded.
 *
 * <p>Of a long run it records the start, then the steps around the next collections, and then lets
 * it run at full speed.
 */
public final class StepRecorder implements View {
  private static final int FIRST_STEPS = 8_000;
  private static final int LATER_COLLECTIONS = 20;
  private static final int STEPS_AFTER_COLLECTION = 60;

  /** How far the frames that are shown with a later collection may lag behind it. */
  private static final long SLICE_BYTECODES = 2_000;

  // Each of these ends the recording. The first steps may use two thirds of the cost and the room.
  private static final long MAX_BYTECODES = 50_000_000;
  private static final int MAX_OBJECTS = 300_000;
  private static final long MAX_COST = 90_000_000;
  private static final double FIRST_SHARE = 2.0 / 3;
  private static final int FRAME_COST = 4;

  private record Data(
      List<String> spaces, boolean complete, boolean outputCut, List<RawValue> steps) {}

  private record Place(JvmThread thread, int depth, JvmMethod method, int pc) {
    /** Returns whether the bytecode here writes only to its frame, unless it runs others. */
    boolean leavesHeapAlone() {
      int opcode = Byte.toUnsignedInt(method.bytecode()[pc]);
      return opcode < Opcode.IASTORE.bytecode()
          || (opcode >= Opcode.POP.bytecode() && opcode < Opcode.IRETURN.bytecode())
          || opcode == Opcode.GETSTATIC.bytecode()
          || opcode == Opcode.GETFIELD.bytecode();
    }
  }

  private final Jvm jvm;
  private final List<String> spaces;
  private final Identities identities = new Identities();
  private final Output output = new Output();
  private final CollectionListener pauses = new Pauses();
  private final Stacks stacks;
  private final Statics statics;
  private final HeapPicture picture;
  private final Timeline timeline;
  private final Execution execution;

  private Stacks.Reading reading = Stacks.Reading.NOTHING;
  private @Nullable Place place;
  private boolean stepping;
  private int stepsLeft = FIRST_STEPS;
  private int collectionsLeft = LATER_COLLECTIONS;
  private long stacksCost;

  /**
   * The count of bytecodes at which the heap will still be as it was last drawn, if there is one.
   */
  private long heapUnchangedAt = -1;

  /** Whether the program has run on unseen since the last step. */
  private boolean skipping;

  // Another thread reads these if the process is stopped.
  private volatile boolean complete = true;
  private volatile boolean watching = true;
  private volatile boolean ended;

  private StepRecorder(
      Program program, Interpreter interpreter, Jvm jvm, OutputStream out, OutputStream err) {
    this.jvm = jvm;
    spaces = jvm.heap().usage().stream().map(SpaceUsage::name).toList();
    Listings listings = new Listings(program);
    stacks = new Stacks(jvm, identities, listings);
    statics = new Statics(jvm, identities);
    picture = new HeapPicture(jvm.heap(), identities);
    timeline = new Timeline(listings, output);
    jvm.heap().addObjectListener(identities);
    execution =
        interpreter
            .out(output.copying(out, /* error= */ false))
            .err(output.copying(err, /* error= */ true))
            .start(jvm);
    identities.programBegins();
    jvm.heap().addListener(pauses);
  }

  /**
   * Does what {@link Interpreter#start(Jvm.Builder)} does, with a recorder.
   *
   * @param interpreter is for {@code program}, and is given copying streams to {@code out} and
   *     {@code err}
   */
  public static StepRecorder start(
      Program program,
      Interpreter interpreter,
      Jvm.Builder runtime,
      OutputStream out,
      OutputStream err) {
    Jvm jvm = Interpreter.prepare(runtime).build();
    try {
      return new StepRecorder(program, interpreter, jvm, out, err);
    } catch (RuntimeException e) {
      jvm.close();
      throw e;
    }
  }

  /** Returns the run, which the caller closes, and drives only through {@link #resume}. */
  public Execution execution() {
    return execution;
  }

  /** Runs the program to its end or for {@code maxSteps}, as {@link Execution#resume} does. */
  public Stop resume(long maxSteps) {
    try {
      long start = execution.steps();
      Stop stop;
      do {
        stop = advance(maxSteps - (execution.steps() - start));
      } while (stop != Stop.EXITED && execution.steps() - start < maxSteps);
      execution.exitCode().ifPresent(code -> end("The program ended with exit code " + code + "."));
      return stop;
    } catch (DeadlockException | UnsupportedFeatureException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      end("The program was stopped. " + reason);
      throw e;
    }
  }

  /** Records the last step of a program that will not be resumed, unless it has ended. */
  public void finish() {
    end("The program was stopped here.");
  }

  @Override
  public String id() {
    return "steps";
  }

  @Override
  public List<String> helperScripts() {
    return List.of("code.js", "layout.js", "arrows.js");
  }

  @Override
  public String label() {
    return "Step by step";
  }

  /** Returns whether the program is small enough to have been watched to its end. */
  @Override
  public boolean comesFirst() {
    return watching;
  }

  /** Returns the recording, which is at most 5 MB of JSON. */
  @Override
  public Object data() {
    return new Data(
        spaces, complete && ended && timeline.fullness() < 1, output.isCut(), timeline.steps());
  }

  /** Runs to the next thing that is worth a look. */
  private Stop advance(long maxSteps) {
    if (watching && !canGoOn()) {
      stopWatching();
    }
    if (!watching) {
      return execution.resume(maxSteps);
    }
    if (complete && spent() > FIRST_SHARE) {
      stepsLeft = 0;
    }
    if (stepping != (stepsLeft > 0)) {
      stepping = !stepping;
      execution.breakThroughoutProgram(stepping);
      skipping |= !stepping;
      if (!stepping) {
        complete = false;
      }
    }
    Stop stop = execution.resume(Math.min(SLICE_BYTECODES, maxSteps));
    if (stop == Stop.BREAKPOINT) {
      recordBytecode();
    } else if (!stepping) {
      read(null);
    }
    return stop;
  }

  private boolean canGoOn() {
    return spent() < 1
        && execution.steps() < MAX_BYTECODES
        && identities.count() < MAX_OBJECTS
        && (stepsLeft > 0 || collectionsLeft > 0);
  }

  /** Returns the part of the time or the room that is used up, from 0 to 1. */
  private double spent() {
    return Math.max(timeline.fullness(), (double) (stacksCost + picture.cost()) / MAX_COST);
  }

  private void stopWatching() {
    watching = false;
    complete = false;
    skipping = true;
    execution.breakThroughoutProgram(false);
    jvm.heap().removeListener(pauses);
    jvm.heap().removeObjectListener(identities);
    identities.clear();
  }

  private void recordBytecode() {
    JvmThread thread = execution.thread();
    Frame frame = thread.stack().current();
    Place now = new Place(thread, thread.stack().depth(), frame.method(), frame.pc());
    Stacks.Reading last = reading;
    read(thread);
    stepsLeft--;
    // A bytecode that had to load a class stops its thread again.
    if (!now.equals(place) || !reading.boxes().equals(last.boxes())) {
      String kind = skipping || startsLine(now) ? "line" : "bytecode";
      boolean heapChanged =
          execution.steps() != heapUnchangedAt || place == null || !place.thread().equals(thread);
      place = now;
      timeline.add(step(kind), boxes(heapChanged));
      heapUnchangedAt = now.leavesHeapAlone() ? execution.steps() + 1 : -1;
    }
  }

  /** A call, a return, a jump back and a change of thread all count as a new line. */
  private boolean startsLine(Place now) {
    Place last = place;
    return last == null
        || !last.thread().equals(now.thread())
        || last.depth() != now.depth()
        || !last.method().equals(now.method())
        || last.pc() > now.pc()
        || now.method().lineAt(now.pc()).isEmpty()
        || !now.method().lineAt(now.pc()).equals(now.method().lineAt(last.pc()));
  }

  private void read(@Nullable JvmThread running) {
    reading = stacks.read(execution, running);
    stacksCost += (long) FRAME_COST * reading.cost() + statics.findClasses();
  }

  private Map<String, Object> boxes() {
    heapUnchangedAt = -1;
    return boxes(/* heapChanged= */ true);
  }

  private Map<String, Object> boxes(boolean heapChanged) {
    Map<String, Object> boxes = new LinkedHashMap<>(reading.boxes());
    List<Identity> roots = new ArrayList<>(reading.roots());
    boxes.putAll(statics.read(roots));
    boxes.putAll(picture.draw(roots, heapChanged));
    boxes.put("collections", identities.collections());
    return boxes;
  }

  private Map<String, Object> step(String kind) {
    Map<String, Object> step = new LinkedHashMap<>();
    step.put("kind", kind);
    if (place != null) {
      step.put("thread", stacks.keyOf(place.thread()));
    }
    if (skipping) {
      step.put("skipped", true);
      skipping = false;
    }
    return step;
  }

  private void end(String ending) {
    if (ended) {
      return;
    }
    ended = true;
    Map<String, Object> step = step("end");
    step.put("ending", ending);
    if (watching) {
      read(null);
    }
    timeline.end(step, watching ? boxes() : Map.of());
  }

  /** Frames cannot be read in a pause, so it is shown with those of the last step. */
  private final class Pauses implements CollectionListener {
    private @Nullable Map<String, Object> before;
    private Map<Identity, Card> drawnBefore = Map.of();

    @Override
    public void collectionStarted(CollectionKind kind, CollectionCause cause) {
      // One stretch of the JDK may collect many times, so the budget is checked here too.
      before = spent() < 1 ? boxes() : null;
      drawnBefore = picture.cards();
    }

    @Override
    public void collectionFinished(CollectionEvent event) {
      identities.collectionFinished();
      picture.collectionFinished();
      if (before == null) {
        complete = false;
        return;
      }
      Fates fates = Fates.of(event, drawnBefore, jvm.configuration().geometry());
      add("mark", fates, before);
      add("collected", fates, boxes());
      if (!complete && collectionsLeft > 0) {
        collectionsLeft--;
        stepsLeft = STEPS_AFTER_COLLECTION;
        // Without breakpoints, the rest of this slice runs unseen.
        skipping = !stepping;
      }
    }

    private void add(String kind, Fates fates, Map<String, Object> boxes) {
      Map<String, Object> step = step(kind);
      step.put("gc", fates);
      step.put("framesLag", !stepping);
      timeline.add(step, boxes);
    }
  }
}
