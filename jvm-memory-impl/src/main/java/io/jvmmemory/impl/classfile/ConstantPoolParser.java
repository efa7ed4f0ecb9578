package io.jvmmemory.impl.classfile;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import io.smallrye.classfile.BootstrapMethodEntry;
import io.smallrye.classfile.constantpool.ClassEntry;
import io.smallrye.classfile.constantpool.ConstantDynamicEntry;
import io.smallrye.classfile.constantpool.ConstantPool;
import io.smallrye.classfile.constantpool.DoubleEntry;
import io.smallrye.classfile.constantpool.DynamicConstantPoolEntry;
import io.smallrye.classfile.constantpool.FieldRefEntry;
import io.smallrye.classfile.constantpool.FloatEntry;
import io.smallrye.classfile.constantpool.IntegerEntry;
import io.smallrye.classfile.constantpool.InterfaceMethodRefEntry;
import io.smallrye.classfile.constantpool.LongEntry;
import io.smallrye.classfile.constantpool.MemberRefEntry;
import io.smallrye.classfile.constantpool.MethodHandleEntry;
import io.smallrye.classfile.constantpool.MethodTypeEntry;
import io.smallrye.classfile.constantpool.NameAndTypeEntry;
import io.smallrye.classfile.constantpool.PoolEntry;
import io.smallrye.classfile.constantpool.StringEntry;
import io.smallrye.classfile.constantpool.Utf8Entry;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and checks a constant pool (JVMS 4.4). Many entries may point to one long text, so each
 * text is checked once for each use.
 */
final class ConstantPoolParser {
  private static final Constant UNUSABLE = new Constant.Unusable();

  private enum Grammar {
    FIELD_NAME,
    METHOD_NAME,
    FIELD_DESCRIPTOR,
    METHOD_DESCRIPTOR
  }

  private final ConstantPool pool;
  private final int release;
  private final byte[] checkedGrammars;
  private final @Nullable String[] classNames;

  ConstantPoolParser(ConstantPool pool, int release) {
    this.pool = pool;
    this.release = release;
    checkedGrammars = new byte[pool.size()];
    classNames = new String[pool.size()];
  }

  List<Constant> constants() {
    Constant[] constants = new Constant[pool.size()];
    Arrays.fill(constants, UNUSABLE);
    for (PoolEntry entry : pool) {
      constants[entry.index()] = constant(entry);
    }
    return List.of(constants);
  }

  List<ClassFile.BootstrapMethod> bootstrapMethods() {
    List<ClassFile.BootstrapMethod> methods = new ArrayList<>();
    for (int i = 0; release >= 7 && i < pool.bootstrapMethodCount(); i++) {
      BootstrapMethodEntry entry = pool.bootstrapMethodEntry(i);
      methods.add(
          new ClassFile.BootstrapMethod(
              entry.bootstrapMethod().index(),
              entry.arguments().stream().map(PoolEntry::index).toList()));
    }
    return List.copyOf(methods);
  }

  private Constant constant(PoolEntry entry) {
    return switch (entry.tag()) {
      case PoolEntry.TAG_UTF8 -> new Constant.Utf8(((Utf8Entry) entry).stringValue());
      case PoolEntry.TAG_INTEGER -> new Constant.IntValue(((IntegerEntry) entry).intValue());
      case PoolEntry.TAG_FLOAT -> new Constant.FloatValue(((FloatEntry) entry).floatValue());
      case PoolEntry.TAG_LONG -> new Constant.LongValue(((LongEntry) entry).longValue());
      case PoolEntry.TAG_DOUBLE -> new Constant.DoubleValue(((DoubleEntry) entry).doubleValue());
      case PoolEntry.TAG_STRING -> new Constant.StringLiteral(((StringEntry) entry).stringValue());
      case PoolEntry.TAG_CLASS -> new Constant.ClassRef(className((ClassEntry) entry));
      case PoolEntry.TAG_FIELDREF -> fieldRef((MemberRefEntry) entry);
      case PoolEntry.TAG_METHODREF, PoolEntry.TAG_INTERFACE_METHODREF ->
          methodRef((MemberRefEntry) entry);
      case PoolEntry.TAG_NAME_AND_TYPE -> nameAndType((NameAndTypeEntry) entry);
      case PoolEntry.TAG_METHOD_TYPE -> methodType((MethodTypeEntry) entry);
      case PoolEntry.TAG_METHOD_HANDLE -> methodHandle((MethodHandleEntry) entry);
      case PoolEntry.TAG_DYNAMIC, PoolEntry.TAG_INVOKE_DYNAMIC ->
          dynamic((DynamicConstantPoolEntry) entry);
      default ->
          throw new IllegalArgumentException(
              "constant " + entry.index() + " belongs in a module descriptor");
    };
  }

  private Constant fieldRef(MemberRefEntry entry) {
    return new Constant.FieldRef(
        entry.owner().index(), fieldName(entry.name()), fieldDescriptor(entry.type()));
  }

