package io.jvmmemory.impl.roots;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Every root of one runtime, strong and weak, in an order that is the same on every run. */
public final class Roots implements RootSource {
  private final List<RootSource> strong = new ArrayList<>();
  private final List<RootTable> weak = new ArrayList<>();

  /** Adds strong roots, while the runtime is assembled. */
  public void add(RootSource source) {
    strong.add(source);
  }

  /** Returns a table whose entries are cleared when their objects die. */
  public RootTable newWeakTable() {
    RootTable table = new RootTable();
    weak.add(table);
    return table;
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    strong.forEach(source -> source.update(lowest, newValue));
  }

  /** Replaces each weak root by its new value, which is 0 for a dead object. */
  public void updateWeak(int lowest, IntUnaryOperator newValue) {
    weak.forEach(table -> table.update(lowest, newValue));
  }

  @Override
  public void describe(Sink sink) {
    strong.forEach(source -> source.describe(sink));
  }
}
