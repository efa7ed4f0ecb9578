package io.jvmmemory.benchmarks.work;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;

/** The model's twin of {@link Node}. */
public record NodeClass(
    JvmClass type, JvmField id, JvmField payload, JvmField left, JvmField right) {
  /** Defines the class in {@code jvm}. */
  public static NodeClass define(Jvm jvm) {
    JvmClass type =
        jvm.methodArea()
            .define(
                ClassDefinition.named("Node")
                    .field("id", "I")
                    .field("payload", "J")
                    .field("left", "LNode;")
                    .field("right", "LNode;"));
    return new NodeClass(
        type, type.field("id"), type.field("payload"), type.field("left"), type.field("right"));
  }
}
