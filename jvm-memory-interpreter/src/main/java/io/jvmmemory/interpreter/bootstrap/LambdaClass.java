package io.jvmmemory.interpreter.bootstrap;

import static io.jvmmemory.interpreter.bootstrap.Bootstrap.require;
import static io.smallrye.classfile.ClassFile.ACC_FINAL;
import static io.smallrye.classfile.ClassFile.ACC_PRIVATE;
import static io.smallrye.classfile.ClassFile.ACC_PUBLIC;
import static io.smallrye.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.invoke.LambdaMetafactory.FLAG_BRIDGES;
import static java.lang.invoke.LambdaMetafactory.FLAG_MARKERS;
import static java.lang.invoke.LambdaMetafactory.FLAG_SERIALIZABLE;

import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The class of a lambda or method reference: {@link java.lang.invoke.LambdaMetafactory}. */
final class LambdaClass extends SiteClass {
  private static final String INSTANCE = "INSTANCE";

  private final Set<ClassDesc> interfaces = new LinkedHashSet<>();

  /** The type of the interface's method, and those of its bridges. */
  private final Set<MethodTypeDesc> erasedTypes = new LinkedHashSet<>();

  private final List<ClassDesc> captured;
  private final Member implementation;
  private final MethodTypeDesc implementationType;

  /** The type of the interface's method with its type arguments, which each call must satisfy. */
  private final MethodTypeDesc dynamicType;

  private boolean serializable;

  private LambdaClass(CallSite site, Bootstrap arguments) {
    super(site, "Lambda");
    ClassDesc functionalInterface = site.type().returnType();
    require(functionalInterface.isClassOrInterface(), "the call site returns no interface");
    interfaces.add(functionalInterface);
    captured = site.type().parameterList();
    erasedTypes.add(arguments.nextMethodType());
    implementation = arguments.nextMember();
    implementationType = implementation.type();
    dynamicType = arguments.nextMethodType();
    checkImplementation();
  }

  /** Reads the arguments of {@code metafactory}. */
  static LambdaClass plain(CallSite site, Bootstrap arguments) {
    LambdaClass lambda = new LambdaClass(site, arguments);
    arguments.requireEnd();
    return lambda;
  }

  /** Reads the arguments of {@code altMetafactory}. */
  static LambdaClass withFlags(CallSite site, Bootstrap arguments) {
    LambdaClass lambda = new LambdaClass(site, arguments);
    int flags = arguments.nextInt();
    for (int left = count(arguments, flags & FLAG_MARKERS); left > 0; left--) {
      lambda.interfaces.add(arguments.nextClass());
    }
    for (int left = count(arguments, flags & FLAG_BRIDGES); left > 0; left--) {
      lambda.erasedTypes.add(arguments.nextMethodType());
    }
    if ((flags & FLAG_SERIALIZABLE) != 0) {
      lambda.serializable = true;
      lambda.interfaces.add(Types.named("java.io.Serializable"));
    }
    arguments.requireEnd();
    return lambda;
  }

  private static int count(Bootstrap arguments, int flag) {
    int count = flag == 0 ? 0 : arguments.nextInt();
    require(count >= 0, "a negative count");
    return count;
  }

  private void checkImplementation() {
    require(!implementation.isField(), "the implementation is a field");
    require(
        implementationType.parameterCount() == captured.size() + dynamicType.parameterCount(),
        "the implementation has the wrong number of parameters");
    for (int i = 0; i < captured.size(); i++) {
      ClassDesc type = captured.get(i);
      boolean isReceiver = i == 0 && implementation.hasReceiver();
      require(
          isReceiver ? !type.isPrimitive() : type.equals(implementationType.parameterType(i)),
          "a captured value has the wrong type");
    }
  }

  @Override
  void link(CodeBuilder code) {
    if (captured.isEmpty()) {
      code.getstatic(self, INSTANCE, site.type().returnType()).areturn();
      return;
    }
    code.new_(self);
    for (int i = 0; i < captured.size(); i++) {
      code.dup()
          .loadLocal(TypeKind.from(captured.get(i)), code.parameterSlot(i))
          .putfield(self, field(i), captured.get(i));
    }
    code.areturn();
  }

  @Override
  void addMembers(ClassBuilder type) {
    type.withInterfaceSymbols(List.copyOf(interfaces));
    for (int i = 0; i < captured.size(); i++) {
      type.withField(field(i), captured.get(i), ACC_PRIVATE);
    }
    if (captured.isEmpty()) {
      addOnlyInstance(type);
    }
    if (serializable) {
      type.withMethodBody(
          "writeReplace",
          MethodTypeDesc.of(CD_Object),
          ACC_PRIVATE | ACC_FINAL,
          new SerialForm(site, self, erasedTypes.iterator().next(), implementation, dynamicType));
    }
    for (MethodTypeDesc erased : erasedTypes) {
      require(
          erased.parameterCount() == dynamicType.parameterCount(),
          "the interface's method has the wrong number of parameters");
      type.withMethodBody(
          site.name(),
          erased,
          ACC_PUBLIC,
          new Consumer<>() {
            @Override
            public void accept(CodeBuilder code) {
              forward(code, erased);
            }
          });
    }
  }

  private void addOnlyInstance(ClassBuilder type) {
    ClassDesc functionalInterface = site.type().returnType();
    type.withField(INSTANCE, functionalInterface, ACC_PRIVATE | ACC_STATIC | ACC_FINAL);
    type.withMethodBody(
        "<clinit>",
        MethodTypeDesc.of(CD_void),
        ACC_STATIC,
        new Consumer<>() {
          @Override
          public void accept(CodeBuilder code) {
            code.new_(self).putstatic(self, INSTANCE, functionalInterface).return_();
          }
        });
  }

  private void forward(CodeBuilder code, MethodTypeDesc erased) {
    if (implementation.isConstructor()) {
      code.new_(implementation.owner()).dup();
    }
    for (int i = 0; i < captured.size(); i++) {
      code.aload(0).getfield(self, field(i), captured.get(i));
    }
    for (int i = 0; i < erased.parameterCount(); i++) {
      ClassDesc checked = dynamicType.parameterType(i);
      code.loadLocal(TypeKind.from(erased.parameterType(i)), code.parameterSlot(i));
      Conversions.cast(code, erased.parameterType(i), checked);
      Conversions.adapt(code, checked, implementationType.parameterType(captured.size() + i));
    }
    implementation.access(code);
    Conversions.adapt(code, implementationType.returnType(), erased.returnType());
    code.return_(TypeKind.from(erased.returnType()));
  }

  static String field(int index) {
    return "arg$" + (index + 1);
  }
}
