package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stack traces. An exception keeps its own in the heap, as one array: first an {@code int[]} of
 * methods and PCs, then the mirror of each frame's class, which keeps that class loaded.
 */
public final class Backtraces {
  /** HotSpot's {@code MaxJavaStackTraceDepth}. */
  public static final int MAX_FRAMES = 1024;

  /** The JDK's methods that can be on a guest's stack, and that it marks as hidden. */
  private static final Set<String> HIDDEN_METHODS =
      Set.of("runWith", "executePrivileged", "invokeImpl");

  /** One frame of a stack trace. */
  public record Place(JvmMethod method, int pc) {
    public @Nullable String fileName() {
      return method.owner().classFile().flatMap(ClassFile::sourceFile).orElse(null);
    }

    /** Returns the line, or as {@link StackTraceElement} does -1 if unknown and -2 if native. */
    public int line() {
      return pc == Frame.UNDEFINED_PC ? -2 : method.lineAt(pc).orElse(-1);
    }

    @Override
    public String toString() {
      return method.placeOf(pc).toString();
    }
  }

  private final Machine machine;

  Backtraces(Machine machine) {
    this.machine = machine;
  }

  /** Returns a thread's frames, innermost first, without those that the interpreter has added. */
  public static List<Place> placesOf(GuestThread thread) {
    return placesOf(thread, 2 * MAX_FRAMES);
  }

  /** Returns at most {@code limit} of those frames. */
  public static List<Place> placesOf(GuestThread thread, int limit) {
    List<Place> places = new ArrayList<>();
    for (Frame frame : thread.stack.frames()) {
      if (places.size() == limit) {
        break;
      }
      JvmMethod method = frame.method();
      JvmClass owner = method.owner();
      if (!owner.isHidden()
          && !owner.name().startsWith(Machine.GUEST_PACKAGE)
          && !(owner.loader() == thread.machine.loaders.boot
              && HIDDEN_METHODS.contains(method.name()))
          && (!method.isNative() || indexOf(method) >= 0)) {
        places.add(new Place(method, frame.pc()));
      }
    }
    return places;
  }

  /** Returns the position among its class's methods of a method, or of the one that it replaces. */
  private static int indexOf(JvmMethod method) {
    List<JvmMethod> declared = method.owner().declaredMethods();
    for (int i = 0; i < declared.size(); i++) {
      JvmMethod candidate = declared.get(i);
      if (candidate == method
          || (method.isNative()
              && candidate.name().equals(method.name())
              && candidate.descriptor().equals(method.descriptor()))) {
        return i;
      }
    }
    return -1;
  }

  /** Records the stack in an exception, without the frames that construct it. */
  public void fill(GuestThread thread, Handle exception) {
    List<Place> places = placesOf(thread);
    int first = 0;
    for (String skipped : List.of("fillInStackTrace", "<init>")) {
      while (first < places.size()
          && places.get(first).method().name().equals(skipped)
          && exception.type().isSubtypeOf(places.get(first).method().owner())) {
        first++;
      }
    }
    List<Place> kept = places.subList(first, Math.min(places.size(), first + MAX_FRAMES));
    try (HandleScope scope = thread.model.openScope()) {
      reserve(scope, exception, kept.size());
    }
    write(thread, exception.raw(), kept);
  }

  /** Gives an exception the room for a stack trace. */
  void reserve(HandleScope scope, Handle exception, int frames) {
    Handle backtrace = scope.allocateArray(machine.bootClass("[Ljava.lang.Object;"), 1 + frames);
    backtrace.set(0, scope.allocateArray(machine.bootClass("[I"), 2 * frames));
    exception.set(backtraceField(), backtrace);
  }

  /** Records as much of the stack as an exception has room for, and allocates nothing. */
  void fillReserved(GuestThread thread, long exception) {
    List<Place> places = placesOf(thread);
    int room = thread.raw.length(thread.raw.getReference(exception, backtraceField())) - 1;
    write(thread, exception, places.subList(0, Math.min(room, places.size())));
  }

  private void write(GuestThread thread, long exception, List<Place> places) {
    RawAccess raw = thread.raw;
    long backtrace = raw.getReference(exception, backtraceField());
    long numbers = raw.getReference(backtrace, 0);
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      raw.setReference(backtrace, 1 + i, raw.mirror(place.method().owner()));
      raw.setInt(numbers, 2 * i, indexOf(place.method()));
      raw.setInt(numbers, 2 * i + 1, place.pc());
    }
    raw.setInt(exception, machine.field("java.lang.Throwable.depth"), places.size());
  }

  /** Returns the stack trace of an exception. */
  public List<Place> placesOf(RawAccess raw, long exception) {
    return read(raw, raw.getReference(exception, backtraceField()));
  }

  /** Returns the frames in the value of a {@code backtrace} field. */
  public static List<Place> read(RawAccess raw, long backtrace) {
    List<Place> places = new ArrayList<>();
    int room = backtrace == RawAccess.NULL ? 0 : raw.length(backtrace) - 1;
    for (int i = 0; i < room && raw.getReference(backtrace, 1 + i) != RawAccess.NULL; i++) {
      long numbers = raw.getReference(backtrace, 0);
      JvmClass owner = raw.mirroredClass(raw.getReference(backtrace, 1 + i));
      JvmMethod method = owner.declaredMethods().get(raw.getInt(numbers, 2 * i));
      places.add(new Place(method, raw.getInt(numbers, 2 * i + 1)));
    }
    return places;
  }

  private JvmField backtraceField() {
    return machine.field("java.lang.Throwable.backtrace");
  }

  /** Returns a thread's name, what it waits for, and its stack. */
  public static String describe(GuestThread thread) {
    StringBuilder text =
        new StringBuilder("\"" + thread.machine.threadObjects.nameOf(thread) + "\"");
    Wait wait = thread.waiting;
    if (wait != null) {
      text.append(' ').append(Deadlocks.describe(thread, wait));
    }
    placesOf(thread).forEach(place -> text.append("\n\tat ").append(place));
    return text.toString();
  }

  /** Returns a thread as the guest knows it: by its present name, and with its own frames. */
  public static ThreadDump.Entry dump(GuestThread thread) {
    return new ThreadDump.Entry(
        thread.machine.threadObjects.nameOf(thread),
        thread.daemon,
        thread.waiting == null ? Thread.State.RUNNABLE : thread.waiting.state(),
        placesOf(thread).stream().map(place -> place.method().placeOf(place.pc())).toList());
  }
}
