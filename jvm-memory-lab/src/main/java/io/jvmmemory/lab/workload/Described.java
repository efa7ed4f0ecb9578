package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import java.util.Map;
import java.util.OptionalLong;

/** A workload with more said about it than it says itself. */
record Described(Workload workload, Map<String, String> parameters, OptionalLong usualHeapBytes)
    implements Workload {
  @Override
  public String name() {
    return workload.name();
  }

  @Override
  public Jvm.Builder prepare(Jvm.Builder runtime) {
    return workload.prepare(runtime);
  }

  @Override
  public long run(Jvm jvm) {
    return workload.run(jvm);
  }
}
