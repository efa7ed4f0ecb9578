/** Records a program step by step, for the report's view of its frames and objects. */
@NullMarked
package io.jvmmemory.lab.report.steps;

import org.jspecify.annotations.NullMarked;
