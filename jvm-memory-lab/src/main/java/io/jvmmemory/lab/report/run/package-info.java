/** The report's view of one run: its occupancy over time, and its collections. */
@NullMarked
package io.jvmmemory.lab.report.run;

import org.jspecify.annotations.NullMarked;
