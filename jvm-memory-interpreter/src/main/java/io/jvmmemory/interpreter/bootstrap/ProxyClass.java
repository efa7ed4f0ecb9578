package io.jvmmemory.interpreter.bootstrap;

import static io.smallrye.classfile.ClassFile.ACC_FINAL;
import static io.smallrye.classfile.ClassFile.ACC_PRIVATE;
import static io.smallrye.classfile.ClassFile.ACC_PUBLIC;
import static io.smallrye.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.Label;
import io.smallrye.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * A class that {@link java.lang.reflect.Proxy} specifies. The JDK's own generator would take a
 * guest seconds, and needs {@code java.lang.invoke}.
 */
public final class ProxyClass {
  private static final ClassDesc PROXY = ClassDesc.of("java.lang.reflect.Proxy");
  private static final ClassDesc HANDLER = ClassDesc.of("java.lang.reflect.InvocationHandler");
  private static final ClassDesc METHOD = ClassDesc.of("java.lang.reflect.Method");
  private static final ClassDesc LOADER = ClassDesc.of("java.lang.ClassLoader");
  private static final ClassDesc UNDECLARED =
      ClassDesc.of("java.lang.reflect.UndeclaredThrowableException");
  private static final List<String> UNCHECKED =
      List.of("java.lang.Error", "java.lang.RuntimeException");

  /** A method, with the {@code throws} clause of each of its declarations. */
  private record Forwarded(
      String field, ClassDesc from, String name, MethodTypeDesc type, List<List<String>> clauses) {}

  private final ClassDesc self;
  private final Map<String, Forwarded> methods = new LinkedHashMap<>();

  /** Starts a class that forwards the three methods of {@code Object}. */
  public ProxyClass(String name) {
    self = Types.named(name);
    forward("java.lang.Object", "hashCode", "()I", List.of());
    forward("java.lang.Object", "equals", "(Ljava/lang/Object;)Z", List.of());
    forward("java.lang.Object", "toString", "()Ljava/lang/String;", List.of());
  }

  /** Adds a member of {@code from}. The handler is told of the first with its name and type. */
  public void forward(String from, String name, String descriptor, List<String> exceptions) {
    MethodTypeDesc type = MethodTypeDesc.ofDescriptor(descriptor);
    methods.putIfAbsent(
        name + descriptor,
        new Forwarded("m" + methods.size(), Types.named(from), name, type, new ArrayList<>()));
    requireNonNull(methods.get(name + descriptor)).clauses().add(exceptions);
  }

  /** Returns the class file. */
  public byte[] generate(int modifiers, List<String> interfaces) {
    return ClassFile.of()
        .build(
            self,
            type ->
                addMembers(
                    type.withVersion(ClassFile.JAVA_17_VERSION, 0)
                        .withFlags(modifiers)
                        .withSuperclass(PROXY)
                        .withInterfaceSymbols(interfaces.stream().map(Types::named).toList())));
  }

  private void addMembers(ClassBuilder type) {
    MethodTypeDesc constructor = MethodTypeDesc.of(CD_void, HANDLER);
    type.withMethodBody(
        "<init>",
        constructor,
        ACC_PUBLIC,
        code -> code.aload(0).aload(1).invokespecial(PROXY, "<init>", constructor).return_());
    type.withMethodBody("<clinit>", MethodTypeDesc.of(CD_void), ACC_STATIC, this::findMethods);
    for (Forwarded method : methods.values()) {
      type.withField(method.field(), METHOD, ACC_PRIVATE | ACC_STATIC | ACC_FINAL);
      type.withMethodBody(
          method.name(), method.type(), ACC_PUBLIC | ACC_FINAL, code -> callHandler(code, method));
    }
  }

  private void findMethods(CodeBuilder code) {
    for (Forwarded method : methods.values()) {
      MethodTypeDesc type = method.type();
      pushClass(code, method.from());
      code.loadConstant(method.name());
      pushArray(code, CD_Class, type.parameterCount(), i -> pushClass(code, type.parameterType(i)));
      code.invokevirtual(
          CD_Class, "getMethod", MethodTypeDesc.of(METHOD, CD_String, CD_Class.arrayType()));
      code.putstatic(self, method.field(), METHOD);
    }
    code.return_();
  }

  /** A class constant would not do, as the proxy may have no access to the class. */
  private void pushClass(CodeBuilder code, ClassDesc type) {
    if (type.isPrimitive()) {
      code.getstatic(Types.wrapper(type), "TYPE", CD_Class);
      return;
    }
    code.loadConstant(Types.nameOf(type))
        .iconst_0()
        .loadConstant(self)
        .invokevirtual(CD_Class, "getClassLoader", MethodTypeDesc.of(LOADER))
        .invokestatic(
            CD_Class, "forName", MethodTypeDesc.of(CD_Class, CD_String, CD_boolean, LOADER));
  }

  private static void pushArray(CodeBuilder code, ClassDesc of, int length, IntConsumer push) {
    code.loadConstant(length).anewarray(of);
    for (int i = 0; i < length; i++) {
      code.dup().loadConstant(i);
      push.accept(i);
      code.aastore();
    }
  }

  private void callHandler(CodeBuilder code, Forwarded method) {
    MethodTypeDesc type = method.type();
    Label start = code.newBoundLabel();
    code.aload(0).getfield(PROXY, "h", HANDLER).aload(0).getstatic(self, method.field(), METHOD);
    if (type.parameterCount() == 0) {
      code.aconst_null();
    } else {
      pushArray(
          code,
          CD_Object,
          type.parameterCount(),
          i -> {
            code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            Conversions.adapt(code, type.parameterType(i), CD_Object);
          });
    }
    code.invokeinterface(
        HANDLER, "invoke", MethodTypeDesc.of(CD_Object, CD_Object, METHOD, CD_Object.arrayType()));
    ClassDesc result = type.returnType();
    ClassDesc returned =
        result.isPrimitive() && !Types.isVoid(result) ? Types.wrapper(result) : CD_Object;
    Conversions.cast(code, CD_Object, returned);
    Conversions.adapt(code, returned, result);
    code.return_(TypeKind.from(result));
    Label end = code.newBoundLabel();
    code.exceptionCatch(start, end, end, CD_Throwable);
    rethrow(code, method.clauses());
  }

  /** A checked exception gets through only if every declaration allows it. */
  private static void rethrow(CodeBuilder code, List<List<String>> clauses) {
    Label allowed = code.newLabel();
    Label undeclared = code.newLabel();
    jumpIfAny(code, UNCHECKED, allowed);
    for (List<String> clause : clauses) {
      Label next = code.newLabel();
      jumpIfAny(code, clause, next);
      code.iconst_0().ifeq(undeclared).labelBinding(next);
    }
    code.labelBinding(allowed).athrow();
    code.labelBinding(undeclared).new_(UNDECLARED).dup_x1().swap();
    code.invokespecial(UNDECLARED, "<init>", MethodTypeDesc.of(CD_void, CD_Throwable)).athrow();
  }

  private static void jumpIfAny(CodeBuilder code, List<String> classes, Label target) {
    for (String name : classes) {
      code.dup().instanceOf(Types.named(name)).ifne(target);
    }
  }
}
