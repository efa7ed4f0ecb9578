/**
 * From flags and builder calls to a {@link io.jvmmemory.Configuration}.
 *
 * <ul>
 *   <li>{@code Settings} records what the user gave, and resolves it.
 *   <li>{@code FlagLine} splits a pasted line into words, and {@code FlagParser} reads each as a
 *       {@code Setting}.
 *   <li>{@code CollectorChoice} picks the collector; {@code OptionBinder} gives options their
 *       values.
 *   <li>{@code LogFlags} reads {@code -Xlog}, with its {@code LogSelection}s.
 *   <li>{@code RuntimeOptions} lists the runtime's own options, and {@code HotSpotFlags} the names
 *       that the real JVM knows.
 *   <li>{@code Ergonomics} derives the sizes that were not given, into {@code OptionValues}, and
 *       {@code MetadataRules} checks those of each era.
 * </ul>
 */
@NullMarked
package io.jvmmemory.impl.options;

import org.jspecify.annotations.NullMarked;
