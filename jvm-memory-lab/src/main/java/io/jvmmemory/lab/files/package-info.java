/** Writing files safely, and saying why a file could not be used. */
@NullMarked
package io.jvmmemory.lab.files;

import org.jspecify.annotations.NullMarked;
