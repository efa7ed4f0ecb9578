package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.testkit.model.ModelType;
import java.util.List;

/**
 * A type in the model and in the runtime.
 *
 * @param model the model's type
 * @param real the runtime's class
 * @param fields the runtime's field for each slot; none for an array
 */
record BoundType(ModelType model, JvmClass real, List<JvmField> fields) {}
