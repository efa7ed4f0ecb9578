package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmMethod;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the code cache holds for a method: the instructions decoded so far, by their first PC. */
public final class Code {
  /** A nominal size for each byte of bytecode, near to what its instructions take on the host. */
  private static final int BYTES_PER_BYTECODE = 24;

  private static final int BYTES_PER_METHOD = 64;

  /** The method that gets a frame. For an intrinsic it is a native stub. */
  public final JvmMethod method;

  final byte[] bytecode;
  final PureMethods pureMethods;

  /**
   * The linked call sites, by PC. They outlast the instructions, since each is linked only once.
   */
  final Map<Integer, Code> callSites = new HashMap<>();

  private final @Nullable Instruction[] instructions;
  private final @Nullable Instruction prologue;
  private final BitSet breakpoints = new BitSet(0);

  /** Takes what runs before PC 0, or in place of bytecode. */
  public Code(JvmMethod method, @Nullable Instruction prologue, PureMethods pureMethods) {
    this.pureMethods = pureMethods;
    this.method = method;
    this.prologue = prologue;
    bytecode = method.bytecode();
    // Control that runs off the end finds an instruction there, which fails.
    instructions = new Instruction[bytecode.length + 1];
  }

  /** Returns what a new frame runs first. */
  public Instruction entry() {
    return prologue != null ? prologue : at(0);
  }

  /** Returns the longest instruction that starts at {@code pc}. */
  public Instruction at(int pc) {
    Instruction known = instructions[pc];
    return known != null
        ? known
        : new Link(pc) {
          @Override
          public Instruction execute(Context context) {
            return decoded(pc);
          }
        };
  }

  /** As {@link #at}, but never a {@link Link}. */
  Instruction decoded(int pc) {
    Instruction known = instructions[pc];
    if (known == null) {
      known = breakpoints.get(pc) ? new Breakpoint(this, pc) : Decoder.run(this, pc);
      instructions[pc] = known;
    }
    return known;
  }

  /** Has all instructions decoded anew, if {@code outdated} is still one of them. */
  void replace(Instruction outdated) {
    if (instructions[outdated.startPc] == outdated) {
      Arrays.fill(instructions, null);
    }
  }

  /** Replaces the breakpoints. Threads that are in this method must then refresh their place. */
  public void setBreakpoints(BitSet pcs) {
    if (!breakpoints.equals(pcs)) {
      breakpoints.clear();
      breakpoints.or(pcs);
      Arrays.fill(instructions, null);
    }
  }

  boolean hasBreakpoint(int pc) {
    return breakpoints.get(pc);
  }

  /** Returns what the code cache is charged. */
  public long bytes() {
    return BYTES_PER_METHOD + (long) BYTES_PER_BYTECODE * bytecode.length;
  }
}
