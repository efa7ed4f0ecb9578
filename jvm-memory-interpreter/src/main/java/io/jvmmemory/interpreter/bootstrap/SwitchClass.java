package io.jvmmemory.interpreter.bootstrap;

import static io.jvmmemory.interpreter.bootstrap.Bootstrap.require;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Enum;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import io.jvmmemory.classes.Constant;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.Label;
import io.smallrye.classfile.TypeKind;
import io.smallrye.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the first label that a value matches, from an index on: {@code
 * java.lang.runtime.SwitchBootstraps}.
 */
final class SwitchClass extends SiteClass {
  private static final MethodTypeDesc EQUALS = MethodTypeDesc.of(CD_boolean, CD_Object);

  private final ClassDesc selector;
  private final List<CaseLabel> labels = new ArrayList<>();

  private SwitchClass(CallSite site) {
    super(site, "Switch");
    MethodTypeDesc type = site.type();
    require(
        type.parameterCount() == 2
            && type.parameterType(1).equals(CD_int)
            && type.returnType().equals(CD_int),
        "the call site has the wrong type");
    selector = type.parameterType(0);
  }

  /** Returns nothing if a label is not understood. */
  static Optional<byte[]> typeSwitch(CallSite site, Bootstrap arguments) {
    SwitchClass type = new SwitchClass(site);
    while (arguments.hasNext()) {
      Optional<CaseLabel> label = CaseLabel.next(arguments);
      if (label.isEmpty()) {
        return Optional.empty();
      }
      type.labels.add(label.get());
    }
    return Optional.of(type.generate());
  }

  static byte[] enumSwitch(CallSite site, Bootstrap arguments) {
    SwitchClass type = new SwitchClass(site);
    require(type.selector.isClassOrInterface(), "the selector is no enum");
    while (arguments.hasNext()) {
      Constant label = arguments.next();
      if (label instanceof Constant.StringLiteral name) {
        type.labels.add(new CaseLabel.OfEnum(type.selector, name.text()));
      } else {
        require(
            label instanceof Constant.ClassRef named
                && Types.named(named.name()).equals(type.selector),
            "a label is neither a name nor the enum's class");
        type.labels.add(new CaseLabel.OfType(type.selector));
      }
    }
    return type.generate();
  }

  /** The tests find the value in local 0, boxed if need be. */
  @Override
  void link(CodeBuilder code) {
    if (selector.isPrimitive()) {
      Conversions.box(code.loadLocal(TypeKind.from(selector), 0), selector);
      code.astore(0);
    }
    List<SwitchCase> starts = new ArrayList<>();
    for (int i = 0; i <= labels.size(); i++) {
      starts.add(SwitchCase.of(i, code.newLabel()));
    }
    int restart = code.parameterSlot(1);
    Label nullOrOutOfRange = code.newLabel();
    code.aload(0).ifnull(nullOrOutOfRange);
    code.iload(restart).tableswitch(0, labels.size(), nullOrOutOfRange, starts);
    for (int i = 0; i <= labels.size(); i++) {
      code.labelBinding(starts.get(i).target());
      if (i < labels.size()) {
        test(code, labels.get(i), starts.get(i + 1).target());
      }
      code.loadConstant(i).ireturn();
    }
    code.labelBinding(nullOrOutOfRange).iload(restart).loadConstant(starts.size());
    code.invokestatic(
        Types.named("java.util.Objects"), "checkIndex", MethodTypeDesc.of(CD_int, CD_int, CD_int));
    code.pop().iconst_m1().ireturn();
  }

  private void test(CodeBuilder code, CaseLabel label, Label miss) {
    if (label instanceof CaseLabel.OfType pattern) {
      testType(code, pattern.type(), miss);
    } else if (label instanceof CaseLabel.OfEnum constant) {
      // By name, since the constant may be missing, or its class not yet initialized.
      code.aload(0).instanceOf(constant.type()).ifeq(miss);
      code.ldc(constant.name()).aload(0);
      code.invokevirtual(CD_Enum, "name", MethodTypeDesc.of(CD_String));
      code.invokevirtual(CD_String, "equals", EQUALS).ifeq(miss);
    } else if (label instanceof CaseLabel.OfInt number) {
      testInt(code, number.value(), miss);
    } else if (label instanceof CaseLabel.OfValue constant) {
      code.loadConstant(constant.value());
      if (constant.type().isPrimitive()) {
        Conversions.box(code, constant.type());
      }
      code.aload(0).invokevirtual(CD_Object, "equals", EQUALS).ifeq(miss);
    }
  }

  private static void testInt(CodeBuilder code, int value, Label miss) {
    Label notNumber = code.newLabel();
    Label unboxed = code.newLabel();
    code.aload(0).instanceOf(CD_Number).ifeq(notNumber);
    Conversions.unbox(code.aload(0), CD_Number, CD_int);
    code.goto_(unboxed);
    code.labelBinding(notNumber).aload(0).instanceOf(CD_Character).ifeq(miss);
    Conversions.unbox(code.aload(0), CD_Character, CD_char);
    code.labelBinding(unboxed).loadConstant(value).if_icmpne(miss);
  }

  private void testType(CodeBuilder code, ClassDesc type, Label miss) {
    ClassDesc from = Types.unwrapped(selector);
    if (!type.isPrimitive() || !from.isPrimitive()) {
      code.aload(0).instanceOf(type.isPrimitive() ? Types.wrapper(type) : type).ifeq(miss);
    } else if (from.equals(CD_boolean) != type.equals(CD_boolean)) {
      code.goto_(miss);
    } else if (!isAlwaysExact(from, type)) {
      ClassDesc promoted = Types.widens(from, CD_int) ? CD_int : from;
      Conversions.unbox(code.aload(0), Types.wrapper(from), from);
      code.invokestatic(
          Types.named("java.lang.runtime.ExactConversionsSupport"),
          "is" + capitalized(promoted) + "To" + capitalized(type) + "Exact",
          MethodTypeDesc.of(CD_boolean, promoted));
      code.ifeq(miss);
    }
  }

  /** Returns whether a conversion is a widening that never loses precision (JLS 5.1.2). */
  private static boolean isAlwaysExact(ClassDesc from, ClassDesc to) {
    boolean rounds =
        to.equals(CD_float)
            ? from.equals(CD_int) || from.equals(CD_long)
            : to.equals(CD_double) && from.equals(CD_long);
    return Types.widens(from, to) && !rounds;
  }

  private static String capitalized(ClassDesc primitive) {
    String name = primitive.displayName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
