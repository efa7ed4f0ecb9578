/**
 * What a JVM keeps beside its objects: the string table, class metadata in Metaspace or a permanent
 * generation, and compiled code.
 */
@NullMarked
package io.jvmmemory.metadata;

import org.jspecify.annotations.NullMarked;
