package io.jvmmemory.testkit.model;

import java.util.function.Predicate;

/**
 * A static method that takes a reference and returns one.
 *
 * @param loader the loader of its class, which its frames keep
 * @param maxLocals the local variable slots of a frame
 * @param maxStack the operand slots of a frame
 * @param isNative whether it is native, and so has a scope of its own and stops a throw
 * @param catches the exceptions for which it has a handler
 */
public record ModelMethod(
    ModelLoader loader,
    int maxLocals,
    int maxStack,
    boolean isNative,
    Predicate<ModelObject> catches) {}
