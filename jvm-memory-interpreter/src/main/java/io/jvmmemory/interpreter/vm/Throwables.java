package io.jvmmemory.interpreter.vm;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.interpreter.code.Fault;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Makes the exceptions that the virtual machine throws. It sets their fields as a constructor
 * would, since there may be no room on the stack to run one.
 */
public final class Throwables {
  private static final String THROWABLE = "java.lang.Throwable.";
  private static final String HEAP_SPACE = "Java heap space";

  /** As in HotSpot, only the first few errors for a full heap have a stack trace, a short one. */
  private static final int TRACED_ERRORS = 4;

  private static final int TRACED_FRAMES = 32;

  // The states of the message of a NullPointerException.
  private static final int MESSAGE_DUE = 1;
  private static final int MESSAGE_DONE = 2;

  private final Machine machine;
  private final Deque<GlobalHandle> tracedErrors = new ArrayDeque<>();
  private @Nullable GlobalHandle untracedError;

  Throwables(Machine machine) {
    this.machine = machine;
  }

  /** Allocates what must be there when memory has run out. {@code Throwable} is initialized. */
  public void preallocate(GuestThread thread) {
    try (HandleScope scope = thread.model.openScope()) {
      String name = OutOfMemoryError.class.getName();
      untracedError = blank(scope, thread, name, HEAP_SPACE).newGlobal();
      for (int i = 0; i < TRACED_ERRORS; i++) {
        Handle error = blank(scope, thread, name, HEAP_SPACE);
        machine.backtraces.reserve(scope, error, TRACED_FRAMES);
        tracedErrors.add(error.newGlobal());
      }
    }
  }

  /**
   * Returns the guest's exception for one of the host's, or throws one that means nothing there.
   */
  long translate(GuestThread thread, RuntimeException failure, boolean inBytecode) {
    if (failure instanceof GuestException guest) {
      long exception = create(thread, guest.className(), guest.getMessage());
      if (guest instanceof Fault && !thread.frame.method().owner().isHidden()) {
        allowNullMessage(thread.raw, exception, true);
      }
      return exception;
    } else if (failure instanceof JvmStackOverflowException) {
      return create(thread, StackOverflowError.class.getName(), null);
    } else if (failure instanceof JvmOutOfMemoryException) {
      return HEAP_SPACE.equals(failure.getMessage())
          ? heapExhausted(thread)
          : create(thread, OutOfMemoryError.class.getName(), failure.getMessage());
    } else if (failure instanceof LinkageException linkage) {
      return linkage.kind() == NoClassDefFoundError.class && !linkage.detail().contains(" ")
          ? classNotFound(thread, linkage.detail())
          : create(thread, linkage.kind().getName(), linkage.detail());
    } else if ((inBytecode || !machine.verification.isComplete())
        && (failure instanceof TypeMismatchException
            || failure instanceof OperandStackException
            || failure instanceof IndexOutOfBoundsException)) {
      return create(thread, VerifyError.class.getName(), failure.getMessage());
    }
    throw failure;
  }

  /** Returns the error that the JVM makes of a loader's failure to find a class. */
  private long classNotFound(GuestThread thread, String name) {
    try (HandleScope scope = thread.model.openScope()) {
      Handle cause = scope.wrap(create(thread, ClassNotFoundException.class.getName(), name));
      return causedBy(thread, cause, NoClassDefFoundError.class, name.replace('.', '/'));
    }
  }

  private long causedBy(
      GuestThread thread, Handle cause, Class<? extends Throwable> type, @Nullable String message) {
    long wrapper = create(thread, type.getName(), message);
    if (thread.raw.typeOf(wrapper).name().equals(type.getName())) {
      thread.raw.setReference(wrapper, field("cause"), cause.raw());
    }
    return wrapper;
  }

  /**
   * Says whether an exception, if it is a {@code NullPointerException}, may take its message from
   * the bytecode at the top of its stack trace. Only one that this bytecode has thrown may.
   */
  public void allowNullMessage(RawAccess raw, long exception, boolean allowed) {
    JvmClass type = raw.typeOf(exception);
    if (type.name().equals(NullPointerException.class.getName())) {
      raw.setInt(
          exception, type.field("extendedMessageState"), allowed ? MESSAGE_DUE : MESSAGE_DONE);
    }
  }

  /** Replaces the exception on top of the operand stack by a new one that it is the cause of. */
  public void wrapTop(Call call, Class<? extends Throwable> type, @Nullable String message) {
    Handle cause = call.keep(call.frame.popReference());
    call.pushReference(causedBy(call.thread, cause, type, message));
  }

  /** Returns a new exception with the thread's stack trace, or an error if there is no room. */
  public long create(GuestThread thread, String className, @Nullable String message) {
    try (HandleScope scope = thread.model.openScope()) {
      Handle exception = blank(scope, thread, className, message);
      machine.backtraces.fill(thread, exception);
      return exception.raw();
    } catch (JvmOutOfMemoryException e) {
      return heapExhausted(thread);
    }
  }

  private Handle blank(
      HandleScope scope, GuestThread thread, String className, @Nullable String message) {
    Handle exception = scope.allocate(machine.bootClass(className));
    exception.set(field("detailMessage"), message == null ? null : scope.newString(message));
    exception.set(field("cause"), exception);
    JvmClass throwable = field("cause").owner();
    Handle statics = scope.wrap(thread.mirror(throwable));
    exception.set(field("stackTrace"), statics.get(field("UNASSIGNED_STACK")));
    exception.set(field("suppressedExceptions"), statics.get(field("SUPPRESSED_SENTINEL")));
    return exception;
  }

  private long heapExhausted(GuestThread thread) {
    if (untracedError == null) {
      throw new JvmOutOfMemoryException(JvmOutOfMemoryException.Area.HEAP, HEAP_SPACE);
    }
    if (tracedErrors.isEmpty()) {
      return thread.raw.resolve(requireNonNull(untracedError));
    }
    try (GlobalHandle traced = tracedErrors.pop()) {
      machine.backtraces.fillReserved(thread, thread.raw.resolve(traced));
      return thread.raw.resolve(traced);
    }
  }

  /** Returns what the host throws for an exception that the JDK's own classes have let out. */
  RuntimeException escaped(GuestThread thread, long exception) {
    String description = describe(thread, exception);
    String name = thread.raw.typeOf(exception).name();
    if (name.equals(OutOfMemoryError.class.getName())
        || name.equals(StackOverflowError.class.getName())) {
      return new ConfigurationException(
          "The flags leave too little memory for the JDK's own classes ("
              + description.split("\n", 2)[0]
              + ")");
    }
    return new IllegalStateException("The JDK's classes failed in the guest: " + description);
  }

  /** Returns an exception's class, message and stack, for the host. */
  String describe(GuestThread thread, long exception) {
    RawAccess raw = thread.raw;
    long message = raw.getReference(exception, field("detailMessage"));
    long cause = raw.getReference(exception, field("cause"));
    StringBuilder text = new StringBuilder(raw.typeOf(exception).name());
    text.append(message == RawAccess.NULL ? "" : ": " + raw.readString(message));
    for (Backtraces.Place place : machine.backtraces.placesOf(raw, exception)) {
      text.append("\n\tat ").append(place);
    }
    return cause == RawAccess.NULL || cause == exception
        ? text.toString()
        : text + "\nCaused by: " + describe(thread, cause);
  }

  private JvmField field(String name) {
    return machine.field(THROWABLE + name);
  }
}
