package io.jvmmemory.interpreter.bootstrap;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import io.smallrye.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.Consumer;

/** The body of a serializable lambda's {@code writeReplace}. */
record SerialForm(
    CallSite site,
    ClassDesc self,
    MethodTypeDesc erasedType,
    Member implementation,
    MethodTypeDesc dynamicType)
    implements Consumer<CodeBuilder> {
  private static final ClassDesc FORM = ClassDesc.of("java.lang.invoke.SerializedLambda");
  private static final MethodTypeDesc CONSTRUCTOR =
      MethodTypeDesc.of(
          CD_void,
          CD_Class,
          CD_String,
          CD_String,
          CD_String,
          CD_int,
          CD_String,
          CD_String,
          CD_String,
          CD_String,
          CD_Object.arrayType());

  @Override
  public void accept(CodeBuilder code) {
    String functionalInterface = site.type().returnType().descriptorString();
    code.new_(FORM)
        .dup()
        .ldc(Types.named(site.caller().name()))
        .ldc(functionalInterface.substring(1, functionalInterface.length() - 1))
        .ldc(site.name())
        .ldc(erasedType.descriptorString())
        .loadConstant(implementation.kind())
        .ldc(implementation.ownerName().replace('.', '/'))
        .ldc(implementation.name())
        .ldc(implementation.descriptor())
        .ldc(dynamicType.descriptorString());
    List<ClassDesc> captured = site.type().parameterList();
    code.loadConstant(captured.size()).anewarray(CD_Object);
    for (int i = 0; i < captured.size(); i++) {
      code.dup().loadConstant(i).aload(0).getfield(self, LambdaClass.field(i), captured.get(i));
      Conversions.adapt(code, captured.get(i), CD_Object);
      code.aastore();
    }
    code.invokespecial(FORM, "<init>", CONSTRUCTOR).areturn();
  }
}
