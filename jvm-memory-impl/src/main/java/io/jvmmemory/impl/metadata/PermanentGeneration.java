package io.jvmmemory.impl.metadata;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.metadata.MetadataUsage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One space for the metadata of all loaders. In JDK 6 it also holds symbols, which classes share,
 * and statics and interned strings, whose bytes lie in the model's heap.
 */
final class PermanentGeneration implements Store {
  private static final int SYMBOL_HEADER_BYTES = 18;

  private final boolean holdsObjects;
  private final Map<RuntimeLoader, Account> accounts = new HashMap<>();
  private final Multiset<String> symbols = HashMultiset.create();
  private long usedBytes;
  private long bytesInHeap;
  private long deadStringBytes;

  PermanentGeneration(boolean holdsObjects) {
    this.holdsObjects = holdsObjects;
  }

  @Override
  public long occupiedBytes() {
    return usedBytes;
  }

  @Override
  public Demand demandOf(RuntimeClass type, ClassSize size) {
    return new Demand(size.totalBytes() + staticBytes(type) + bytesOfNew(symbolsOf(type)), false);
  }

  @Override
  public void charge(RuntimeClass type, ClassSize size) {
    usedBytes += demandOf(type, size).bytes();
    long statics = staticBytes(type);
    bytesInHeap += statics;
    Account account = accounts.computeIfAbsent(type.loader(), loader -> new Account());
    account.bytes += size.totalBytes() + statics;
    account.staticBytes += statics;
    for (String symbol : symbolsOf(type)) {
      if (account.symbols.add(symbol)) {
        symbols.add(symbol);
      }
    }
  }

  @Override
  public void release(RuntimeLoader loader) {
    Account account = accounts.remove(loader);
    if (account != null) {
      account.symbols.forEach(symbols::remove);
      usedBytes -= account.bytes + bytesOfNew(account.symbols);
      bytesInHeap -= account.staticBytes;
    }
  }

  void chargeString(long bytes) {
    usedBytes += bytes;
    bytesInHeap += bytes;
  }

  /** Notes that a string has left the heap. Its charge lasts until a full collection. */
  void stringDied(long bytes) {
    bytesInHeap -= bytes;
    deadStringBytes += bytes;
  }

  @Override
  public void afterFullCollection() {
    usedBytes -= deadStringBytes;
    deadStringBytes = 0;
  }

  /** Returns the bytes in the heap that are charged here instead. */
  long bytesInHeap() {
    return bytesInHeap;
  }

  @Override
  public MetadataUsage usage(long thresholdBytes) {
    return new MetadataUsage(usedBytes, Math.max(usedBytes, thresholdBytes), 0, 0);
  }

  @Override
  public MetadataUsage usage(RuntimeLoader loader) {
    Account account = accounts.get(loader);
    long bytes = account == null ? 0 : account.bytes;
    return new MetadataUsage(bytes, bytes, 0, 0);
  }

  @Override
  public JvmOutOfMemoryException exhaustedBy(Demand demand) {
    return new JvmOutOfMemoryException(
        JvmOutOfMemoryException.Area.PERMANENT_GENERATION, "PermGen space");
  }

  private long staticBytes(RuntimeClass type) {
    return holdsObjects
        ? type.declaredFields().stream()
            .filter(JvmField::isStatic)
            .mapToLong(field -> field.type().bytes())
            .sum()
        : 0;
  }

  private Set<String> symbolsOf(RuntimeClass type) {
    return holdsObjects ? ClassSizer.symbolsOf(type) : Set.of();
  }

  /** Returns the size of those symbols that no loader has. */
  private long bytesOfNew(Set<String> texts) {
    return texts.stream()
        .filter(text -> !symbols.contains(text))
        .mapToLong(text -> ClassSizer.aligned(SYMBOL_HEADER_BYTES + text.length()))
        .sum();
  }

  private static final class Account {
    final Set<String> symbols = new HashSet<>();
    long bytes;
    long staticBytes;
  }
}
