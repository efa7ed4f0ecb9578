package io.jvmmemory.lab.report.steps;

import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.interpreter.ExceptionListener;
import io.jvmmemory.interpreter.Execution.ThreadStatus;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.smallrye.classfile.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the throws that are worth a picture, and finds the one that a thread died of. That is
 * known only once its frames are gone, so a picture is taken of each that it may be.
 */
final class Throws implements ExceptionListener {
  // Where not every step is recorded, only so many throws that the program catches have a picture,
  // and so many that it does not.
  private static final int MAX_CAUGHT = 50;
  private static final int MAX_ESCAPING = 200;

  /** What takes the pictures. */
  interface Camera {
    /** Returns whether every step is being recorded. */
    boolean isStepping();

    /** Returns a value that is equal for two views only if they are of one object. */
    Object identify(HeapObject object);

    /** Takes a picture, and if {@code asStep} adds it to the steps while there can be more. */
    Picture take(JvmThread thread, String exception, boolean asStep);
  }

  /**
   * The boxes at a throw, among which {@code thread} is the key of the one that threw.
   *
   * @param renumbered whether its objects have other numbers than in the steps
   */
  record Picture(String thread, String exception, Map<String, Object> boxes, boolean renumbered) {}

  /** The death of a thread, with the picture of its cause if there is one. */
  record Crash(String thread, String exception, @Nullable Picture picture) {}

  private record Thrown(Object exception, @Nullable Picture picture) {}

  /** Where an exception is first handled: before it reaches the program, in it, or beyond it. */
  private enum Handling {
    UNSEEN,
    CAUGHT,
    ESCAPING
  }

  private final Camera camera;
  private final JvmThread main;
  private final Map<JvmThread, Thrown> latest = new HashMap<>();
  private int caughtLeft = MAX_CAUGHT;
  private int escapingLeft = MAX_ESCAPING;
  private @Nullable Crash crash;
  private volatile boolean overflowed;

  Throws(Camera camera, JvmThread main) {
    this.camera = camera;
    this.main = main;
  }

  /** Returns the death of the main thread, or else the first of any other. */
  Optional<Crash> crash() {
    return Optional.ofNullable(crash);
  }

  /** Returns whether a stack has overflowed. Any thread may ask. */
  boolean overflowed() {
    return overflowed;
  }

  @Override
  public void thrown(ThreadStatus status, HeapObject exception) {
    JvmThread thread = status.model();
    Object identity = camera.identify(exception);
    Thrown earlier = latest.get(thread);
    boolean again =
        earlier != null
            && earlier.picture() != null
            && earlier.exception().equals(identity)
            && canRethrow(thread.stack().current());
    if (again && !camera.isStepping()) {
      return;
    }
    JvmClass type = exception.type();
    Handling handling = handlingOf(thread.stack().frames(), type);
    if (handling == Handling.UNSEEN) {
      return;
    }
    overflowed |= inherits(type, StackOverflowError.class.getName());
    Picture picture = null;
    if (camera.isStepping() || spendOn(handling)) {
      boolean asStep = camera.isStepping() || inherits(type, VirtualMachineError.class.getName());
      picture = camera.take(thread, describe(exception), asStep);
    }
    if (!again) {
      latest.put(thread, new Thrown(identity, picture));
    }
  }

  @Override
  public void uncaught(ThreadStatus status, HeapObject exception) {
    Thrown thrown = latest.remove(status.model());
    if (crash != null && !status.model().equals(main)) {
      return;
    }
    // The JVM wraps what an initializer throws when the program's frames may be gone already.
    HeapObject cause = fieldOf(exception, "cause");
    Picture picture = null;
    if (thrown != null
        && (thrown.exception().equals(camera.identify(exception))
            || (cause != null && thrown.exception().equals(camera.identify(cause))))) {
      picture = thrown.picture();
    }
    crash = new Crash(Text.shortened(status.name()), describe(exception), picture);
  }

  private boolean spendOn(Handling handling) {
    if (handling == Handling.CAUGHT && caughtLeft > 0) {
      caughtLeft--;
      return true;
    }
    if (handling == Handling.ESCAPING && escapingLeft > 0) {
      escapingLeft--;
      return true;
    }
    return false;
  }

  /** The JVM itself throws one {@code OutOfMemoryError} many times, each of them anew. */
  private static boolean canRethrow(Frame frame) {
    return frame.method().isNative()
        || Byte.toUnsignedInt(frame.method().bytecode()[frame.pc()]) == Opcode.ATHROW.bytecode();
  }

  private static Handling handlingOf(List<Frame> frames, JvmClass type) {
    boolean inProgram = false;
    boolean handled = false;
    for (Frame frame : frames) {
      boolean isOwn = Stacks.isOwn(frame);
      inProgram |= isOwn;
      handled = handled || catches(frame, type);
      if (handled && !inProgram) {
        return Handling.UNSEEN;
      } else if (handled && isOwn) {
        return Handling.CAUGHT;
      }
    }
    return inProgram ? Handling.ESCAPING : Handling.UNSEEN;
  }

  /** A {@code finally} block does not count, since it passes the exception on. */
  private static boolean catches(Frame frame, JvmClass type) {
    for (ExceptionHandler handler : frame.method().exceptionHandlers()) {
      String caught = handler.catchType();
      if (caught != null && handler.covers(frame.pc()) && inherits(type, caught)) {
        return true;
      }
    }
    return false;
  }

  private static boolean inherits(JvmClass type, String name) {
    return ancestor(type, name).isPresent();
  }

  private static Optional<JvmClass> ancestor(JvmClass type, String name) {
    return type.name().equals(name)
        ? Optional.of(type)
        : type.superclass().flatMap(parent -> ancestor(parent, name));
  }

  /** Returns the class and the message, without running the program's {@code getMessage}. */
  private static String describe(HeapObject exception) {
    String name = Text.name(exception.type());
    HeapObject message = fieldOf(exception, "detailMessage");
    if (message == null) {
      return name;
    }
    String quoted = Contents.textOf(message);
    return name + " (" + quoted.substring(1, quoted.length() - 1) + ")";
  }

  private static @Nullable HeapObject fieldOf(HeapObject exception, String name) {
    JvmClass throwable = ancestor(exception.type(), Throwable.class.getName()).orElseThrow();
    return exception.reference(throwable.field(name));
  }
}
