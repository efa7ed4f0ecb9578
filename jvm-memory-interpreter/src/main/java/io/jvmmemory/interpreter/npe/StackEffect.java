package io.jvmmemory.interpreter.npe;

import io.smallrye.classfile.Instruction;
import io.smallrye.classfile.Opcode;
import io.smallrye.classfile.TypeKind;
import io.smallrye.classfile.instruction.ArrayLoadInstruction;
import io.smallrye.classfile.instruction.ArrayStoreInstruction;
import io.smallrye.classfile.instruction.ConstantInstruction;
import io.smallrye.classfile.instruction.ConvertInstruction;
import io.smallrye.classfile.instruction.FieldInstruction;
import io.smallrye.classfile.instruction.InvokeDynamicInstruction;
import io.smallrye.classfile.instruction.InvokeInstruction;
import io.smallrye.classfile.instruction.LoadInstruction;
import io.smallrye.classfile.instruction.NewMultiArrayInstruction;
import io.smallrye.classfile.instruction.OperatorInstruction;
import io.smallrye.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The operand slots that an instruction pops, and those that it fills with new values. */
record StackEffect(int pops, int pushes) {
  /**
   * A cast and the instructions that only copy slots make no new value, and have no effect here.
   */
  static StackEffect of(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (instruction instanceof LoadInstruction load) {
      return new StackEffect(0, load.typeKind().slotSize());
    } else if (instruction instanceof ConstantInstruction constant) {
      return new StackEffect(0, constant.typeKind().slotSize());
    } else if (instruction instanceof StoreInstruction store) {
      return new StackEffect(store.typeKind().slotSize(), 0);
    } else if (instruction instanceof ArrayLoadInstruction load) {
      return new StackEffect(2, load.typeKind().slotSize());
    } else if (instruction instanceof ArrayStoreInstruction store) {
      return new StackEffect(2 + store.typeKind().slotSize(), 0);
    } else if (instruction instanceof ConvertInstruction convert) {
      return new StackEffect(convert.fromType().slotSize(), convert.toType().slotSize());
    } else if (instruction instanceof OperatorInstruction operator) {
      return ofOperator(opcode, operator.typeKind().slotSize());
    } else if (instruction instanceof FieldInstruction field) {
      return ofField(opcode, slots(field.typeSymbol()));
    } else if (instruction instanceof InvokeInstruction invoke) {
      return ofCall(opcode == Opcode.INVOKESTATIC ? 0 : 1, invoke.typeSymbol());
    } else if (instruction instanceof InvokeDynamicInstruction invoke) {
      return ofCall(0, invoke.typeSymbol());
    } else if (instruction instanceof NewMultiArrayInstruction array) {
      return new StackEffect(array.dimensions(), 1);
    }
    return switch (opcode) {
      case NEW, JSR, JSR_W -> new StackEffect(0, 1);
      case NEWARRAY, ANEWARRAY, INSTANCEOF -> new StackEffect(1, 1);
      case POP, ATHROW, MONITORENTER, MONITOREXIT, TABLESWITCH, LOOKUPSWITCH ->
          new StackEffect(1, 0);
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL -> new StackEffect(1, 0);
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE ->
          new StackEffect(2, 0);
      case POP2, IF_ACMPEQ, IF_ACMPNE -> new StackEffect(2, 0);
      default -> new StackEffect(0, 0);
    };
  }

  static int slots(ClassDesc type) {
    return TypeKind.from(type).slotSize();
  }

  private static StackEffect ofOperator(Opcode opcode, int size) {
    return switch (opcode) {
      case ARRAYLENGTH, INEG, LNEG, FNEG, DNEG -> new StackEffect(size, size);
      case LSHL, LSHR, LUSHR -> new StackEffect(size + 1, size);
      case LCMP, FCMPL, FCMPG, DCMPL, DCMPG -> new StackEffect(2 * size, 1);
      default -> new StackEffect(2 * size, size);
    };
  }

  private static StackEffect ofField(Opcode opcode, int size) {
    return switch (opcode) {
      case GETSTATIC -> new StackEffect(0, size);
      case PUTSTATIC -> new StackEffect(size, 0);
      case GETFIELD -> new StackEffect(1, size);
      default -> new StackEffect(1 + size, 0);
    };
  }

  private static StackEffect ofCall(int receivers, MethodTypeDesc type) {
    int arguments = type.parameterList().stream().mapToInt(StackEffect::slots).sum();
    return new StackEffect(receivers + arguments, slots(type.returnType()));
  }
}
