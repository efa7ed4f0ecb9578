/**
 * What an experiment found. {@link io.jvmmemory.lab.results.Results} holds a {@link
 * io.jvmmemory.lab.results.Cell} for each workload, heap and collector. The components of these
 * records are the names in the stored JSON, so changing one needs a new format version.
 */
@NullMarked
package io.jvmmemory.lab.results;

import org.jspecify.annotations.NullMarked;
