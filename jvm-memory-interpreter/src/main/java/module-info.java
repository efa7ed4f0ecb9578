/** Runs Java programs on the model. Start at {@link io.jvmmemory.interpreter.Interpreter}. */
module io.jvmmemory.interpreter {
  requires transitive io.jvmmemory;
  requires io.smallrye.classfile;
  requires java.compiler;
  requires static jdk.compiler;

  exports io.jvmmemory.interpreter;
  exports io.jvmmemory.interpreter.error;
  exports io.jvmmemory.interpreter.natives;
}
