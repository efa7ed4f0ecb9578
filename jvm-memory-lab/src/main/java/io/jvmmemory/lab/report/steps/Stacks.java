package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.SlotKind;
import io.jvmmemory.thread.ThreadStack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the frames of the program's threads. */
final class Stacks {
  private static final int MAX_THREADS = 8;
  private static final int NEWEST_FRAMES = 16;
  private static final int OLDEST_FRAMES = 4;
  private static final int MAX_LOCALS = 64;

  /** A thread, with the keys of its frames from the oldest on. */
  record ThreadBox(String name, Thread.State state, List<String> frames) {}

  /** The depth of a stack from the program's first frame on, and the size of all its frames. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record StackUse(int frames, long bytes) {}

  /** A frame of the program, with its operands from the bottom up. */
  record FrameBox(String method, int pc, List<Slot> locals, List<Object> operands) {}

  /** Frames that are left out: the JDK's, from a call of {@code jdk} on, or else the program's. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Gap(int frames, String jdk) {}

  /**
   * The boxes by their keys, and the objects that they refer to, the running frame's first.
   *
   * @param cost the number of frames that were looked at
   */
  record Reading(Map<String, Object> boxes, List<Identity> roots, int cost) {
    static final Reading NOTHING = new Reading(Map.of(), List.of(), 0);
  }

  private final Jvm jvm;
  private final Identities identities;
  private final Listings listings;
  private final Map<JvmThread, String> threadKeys = new HashMap<>();
  private Map<String, Object> boxes = new LinkedHashMap<>();
  private List<Identity> roots = new ArrayList<>();
  private int cost;

  Stacks(Jvm jvm, Identities identities, Listings listings) {
    this.jvm = jvm;
    this.identities = identities;
    this.listings = listings;
  }

  String keyOf(JvmThread thread) {
    return threadKeys.computeIfAbsent(thread, unused -> "t" + threadKeys.size());
  }

  Reading read(Execution execution, @Nullable JvmThread running) {
    boxes = new LinkedHashMap<>();
    roots = new ArrayList<>();
    cost = 0;
    List<Execution.ThreadStatus> threads = new ArrayList<>(execution.threads());
    threads.sort(Comparator.comparing(thread -> !thread.model().equals(running)));
    int inProgram = 0;
    for (Execution.ThreadStatus thread : threads) {
      List<Frame> frames = thread.model().stack().frames();
      cost += frames.size();
      if (frames.stream().anyMatch(Stacks::isOwn) && inProgram++ < MAX_THREADS) {
        readThread(thread, frames);
      }
    }
    boxes.put("moreThreads", Math.max(0, inProgram - MAX_THREADS));
    return new Reading(boxes, roots, cost);
  }

  static boolean isOwn(Frame frame) {
    return Program.owns(frame.method().owner()) && !frame.method().isNative();
  }

  private void readThread(Execution.ThreadStatus thread, List<Frame> frames) {
    String threadKey = keyOf(thread.model());
    long own = frames.stream().filter(Stacks::isOwn).count();
    List<String> keys = new ArrayList<>();
    int seen = 0;
    int firstLeftOut = 0;
    boolean onlyJdk = true;
    for (int i = 0; seen < own; i++) {
      Frame frame = frames.get(i);
      if (!isOwn(frame)) {
        continue;
      }
      seen++;
      if (seen > NEWEST_FRAMES && seen <= own - OLDEST_FRAMES) {
        onlyJdk = false;
        continue;
      }
      int depth = frames.size() - i;
      List<Frame> leftOut = frames.subList(firstLeftOut, i);
      if (!leftOut.isEmpty()) {
        String key = "g" + threadKey + "." + depth;
        boxes.put(key, new Gap(leftOut.size(), onlyJdk ? entryOf(leftOut) : ""));
        keys.add(key);
      }
      String key = "f" + threadKey + "." + depth;
      boxes.put(key, readFrame(thread.model(), frame));
      keys.add(key);
      firstLeftOut = i + 1;
      onlyJdk = true;
    }
    Collections.reverse(keys);
    ThreadStack stack = thread.model().stack();
    boxes.put("k" + threadKey, new StackUse(firstLeftOut, stack.usedBytes() + stack.nativeBytes()));
    boxes.put(threadKey, new ThreadBox(Text.shortened(thread.name()), thread.state(), keys));
  }

  /** Returns the method by which the program entered some frames of the JDK. */
  private static String entryOf(List<Frame> frames) {
    Frame entry = frames.get(frames.size() - 1);
    boolean isTask = entry.method().isNative() && entry.method().name().equals("runtime");
    return isTask ? "the JVM" : Listings.nameOf(entry.method());
  }

  private FrameBox readFrame(JvmThread thread, Frame frame) {
    Listings.Known method = listings.of(frame.method());
    List<Slot> locals = new ArrayList<>();
    for (int slot = 0; slot < Math.min(frame.method().maxLocals(), MAX_LOCALS); slot++) {
      LocalVariable variable = variableIn(method.variables(), slot, frame.pc());
      Object value = local(thread, frame, slot, variable);
      if (value == null) {
        continue;
      }
      if (variable != null) {
        locals.add(new Slot(Text.shortened(variable.name()), value));
      } else if (method.variables().isEmpty() || value instanceof Integer) {
        // A slot that is out of scope, or the compiler's own, still keeps its object alive.
        locals.add(new Slot("(slot " + slot + ")", value));
      }
    }
    List<Object> operands = new ArrayList<>();
    for (int depth = Math.min(frame.operandCount(), MAX_LOCALS) - 1; depth >= 0; depth--) {
      Object value = operand(thread, frame, depth);
      if (value != null) {
        operands.add(value);
      }
    }
    return new FrameBox(method.key(), frame.pc(), locals, operands);
  }

  private static @Nullable LocalVariable variableIn(List<LocalVariable> all, int slot, int pc) {
    for (LocalVariable variable : all) {
      if (variable.slot() == slot && variable.startPc() <= pc && pc < variable.endPc()) {
        return variable;
      }
    }
    return null;
  }

  private @Nullable Object local(
      JvmThread thread, Frame frame, int slot, @Nullable LocalVariable variable) {
    char type = variable == null ? 'I' : variable.descriptor().charAt(0);
    return switch (frame.localKind(slot)) {
      case INT -> Text.primitive(type, frame.getInt(slot));
      case LONG -> String.valueOf(frame.getLong(slot));
      case FLOAT -> String.valueOf(frame.getFloat(slot));
      case DOUBLE -> String.valueOf(frame.getDouble(slot));
      case REFERENCE -> reference(thread, frame.getReference(slot));
      case RETURN_ADDRESS -> "PC " + frame.getReturnAddress(slot);
      case UNSET, SECOND_HALF -> null;
    };
  }

  private @Nullable Object operand(JvmThread thread, Frame frame, int depth) {
    SlotKind kind = frame.operandKind(depth);
    return switch (kind) {
      case INT -> String.valueOf(frame.peekInt(depth));
      case LONG -> String.valueOf(frame.peekLong(depth - 1));
      case FLOAT -> String.valueOf(frame.peekFloat(depth));
      case DOUBLE -> String.valueOf(frame.peekDouble(depth - 1));
      case REFERENCE -> reference(thread, frame.peekReference(depth));
      case RETURN_ADDRESS -> "return address";
      case UNSET, SECOND_HALF -> null;
    };
  }

  private Object reference(JvmThread thread, long reference) {
    return reference == RawAccess.NULL
        ? "null"
        : identities.refer(jvm.heap().inspect(thread, reference), roots);
  }
}
