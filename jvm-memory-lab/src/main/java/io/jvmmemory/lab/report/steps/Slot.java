package io.jvmmemory.lab.report.steps;

import com.fasterxml.jackson.annotation.JsonFormat;

/**
 * A variable, operand, field or element.
 *
 * @param value its text, or the {@link Integer} number of the object that it refers to
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record Slot(String name, Object value) {}
