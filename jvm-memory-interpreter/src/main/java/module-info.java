/** Runs Java programs on the model. */
module io.jvmmemory.interpreter {
  requires transitive io.jvmmemory;
  requires io.smallrye.classfile;
  requires java.compiler;
}
