package io.jvmmemory.benchmarks.programs;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Concurrent collections, atomics, monitors and buffers, on one thread. */
public final class Accounts {
  private final Map<Integer, AtomicLong> accounts = new ConcurrentHashMap<>();
  private final Queue<Integer> recent = new ConcurrentLinkedQueue<>();
  private final ByteBuffer journal = ByteBuffer.allocate(1200);
  private long total;

  private Accounts() {}

  public static void main(String[] args) {
    Accounts bank = new Accounts();
    for (int i = 10_000 * Integer.parseInt(args[0]); i > 0; i--) {
      bank.book(i * 31 % 5003, i);
    }
    System.out.println(bank.total + " " + bank.accounts.size());
  }

  private void book(int account, long amount) {
    long balance = accounts.computeIfAbsent(account, key -> new AtomicLong()).addAndGet(amount);
    recent.add(account);
    journal.putInt(account).putLong(balance);
    if (!journal.hasRemaining()) {
      for (journal.flip(); journal.hasRemaining(); ) {
        add(journal.getInt() + journal.getLong());
        accounts.remove(recent.remove() / 2);
      }
      journal.clear();
    }
  }

  private synchronized void add(long amount) {
    total += amount;
  }
}
