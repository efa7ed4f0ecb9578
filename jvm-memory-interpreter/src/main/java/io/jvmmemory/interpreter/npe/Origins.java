package io.jvmmemory.interpreter.npe;

import io.smallrye.classfile.CodeElement;
import io.smallrye.classfile.Instruction;
import io.smallrye.classfile.Label;
import io.smallrye.classfile.Opcode;
import io.smallrye.classfile.attribute.CodeAttribute;
import io.smallrye.classfile.instruction.BranchInstruction;
import io.smallrye.classfile.instruction.DiscontinuedInstruction;
import io.smallrye.classfile.instruction.ExceptionCatch;
import io.smallrye.classfile.instruction.LookupSwitchInstruction;
import io.smallrye.classfile.instruction.StoreInstruction;
import io.smallrye.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For each instruction of a method, which instructions have made the values of its operands. */
final class Origins {
  /** The origin of a value that can come from several instructions, or from none. */
  static final int UNKNOWN = -1;

  /**
   * What holds before an instruction.
   *
   * @param stack the origin of each operand slot, the top last
   * @param written the locals that may have been stored to; as in the JVM, not by an earlier turn
   *     of a loop
   */
  private record State(List<Integer> stack, BitSet written) {}

  private final CodeAttribute code;
  private final Map<Integer, Instruction> instructions = new HashMap<>();
  private final Map<Integer, State> states = new HashMap<>();
  private final BitSet pending = new BitSet();

  Origins(CodeAttribute code) {
    this.code = code;
    int position = 0;
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        instructions.put(position, instruction);
        position += instruction.sizeInBytes();
      }
    }
    flow(0, new State(List.of(), new BitSet()));
    for (ExceptionCatch handler : code.exceptionHandlers()) {
      flow(code.labelToBci(handler.handler()), new State(List.of(UNKNOWN), new BitSet()));
    }
    for (int pc = pending.nextSetBit(0); pc >= 0; pc = pending.nextSetBit(0)) {
      pending.clear(pc);
      follow(pc);
    }
  }

  @Nullable Instruction instructionAt(int pc) {
    return instructions.get(pc);
  }

  /** Returns the PC at which the operand with {@code depth} slots above it was made. */
  int of(int pc, int depth) {
    State state = states.get(pc);
    int index = state == null ? -1 : state.stack().size() - 1 - depth;
    return state == null || index < 0 ? UNKNOWN : state.stack().get(index);
  }

  boolean isWrittenBefore(int pc, int local) {
    State state = states.get(pc);
    return state == null || state.written().get(local);
  }

  private void follow(int pc) {
    Instruction instruction = instructions.get(pc);
    State before = states.get(pc);
    if (instruction == null || before == null) {
      return;
    }
    List<Integer> stack = new ArrayList<>(before.stack());
    StackEffect effect = StackEffect.of(instruction);
    stack.subList(stack.size() - effect.pops(), stack.size()).clear();
    stack.addAll(Collections.nCopies(effect.pushes(), pc));
    shuffle(instruction.opcode(), stack);
    BitSet written = before.written();
    if (instruction instanceof StoreInstruction store) {
      written = (BitSet) written.clone();
      written.set(store.slot(), store.slot() + store.typeKind().slotSize());
    }
    State after = new State(stack, written);
    for (Label label : targetsOf(instruction)) {
      int target = code.labelToBci(label);
      if (target > pc || !states.containsKey(target)) {
        flow(target, after);
      }
    }
    if (fallsThrough(instruction.opcode())) {
      flow(pc + instruction.sizeInBytes(), after);
    }
  }

  private void flow(int pc, State arriving) {
    State known = states.getOrDefault(pc, arriving);
    List<Integer> merged = new ArrayList<>(known.stack());
    for (int i = 0; i < merged.size(); i++) {
      if (!merged.get(i).equals(arriving.stack().get(i))) {
        merged.set(i, UNKNOWN);
      }
    }
    BitSet written = (BitSet) known.written().clone();
    written.or(arriving.written());
    State state = new State(merged, written);
    if (!state.equals(states.put(pc, state))) {
      pending.set(pc);
    }
  }

  private static void shuffle(Opcode opcode, List<Integer> stack) {
    switch (opcode) {
      case DUP -> duplicate(stack, 1, 0);
      case DUP_X1 -> duplicate(stack, 1, 1);
      case DUP_X2 -> duplicate(stack, 1, 2);
      case DUP2 -> duplicate(stack, 2, 0);
      case DUP2_X1 -> duplicate(stack, 2, 1);
      case DUP2_X2 -> duplicate(stack, 2, 2);
      case SWAP -> Collections.swap(stack, stack.size() - 1, stack.size() - 2);
      default -> {}
    }
  }

  private static void duplicate(List<Integer> stack, int slots, int under) {
    int size = stack.size();
    stack.addAll(size - slots - under, List.copyOf(stack.subList(size - slots, size)));
  }

  private static List<Label> targetsOf(Instruction instruction) {
    List<Label> targets = new ArrayList<>();
    if (instruction instanceof BranchInstruction branch) {
      targets.add(branch.target());
    } else if (instruction instanceof DiscontinuedInstruction.JsrInstruction subroutine) {
      targets.add(subroutine.target());
    } else if (instruction instanceof TableSwitchInstruction table) {
      targets.add(table.defaultTarget());
      table.cases().forEach(each -> targets.add(each.target()));
    } else if (instruction instanceof LookupSwitchInstruction lookup) {
      targets.add(lookup.defaultTarget());
      lookup.cases().forEach(each -> targets.add(each.target()));
    }
    return targets;
  }

  private static boolean fallsThrough(Opcode opcode) {
    return switch (opcode.kind()) {
      case RETURN, THROW_EXCEPTION, TABLE_SWITCH, LOOKUP_SWITCH -> false;
      case DISCONTINUED_JSR, DISCONTINUED_RET -> false;
      default -> opcode != Opcode.GOTO && opcode != Opcode.GOTO_W;
    };
  }
}
