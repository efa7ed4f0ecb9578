package io.jvmmemory.interpreter.bootstrap;

import static io.jvmmemory.interpreter.bootstrap.Bootstrap.require;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.Label;
import io.smallrye.classfile.TypeKind;
import io.smallrye.classfile.attribute.InnerClassInfo;
import io.smallrye.classfile.attribute.InnerClassesAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/**
 * A record's {@code equals}, {@code hashCode} or {@code toString}: {@link
 * java.lang.runtime.ObjectMethods}.
 */
final class RecordMethodClass extends SiteClass {
  private static final ClassDesc OBJECTS = Types.named("java.util.Objects");
  private static final ClassDesc BUILDER = Types.named("java.lang.StringBuilder");

  private final ClassDesc record;
  private final String names;
  private final List<Member> components = new ArrayList<>();

  RecordMethodClass(CallSite site, Bootstrap arguments) {
    super(site, "Record");
    record = arguments.nextClass();
    names = arguments.nextString();
    while (arguments.hasNext()) {
      Member getter = arguments.nextMember();
      MethodTypeDesc type = getter.type();
      require(
          type.parameterCount() == 1 && !Types.isVoid(type.returnType()) && !getter.isConstructor(),
          "a getter has the wrong type");
      components.add(getter);
    }
  }

  @Override
  void link(CodeBuilder code) {
    switch (site.name()) {
      case "equals" -> emitEquals(code);
      case "hashCode" -> emitHashCode(code);
      case "toString" -> emitToString(code);
      default -> throw new IllegalArgumentException("there is no method " + site.name());
    }
  }

  private void emitEquals(CodeBuilder code) {
    requireType(MethodTypeDesc.of(CD_boolean, record, CD_Object));
    Label equal = code.newLabel();
    Label different = code.newLabel();
    code.aload(0).aload(1).if_acmpeq(equal);
    code.aload(1).instanceOf(record).ifeq(different);
    // The JDK compares the last component first, which a component's own equals can observe.
    for (int i = components.size() - 1; i >= 0; i--) {
      Member component = components.get(i);
      component.access(code.aload(0));
      component.access(code.aload(1));
      jumpIfDifferent(code, component.type().returnType(), different);
    }
    code.labelBinding(equal).iconst_1().ireturn();
    code.labelBinding(different).iconst_0().ireturn();
  }

  private static void jumpIfDifferent(CodeBuilder code, ClassDesc type, Label different) {
    switch (TypeKind.from(type)) {
      case REFERENCE ->
          code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
              .ifeq(different);
      case FLOAT, DOUBLE ->
          code.invokestatic(Types.wrapper(type), "compare", MethodTypeDesc.of(CD_int, type, type))
              .ifne(different);
      case LONG -> code.lcmp().ifne(different);
      default -> code.if_icmpne(different);
    }
  }

  private void emitHashCode(CodeBuilder code) {
    requireType(MethodTypeDesc.of(CD_int, record));
    code.iconst_0();
    for (Member component : components) {
      component.access(code.bipush(31).imul().aload(0));
      ClassDesc type = component.type().returnType();
      switch (TypeKind.from(type)) {
        case REFERENCE ->
            code.invokestatic(OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
        case BOOLEAN, LONG, FLOAT, DOUBLE ->
            code.invokestatic(Types.wrapper(type), "hashCode", MethodTypeDesc.of(CD_int, type));
        default -> {} // Its own hash code.
      }
      code.iadd();
    }
    code.ireturn();
  }

  private void emitToString(CodeBuilder code) {
    requireType(MethodTypeDesc.of(CD_String, record));
    List<String> labels = names.isEmpty() ? List.of() : List.of(names.split(";", -1));
    require(labels.size() == components.size(), "the names do not match the getters");
    code.new_(BUILDER).dup().ldc(simpleName() + '[');
    code.invokespecial(BUILDER, "<init>", MethodTypeDesc.ofDescriptor("(Ljava/lang/String;)V"));
    for (int i = 0; i < components.size(); i++) {
      append(code.ldc((i == 0 ? "" : ", ") + labels.get(i) + '='), CD_String);
      components.get(i).access(code.aload(0));
      append(code, components.get(i).type().returnType());
    }
    append(code.ldc("]"), CD_String);
    code.invokevirtual(BUILDER, "toString", MethodTypeDesc.of(CD_String)).areturn();
  }

  private static void append(CodeBuilder code, ClassDesc type) {
    ClassDesc parameter =
        switch (TypeKind.from(type)) {
          case REFERENCE -> type.equals(CD_String) ? type : CD_Object;
          case BYTE, SHORT -> CD_int;
          default -> type;
        };
    code.invokevirtual(BUILDER, "append", MethodTypeDesc.of(BUILDER, parameter));
  }

  /** A class file lists every nested class that it names (JVMS 4.7.6). */
  private String simpleName() {
    byte[] caller = site.caller().classFile().orElseThrow().bytes();
    for (InnerClassesAttribute nested :
        ClassFile.of().parse(caller).findAttributes(Attributes.innerClasses())) {
      for (InnerClassInfo type : nested.classes()) {
        if (type.innerClass().asSymbol().equals(record)) {
          return type.innerName().isPresent() ? type.innerName().get().stringValue() : "";
        }
      }
    }
    return record.displayName();
  }

  private void requireType(MethodTypeDesc expected) {
    require(site.type().equals(expected), "the call site has the wrong type");
  }
}
