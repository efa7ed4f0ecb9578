package io.jvmmemory.classes;

/**
 * An entry of a class file's constant pool (JVMS 4.4), with the text that it points to filled in.
 * Class names have dots, and descriptors slashes.
 */
public sealed interface Constant {
  /** Index 0, and the index after a long or double. */
  record Unusable() implements Constant {}

  /** {@code CONSTANT_Utf8}: text that other entries and attributes point to. */
  record Utf8(String text) implements Constant {}

  /** {@code CONSTANT_Integer}. */
  record IntValue(int value) implements Constant {}

  /** {@code CONSTANT_Float}. */
  record FloatValue(float value) implements Constant {}

  /** {@code CONSTANT_Long}. */
  record LongValue(long value) implements Constant {}

  /** {@code CONSTANT_Double}. */
  record DoubleValue(double value) implements Constant {}

  /** {@code CONSTANT_String}. */
  record StringLiteral(String text) implements Constant {}

  /** {@code CONSTANT_Class}: a class, interface or array class. */
  record ClassRef(String name) implements Constant {}

  /** {@code CONSTANT_Fieldref}, to a field of the {@link ClassRef} at {@code classIndex}. */
  record FieldRef(int classIndex, String name, String descriptor) implements Constant {}

  /** {@code CONSTANT_Methodref}, or if {@code isInterface} {@code CONSTANT_InterfaceMethodref}. */
  record MethodRef(int classIndex, String name, String descriptor, boolean isInterface)
      implements Constant {}

  /** {@code CONSTANT_NameAndType}. */
  record NameAndType(String name, String descriptor) implements Constant {}

  /** {@code CONSTANT_MethodType}. */
  record MethodType(String descriptor) implements Constant {}

  /** {@code CONSTANT_MethodHandle}, whose {@code kind} is from 1 to 9 (JVMS 5.4.3.5). */
  record MethodHandle(int kind, int referenceIndex) implements Constant {}

  /** {@code CONSTANT_Dynamic}, computed by one of {@link ClassFile#bootstrapMethods}. */
  record Dynamic(int bootstrapMethod, String name, String descriptor) implements Constant {}

  /** {@code CONSTANT_InvokeDynamic}, linked by one of {@link ClassFile#bootstrapMethods}. */
  record InvokeDynamic(int bootstrapMethod, String name, String descriptor) implements Constant {}
}
