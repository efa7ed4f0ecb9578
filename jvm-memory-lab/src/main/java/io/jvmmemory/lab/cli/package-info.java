/**
 * The command line. {@link io.jvmmemory.lab.cli.Main} separates the HotSpot flags in {@code
 * Arguments} from the rest, and picks a {@code Subcommand}, each of which is a class here. {@code
 * CollectorCatalog} finds the collectors, {@code HeapSearch} sizes a heap for a trace, and {@code
 * Table} and {@code Units} format text.
 */
@NullMarked
package io.jvmmemory.lab.cli;

import org.jspecify.annotations.NullMarked;