  private Constant methodRef(MemberRefEntry entry) {
    String name = methodName(entry.name());
    boolean isInterface = entry instanceof InterfaceMethodRefEntry;
    checkArgument(
        isInterface || !name.equals("<clinit>"), "constant %s refers to <clinit>", entry.index());
    return new Constant.MethodRef(
        entry.owner().index(), name, methodDescriptor(name, entry.type()), isInterface);
  }

  private static Constant nameAndType(NameAndTypeEntry entry) {
    return new Constant.NameAndType(entry.name().stringValue(), entry.type().stringValue());
  }

  private Constant methodType(MethodTypeEntry entry) {
    checkRelease(7, entry);
    return new Constant.MethodType(text(entry.descriptor(), Grammar.METHOD_DESCRIPTOR));
  }

  private Constant methodHandle(MethodHandleEntry entry) {
    checkRelease(7, entry);
    MemberRefEntry member = entry.reference();
    boolean isField = member instanceof FieldRefEntry;
    boolean ofInterface = member instanceof InterfaceMethodRefEntry;
    boolean isConstructor = member.name().equalsString("<init>");
    boolean legal =
        switch (entry.kind()) {
          case MethodHandleInfo.REF_getField,
              MethodHandleInfo.REF_getStatic,
              MethodHandleInfo.REF_putField,
              MethodHandleInfo.REF_putStatic ->
              isField;
          case MethodHandleInfo.REF_invokeVirtual -> !isField && !ofInterface && !isConstructor;
          case MethodHandleInfo.REF_invokeStatic, MethodHandleInfo.REF_invokeSpecial ->
              !isField && (!ofInterface || release >= 8) && !isConstructor;
          case MethodHandleInfo.REF_newInvokeSpecial -> !isField && !ofInterface && isConstructor;
          case MethodHandleInfo.REF_invokeInterface -> ofInterface && !isConstructor;
          default -> false;
        };
    checkArgument(legal, "constant %s is a method handle of the wrong kind", entry.index());
    return new Constant.MethodHandle(entry.kind(), member.index());
  }

  private Constant dynamic(DynamicConstantPoolEntry entry) {
    int bootstrap = entry.bootstrapMethodIndex();
    checkArgument(
        bootstrap < pool.bootstrapMethodCount(),
        "constant %s has no bootstrap method",
        entry.index());
    if (entry instanceof ConstantDynamicEntry) {
      checkRelease(11, entry);
      return new Constant.Dynamic(
          bootstrap, fieldName(entry.name()), fieldDescriptor(entry.type()));
    }
    checkRelease(7, entry);
    String name = methodName(entry.name());
    return new Constant.InvokeDynamic(bootstrap, name, methodDescriptor(name, entry.type()));
  }

  private void checkRelease(int first, PoolEntry entry) {
    checkArgument(
        release >= first, "constant %s needs the format of Java %s", entry.index(), first);
  }

  /** Returns the name of a class or array class, with dots. */
  String className(ClassEntry entry) {
    String name = classNames[entry.name().index()];
    if (name == null) {
      String text = entry.name().stringValue();
      checkArgument(
          text.indexOf('.') < 0
              && (text.startsWith("[")
                  ? Descriptors.isFieldDescriptor(text)
                  : Descriptors.isClassName(text)),
          "\"%s\" is an illegal class name",
          text);
      name = Descriptors.binaryName(text);
      classNames[entry.name().index()] = name;
    }
    return name;
  }

  List<String> classNames(List<ClassEntry> entries) {
    return entries.stream().map(this::className).toList();
  }

  String fieldName(Utf8Entry entry) {
    return text(entry, Grammar.FIELD_NAME);
  }

  String fieldDescriptor(Utf8Entry entry) {
    return text(entry, Grammar.FIELD_DESCRIPTOR);
  }

  String methodName(Utf8Entry entry) {
    return text(entry, Grammar.METHOD_NAME);
  }

  String methodDescriptor(String methodName, Utf8Entry entry) {
    String descriptor = text(entry, Grammar.METHOD_DESCRIPTOR);
    String ending =
        methodName.equals("<clinit>") && release >= 7
            ? "()V"
            : methodName.startsWith("<") ? ")V" : "";
    checkArgument(
        descriptor.endsWith(ending), "%s has the illegal descriptor %s", methodName, descriptor);
    return descriptor;
  }

  private String text(Utf8Entry entry, Grammar grammar) {
    String text = entry.stringValue();
    byte bit = (byte) (1 << grammar.ordinal());
    if ((checkedGrammars[entry.index()] & bit) == 0) {
      boolean legal =
          switch (grammar) {
            case FIELD_NAME -> Descriptors.isFieldName(text);
            case METHOD_NAME -> Descriptors.isMethodName(text);
            case FIELD_DESCRIPTOR -> Descriptors.isFieldDescriptor(text);
            case METHOD_DESCRIPTOR -> Descriptors.signature(text) != null;
          };
      checkArgument(
          legal && text.indexOf('.') < 0, "\"%s\" is an illegal name or descriptor", text);
      checkedGrammars[entry.index()] |= bit;
    }
    return text;
  }
}
