package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.databind.util.RawValue;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.HeapObject;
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
import io.jvmmemory.lab.report.steps.Throws.Crash;
import io.jvmmemory.lab.report.steps.Throws.Picture;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.smallrye.classfile.Opcode;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program and records each bytecode of its own classes, and each collection, for the report.
 * The program's output, collections and exit code are those of a run that is not recorded.
 *
 * <p>Of a long run it records the start, then the steps around the next collections, and then lets
 * it run at full speed. If a thread dies of an exception, the last step shows the throw.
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

  /** The recording, whose {@code stackBytes} are 0 if stacks grow. */
  private record Data(
      List<String> spaces,
      long stackBytes,
      boolean complete,
      String advice,
      boolean outputCut,
      List<RawValue> steps) {}

  private record Place(JvmThread thread, int depth, JvmMethod method, int pc) {
    static Place of(JvmThread thread) {
      Frame frame = thread.stack().current();
      return new Place(thread, thread.stack().depth(), frame.method(), frame.pc());
    }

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
  private final long stackBytes;
  private final Listings listings;
  private final Scene scene;
  private final Timeline timeline;
  private final Execution execution;
  private final Throws throwsSeen;
  private @Nullable Place place;
  private boolean stepping;
  private int stepsLeft = FIRST_STEPS;
  private int collectionsLeft = LATER_COLLECTIONS;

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
  private volatile String advice = "";

  private StepRecorder(
      Program program, Interpreter interpreter, Jvm jvm, OutputStream out, OutputStream err) {
    this.jvm = jvm;
    spaces = jvm.heap().usage().stream().map(SpaceUsage::name).toList();
    stackBytes =
        jvm.configuration().options().get(JvmOptions.GROWABLE_STACKS)
            ? 0
            : jvm.configuration().options().get(JvmOptions.THREAD_STACK_SIZE);
    listings = new Listings(program);
    scene = new Scene(jvm, identities, listings);
    timeline = new Timeline(listings, output);
    jvm.heap().addObjectListener(identities);
    execution =
        interpreter
            .out(output.copying(out, /* error= */ false))
            .err(output.copying(err, /* error= */ true))
            .start(jvm);
    identities.programBegins();
    jvm.heap().addListener(pauses);
    throwsSeen = new Throws(new ThrowCamera(), execution.threads().get(0).model());
    execution.setExceptionListener(throwsSeen);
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

  /** Says which thread died of which exception, if one did. */
  public Optional<String> crash() {
    return throwsSeen.crash().map(crash -> crash.exception() + " in thread " + crash.thread());
  }

  @Override
  public String id() {
    return "steps";
  }

  @Override
  public List<String> helperScripts() {
    return List.of("code.js", "story.js", "gauges.js", "layout.js", "arrows.js");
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
        spaces,
        stackBytes,
        complete && ended && timeline.fullness() < 1,
        advice,
        output.isCut(),
        timeline.steps());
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
      scene.readFrames(execution, null);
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
    return Math.max(timeline.fullness(), (double) scene.cost() / MAX_COST);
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
    Place now = Place.of(thread);
    boolean framesChanged = scene.readFrames(execution, thread);
    stepsLeft--;
    // A bytecode that had to load a class stops its thread again.
    if (!now.equals(place) || framesChanged) {
      String kind = skipping || startsLine(now) ? "line" : "bytecode";
      boolean heapChanged =
          execution.steps() != heapUnchangedAt || place == null || !place.thread().equals(thread);
      place = now;
      timeline.add(step(kind), scene.boxes(heapChanged));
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

  private Map<String, Object> boxes() {
    heapUnchangedAt = -1;
    return scene.boxes(/* heapChanged= */ true);
  }

  private Map<String, Object> step(String kind) {
    Map<String, Object> step = new LinkedHashMap<>();
    step.put("kind", kind);
    if (place != null) {
      step.put("thread", scene.stacks.keyOf(place.thread()));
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
    advice = Advice.of(jvm, throwsSeen.overflowed(), identities.collections() > 0);
    Optional<Crash> crash = throwsSeen.crash();
    crash.ifPresent(
        found ->
            step.put("crash", Map.of("thread", found.thread(), "exception", found.exception())));
    // Of a program that was stopped, it matters more where its threads are now.
    Picture thrown =
        execution.exitCode().isPresent() ? crash.map(Crash::picture).orElse(null) : null;
    if (thrown != null) {
      step.put("thread", thrown.thread());
      step.put("thrown", thrown.exception());
      step.put("renumbered", thrown.renumbered());
      timeline.end(step, thrown.boxes());
    } else if (watching) {
      scene.readFrames(execution, null);
      timeline.end(step, boxes());
    } else {
      timeline.end(step, Map.of());
    }
  }

  /** Looks at a throw, even after the recording has ended. */
  private final class ThrowCamera implements Throws.Camera {
    @Override
    public boolean isStepping() {
      return watching && stepping;
    }

    @Override
    public Object identify(HeapObject object) {
      Identity identity = watching ? identities.follow(object) : null;
      return identity != null
          ? identity
          : List.of(object.address(), jvm.heap().statistics().collections());
    }

    @Override
    public Picture take(JvmThread thread, String exception, boolean asStep) {
      if (!watching || spent() >= 1) {
        Scene look = new Scene(jvm, identities.forOneLook(), listings);
        look.readFrames(execution, thread);
        return new Picture(
            look.stacks.keyOf(thread),
            exception,
            look.boxes(/* heapChanged= */ true),
            /* renumbered= */ true);
      }
      scene.readFrames(execution, thread);
      Picture picture =
          new Picture(scene.stacks.keyOf(thread), exception, boxes(), /* renumbered= */ false);
      if (asStep) {
        place = Place.of(thread);
        Map<String, Object> step = step("throw");
        step.put("thrown", exception);
        timeline.add(step, picture.boxes());
        skipping = !stepping;
      }
      return picture;
    }
  }

  /** Frames cannot be read in a pause, so it is shown with those of the last step. */
  private final class Pauses implements CollectionListener {
    private @Nullable Map<String, Object> before;
    private Map<Identity, Card> drawnBefore = Map.of();

    @Override
    public void collectionStarted(CollectionKind kind, CollectionCause cause) {
      // One stretch of the JDK may collect many times, so the budget is checked here too.
      before = spent() < 1 ? boxes() : null;
      drawnBefore = scene.picture.cards();
    }

    @Override
    public void collectionFinished(CollectionEvent event) {
      identities.collectionFinished();
      scene.picture.collectionFinished();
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
