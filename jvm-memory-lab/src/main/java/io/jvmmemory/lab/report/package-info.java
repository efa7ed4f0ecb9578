/** The HTML report: one file that needs nothing else, with a tab for each of its views. */
@NullMarked
package io.jvmmemory.lab.report;

import org.jspecify.annotations.NullMarked;
