package io.jvmmemory.benchmarks.programs;

import java.util.HashMap;
import java.util.Map;

/** Keeps the latest of as many entries as its argument says, so that objects come and go. */
public final class Ledger {
  private record Entry(String account, int amount) {}

  private static final Map<String, Entry> LATEST = new HashMap<>();

  private Ledger() {}

  public static void main(String[] args) {
    int entries = Integer.parseInt(args[0]);
    for (int i = 0; i < entries; i++) {
      Entry entry = new Entry(Integer.toString(i % 16), i);
      LATEST.put(entry.account(), entry);
    }
    System.out.println(LATEST.size());
  }
}
