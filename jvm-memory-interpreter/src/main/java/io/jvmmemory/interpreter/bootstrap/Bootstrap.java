package io.jvmmemory.interpreter.bootstrap;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.error.LinkageException;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Iterator;

/**
 * A bootstrap method, and a cursor over its static arguments. Throughout this package, arguments
 * that the method would refuse are an {@link IllegalArgumentException}.
 */
final class Bootstrap {
  private final JvmClass caller;
  private final String name;
  private final Iterator<Integer> arguments;

  Bootstrap(JvmClass caller, int index) {
    ClassFile.BootstrapMethod entry =
        caller.classFile().orElseThrow().bootstrapMethods().get(index);
    this.caller = caller;
    Member method = Member.of(caller, (Constant.MethodHandle) symbol(entry.methodHandleIndex()));
    name = method.ownerName() + '.' + method.name();
    arguments = entry.argumentIndices().iterator();
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  String name() {
    return name;
  }

  boolean hasNext() {
    return arguments.hasNext();
  }

  Constant next() {
    require(hasNext(), "too few arguments");
    return symbol(arguments.next());
  }

  <T extends Constant> T next(Class<T> kind) {
    Constant argument = next();
    if (!kind.isInstance(argument)) {
      throw new IllegalArgumentException(argument + " is no " + kind.getSimpleName());
    }
    return kind.cast(argument);
  }

  int nextInt() {
    return next(Constant.IntValue.class).value();
  }

  String nextString() {
    return next(Constant.StringLiteral.class).text();
  }

  ClassDesc nextClass() {
    return Types.named(next(Constant.ClassRef.class).name());
  }

  MethodTypeDesc nextMethodType() {
    return MethodTypeDesc.ofDescriptor(next(Constant.MethodType.class).descriptor());
  }

  Member nextMember() {
    return Member.of(caller, next(Constant.MethodHandle.class));
  }

  Bootstrap bootstrapOf(Constant.Dynamic argument) {
    return new Bootstrap(caller, argument.bootstrapMethod());
  }

  void requireEnd() {
    require(!hasNext(), "too many arguments");
  }

  LinkageException refusal(IllegalArgumentException cause) {
    return new LinkageException(
        BootstrapMethodError.class, name + " in " + caller.name() + ": " + cause.getMessage());
  }

  private Constant symbol(int index) {
    return caller.constantPool().symbol(index);
  }
}
