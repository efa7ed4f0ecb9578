package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;

/** See {@link Workloads#longList}. */
record LongList(int length, int rounds) implements Workload {
  private static final int HEAD = 0;

  @Override
  public String name() {
    return "long-list";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      RawAccess raw = mutator.raw;
      Frame frame = mutator.frame;
      JvmClass link =
          mutator.define(
              ClassDefinition.named("lab.Link").field("value", "I").field("next", "Llab/Link;"));
      JvmField value = link.field("value");
      JvmField next = link.field("next");
      long checksum = 0;
      for (int round = 0; round < rounds; round++) {
        frame.setReference(HEAD, RawAccess.NULL);
        for (int i = 0; i < length; i++) {
          long head = raw.allocate(link);
          raw.setInt(head, value, round + i);
          raw.setReference(head, next, frame.getReference(HEAD));
          frame.setReference(HEAD, head);
        }
        long node = reverse(raw, frame.getReference(HEAD), next);
        for (; node != RawAccess.NULL; node = raw.getReference(node, next)) {
          checksum = Mutator.fold(checksum, raw.getInt(node, value));
        }
      }
      return checksum;
    }
  }

  private static long reverse(RawAccess raw, long head, JvmField next) {
    long reversed = RawAccess.NULL;
    long node = head;
    while (node != RawAccess.NULL) {
      long rest = raw.getReference(node, next);
      raw.setReference(node, next, reversed);
      reversed = node;
      node = rest;
    }
    return reversed;
  }
}
