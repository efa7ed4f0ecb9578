package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.testkit.model.ModelLoader;
import io.jvmmemory.testkit.model.ModelObject;

/**
 * A class loader in the model and in the runtime.
 *
 * @param model the model's loader
 * @param real the runtime's
 * @param object what stands for it in the heap, once the program asks
 */
record BoundLoader(ModelLoader model, JvmClassLoader real, ModelObject object) {}
