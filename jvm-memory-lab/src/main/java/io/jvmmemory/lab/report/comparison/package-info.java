/** The report's view of an experiment's results. */
@NullMarked
package io.jvmmemory.lab.report.comparison;

import org.jspecify.annotations.NullMarked;
