/** Generated programs, a reference model and invariants, to test any collector. */
module io.jvmmemory.testkit {
  requires transitive io.jvmmemory;
  requires transitive net.jqwik.api;
  requires transitive org.junit.jupiter.api;
  requires com.google.common;
  requires java.management;

  exports io.jvmmemory.testkit;
  exports io.jvmmemory.testkit.operations;
  exports io.jvmmemory.testkit.snapshot;
}
