/**
 * Shows that the test kit catches what goes wrong in real collectors. Each {@code Bug} is a {@code
 * Patch} to a working source file, which a {@code PatchedLoader} loads apart from the real class,
 * and a {@code Trial} hunts.
 */
@NullMarked
package io.jvmmemory.bugs;

import org.jspecify.annotations.NullMarked;
