/** The runtime behind {@code io.jvmmemory}. It exports nothing. */
module io.jvmmemory.impl {
  requires com.google.common;
  requires io.jvmmemory;
  requires io.smallrye.classfile;

  provides io.jvmmemory.Jvm.Builder with
      io.jvmmemory.impl.RuntimeBuilder;
}
