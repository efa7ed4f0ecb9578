package io.jvmmemory.impl.roots;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * Every root of one runtime, strong and weak, in an order that is the same on every run. Once the
 * runtime is assembled, a change takes its lock.
 */
public final class Roots implements RootSource {
  private final Set<RootSource> strong = new LinkedHashSet<>();
  private final Set<RootTable> weak = new LinkedHashSet<>();

  /** Adds strong roots. */
  public void add(RootSource source) {
    strong.add(source);
  }

  public void remove(RootSource source) {
    strong.remove(source);
  }

  /** Returns a table whose entries are cleared when their objects die. */
  public RootTable newWeakTable() {
    RootTable table = new RootTable();
    weak.add(table);
    return table;
  }

  public void removeWeakTable(RootTable table) {
    weak.remove(table);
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
