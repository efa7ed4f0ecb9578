package io.jvmmemory.interpreter.bootstrap;

import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import java.util.List;
import java.util.Optional;

/** What the interpreter needs to link an {@code invokedynamic}. */
public final class CallSiteClasses {
  /** The name of the generated class's static method, which has the call site's descriptor. */
  public static final String METHOD = "link";

  private CallSiteClasses() {}

  /**
   * Returns the class file of a hidden nestmate of {@code caller} that implements this site, or
   * nothing if its bootstrap method is not known.
   *
   * @param serial a number for the class's name, unique in the runtime
   * @throws io.jvmmemory.error.LinkageException if the bootstrap method would refuse its arguments
   */
  public static Optional<byte[]> generate(
      JvmClass caller, Constant.InvokeDynamic site, int serial) {
    Bootstrap bootstrap = new Bootstrap(caller, site.bootstrapMethod());
    try {
      CallSite call = new CallSite(caller, site, serial);
      return switch (bootstrap.name()) {
        case "java.lang.invoke.LambdaMetafactory.metafactory" ->
            Optional.of(LambdaClass.plain(call, bootstrap).generate());
        case "java.lang.invoke.LambdaMetafactory.altMetafactory" ->
            Optional.of(LambdaClass.withFlags(call, bootstrap).generate());
        case "java.lang.runtime.ObjectMethods.bootstrap" ->
            Optional.of(new RecordMethodClass(call, bootstrap).generate());
        case "java.lang.runtime.SwitchBootstraps.typeSwitch" ->
            SwitchClass.typeSwitch(call, bootstrap);
        case "java.lang.runtime.SwitchBootstraps.enumSwitch" ->
            Optional.of(SwitchClass.enumSwitch(call, bootstrap));
        default -> Optional.empty();
      };
    } catch (IllegalArgumentException e) {
      throw bootstrap.refusal(e);
    }
  }

  /** Returns a name such as {@code java.lang.invoke.LambdaMetafactory.metafactory}. */
  public static String bootstrapName(JvmClass caller, int bootstrapMethod) {
    return new Bootstrap(caller, bootstrapMethod).name();
  }

  /**
   * Returns the literal text before each argument of a string concatenation and after the last, or
   * nothing if the site has another bootstrap method.
   *
   * @throws io.jvmmemory.error.LinkageException if the bootstrap method would refuse its arguments
   */
  public static Optional<List<String>> concatenationText(
      JvmClass caller, Constant.InvokeDynamic site) {
    Bootstrap bootstrap = new Bootstrap(caller, site.bootstrapMethod());
    try {
      return switch (bootstrap.name()) {
        case "java.lang.invoke.StringConcatFactory.makeConcat" ->
            Optional.of(ConcatenationText.plain(site, bootstrap));
        case "java.lang.invoke.StringConcatFactory.makeConcatWithConstants" ->
            ConcatenationText.ofRecipe(site, bootstrap);
        default -> Optional.empty();
      };
    } catch (IllegalArgumentException e) {
      throw bootstrap.refusal(e);
    }
  }
}
