package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.LoaderSide;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.SampleClass;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.RuntimeConstantPool;
import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/**
 * Resolves the method references of a class that has just been defined. The unit is a reference.
 */
@OperationsPerInvocation(SampleClass.REFERENCES)
public class Resolution extends Comparison {
  private static final SampleClass SAMPLE = new SampleClass();

  @Benchmark
  public long baseline(Plain plain) {
    return Expect.equal("sum of the calls", SampleClass.REFERENCES, plain.fresh.getAsInt());
  }

  @Benchmark
  public long model(Model model) {
    RuntimeConstantPool pool = model.fresh;
    int resolved = 0;
    for (int index = 1; index < pool.size(); index++) {
      if (pool.symbol(index) instanceof Constant.MethodRef symbol
          && !symbol.name().equals("<init>")) {
        resolved += pool.resolveMethod(index).isStatic() ? 1 : 0;
      }
    }
    return Expect.equal("static methods resolved", SampleClass.REFERENCES, resolved);
  }

  /** An instance whose method has never run. */
  public static class Plain extends Side {
    IntSupplier fresh;

    @Setup(Level.Invocation)
    public void define() throws ReflectiveOperationException {
      fresh = (IntSupplier) SAMPLE.defineInHost().getConstructor().newInstance();
    }
  }

  /** A pool with nothing resolved. */
  public static class Model extends LoaderSide {
    RuntimeConstantPool fresh;

    @Setup(Level.Invocation)
    public void define() {
      // No collection comes before the next loader, so this one may be closed already.
      try (JvmClassLoader loader = newLoader()) {
        fresh = SAMPLE.defineIn(loader).constantPool();
      }
    }
  }
}
