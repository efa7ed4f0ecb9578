package io.jvmmemory.interpreter.vm;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.thread.RawAccess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ties guest threads to their {@code java.lang.Thread} objects, by the fields that HotSpot uses.
 */
public final class ThreadObjects {
  private static final String THREAD = "java.lang.Thread";

  // Values of threadStatus, which are the thread state flags of the JVM Tool Interface.
  private static final int RUNNABLE = 0x5;
  private static final int TERMINATED = 0x2;

  private final Machine machine;

  /** By the field {@code eetop}, which is 0 unless the thread is alive. */
  private final Map<Long, GuestThread> alive = new LinkedHashMap<>();

  private long lastKey;

  ThreadObjects(Machine machine) {
    this.machine = machine;
  }

  /** Makes {@code object}, whose constructor need not have run, stand for {@code thread}. */
  public void attach(GuestThread thread, long object) {
    thread.object = thread.raw.newGlobal(object);
    thread.model.bindObject(object);
    thread.raw.setLong(object, machine.field(THREAD + ".eetop"), ++lastKey);
    alive.put(lastKey, thread);
  }

  /** Notes that the constructed object of {@code thread} has been started. */
  public void started(GuestThread thread) {
    thread.daemon = thread.raw.getInt(holder(thread), holderField("daemon")) != 0;
    thread.idler =
        thread.raw.typeOf(objectOf(thread)).name().equals("jdk.internal.misc.InnocuousThread");
    thread.raw.setInt(holder(thread), holderField("threadStatus"), RUNNABLE);
  }

  /** Makes the object of {@code thread} say that it has ended. */
  public void terminated(GuestThread thread) {
    JvmField key = machine.field(THREAD + ".eetop");
    alive.remove(thread.raw.getLong(objectOf(thread), key));
    thread.raw.setLong(objectOf(thread), key, 0);
    thread.raw.setInt(holder(thread), holderField("threadStatus"), TERMINATED);
  }

  /** Returns the threads whose objects say that they are alive, oldest first. */
  public List<GuestThread> liveThreads() {
    return List.copyOf(alive.values());
  }

  public long objectOf(GuestThread thread) {
    return thread.raw.resolve(requireNonNull(thread.object));
  }

  /** Returns the thread of a {@code Thread} object, or null if that is not alive. */
  public @Nullable GuestThread threadOf(RawAccess raw, long object) {
    return alive.get(raw.getLong(object, machine.field(THREAD + ".eetop")));
  }

  /** Returns the name of the constant of {@code Thread.State} that a thread object is in. */
  public String stateOf(RawAccess raw, long object) {
    GuestThread thread = threadOf(raw, object);
    if (thread == null) {
      return raw.getInt(holder(raw, object), holderField("threadStatus")) == 0
          ? "NEW"
          : "TERMINATED";
    }
    return stateOf(thread).name();
  }

  public static Thread.State stateOf(GuestThread thread) {
    Wait wait = thread.waiting;
    return wait == null ? Thread.State.RUNNABLE : wait.state();
  }

  public String nameOf(GuestThread thread) {
    long name =
        thread.object == null
            ? RawAccess.NULL
            : thread.raw.getReference(objectOf(thread), machine.field(THREAD + ".name"));
    return name == RawAccess.NULL ? thread.model.name() : thread.raw.readString(name);
  }

  public boolean isInterrupted(GuestThread thread) {
    return thread.raw.getInt(objectOf(thread), machine.field(THREAD + ".interrupted")) != 0;
  }

  /** Has an interrupted thread throw, and clears its status. */
  public void checkInterrupt(GuestThread thread, @Nullable String message) {
    if (isInterrupted(thread)) {
      thread.raw.setInt(objectOf(thread), machine.field(THREAD + ".interrupted"), 0);
      throw new GuestException(InterruptedException.class, message);
    }
  }

  /** Returns whether this JDK keeps a platform thread's state in an object of its own. */
  public boolean hasHolder() {
    return machine.hasField(THREAD, "holder");
  }

  private long holder(GuestThread thread) {
    return holder(thread.raw, objectOf(thread));
  }

  private long holder(RawAccess raw, long object) {
    return hasHolder() ? raw.getReference(object, machine.field(THREAD + ".holder")) : object;
  }

  private JvmField holderField(String name) {
    return machine.field(THREAD + (hasHolder() ? "$FieldHolder." : ".") + name);
  }
}
