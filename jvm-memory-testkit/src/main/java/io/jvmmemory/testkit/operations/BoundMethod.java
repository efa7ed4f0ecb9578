package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.testkit.model.ModelLoader;
import io.jvmmemory.testkit.model.ModelMethod;
import io.jvmmemory.testkit.model.ModelObject;
import java.util.function.Predicate;

/**
 * A method in the model and in the runtime.
 *
 * @param model the model's method
 * @param real the runtime's
 */
record BoundMethod(ModelMethod model, JvmMethod real) {
  static BoundMethod of(JvmMethod real, ModelLoader loader, Predicate<ModelObject> catches) {
    return new BoundMethod(
        new ModelMethod(loader, real.maxLocals(), real.maxStack(), real.isNative(), catches), real);
  }
}
