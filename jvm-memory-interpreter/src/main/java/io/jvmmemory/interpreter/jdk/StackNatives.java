package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Backtraces;
import io.jvmmemory.interpreter.vm.Backtraces.Place;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.GuestThread;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stacks of live threads: thread dumps and {@code StackWalker}. */
final class StackNatives implements Library {
  private static final String THREAD = "java.lang.Thread";
  private static final String ELEMENT = "java.lang.StackTraceElement";
  private static final String WALKER = "java.lang.StackWalker.";
  private static final String WALKS = Machine.GUEST_PACKAGE + "StackWalks.";
  private static final String FRAME = Machine.GUEST_PACKAGE + "WalkedFrame";

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case THREAD + ".getThreads" -> StackNatives::liveThreads;
      case THREAD + ".dumpThreads" -> StackNatives::dumpAll;
      case THREAD + ".getStackTrace0" -> call -> pushTrace(call, ThreadNatives.threadAt(call, 0));
      case WALKER + "walk", WALKER + "forEach", WALKER + "getCallerClass" ->
          StartUp.forward(
              WALKS + method.name(), "(Ljava/lang/StackWalker;" + method.descriptor().substring(1));
      case WALKS + "optionsOf" ->
          call ->
              call.pushReference(
                  call.raw.getReference(call.objectAt(0), call.machine.field(WALKER + "options")));
      case WALKS + "allFrames" ->
          call ->
              GuestArrays.push(
                  call,
                  FRAME,
                  Backtraces.placesOf(call.thread, Integer.MAX_VALUE),
                  place -> pushFrame(call, place));
      default -> null;
    };
  }

  private static void liveThreads(Call call) {
    GuestArrays.push(
        call,
        THREAD,
        call.machine.threadObjects.liveThreads(),
        thread -> call.pushReference(call.machine.threadObjects.objectOf(thread)));
  }

  private static void dumpAll(Call call) {
    List<@Nullable GuestThread> threads = new ArrayList<>();
    for (int i = 0; i < call.raw.length(call.objectAt(0)); i++) {
      long object = call.raw.getReference(call.objectAt(0), i);
      threads.add(call.machine.threadObjects.threadOf(call.raw, object));
    }
    JvmClass traces = call.machine.bootClass("[[L" + ELEMENT + ";");
    call.pushReference(call.raw.allocateArray(traces, threads.size()));
    for (int i = 0; i < threads.size(); i++) {
      pushTrace(call, threads.get(i));
      long trace = call.frame.popReference();
      call.raw.setReference(call.frame.peekReference(0), i, trace);
    }
  }

  private static void pushTrace(Call call, @Nullable GuestThread thread) {
    if (thread == null) {
      call.pushReference(RawAccess.NULL);
    } else {
      List<Place> places = Backtraces.placesOf(thread, Backtraces.MAX_FRAMES);
      GuestArrays.push(call, ELEMENT, places, place -> pushElement(call, place));
    }
  }

  private static void pushElement(Call call, Place place) {
    call.pushReference(call.raw.allocate(call.machine.bootClass(ELEMENT)));
    ThrowableNatives.describe(call, call.frame.peekReference(0), place);
  }

  private static void pushFrame(Call call, Place place) {
    JvmClass type = call.machine.bootClass(FRAME);
    call.pushReference(call.raw.allocate(type));
    call.raw.setInt(call.frame.peekReference(0), type.field("pc"), place.pc());
    pushElement(call, place);
    popInto(call, type, "element");
    call.pushClass(place.method().owner());
    popInto(call, type, "owner");
    call.pushString(place.method().descriptor());
    popInto(call, type, "descriptor");
  }

  private static void popInto(Call call, JvmClass type, String field) {
    long value = call.frame.popReference();
    call.raw.setReference(call.frame.peekReference(0), type.field(field), value);
  }
}
