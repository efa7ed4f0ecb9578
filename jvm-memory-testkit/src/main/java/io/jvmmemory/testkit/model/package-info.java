/**
 * What a program's heap should hold, as plain Java objects that know nothing of addresses. A {@link
 * ReferenceModel} holds the roots, among them {@link ModelFrame}s of {@link ModelMethod}s, {@link
 * ModelGlobal}s and {@link ModelLoader}s, which lead to {@link ModelObject}s of some {@link
 * ModelType} and {@link Role}. {@link Lifecycles} follows references and finalizable objects. A
 * {@code Judgement} holds the {@link Observation} of each collection to its {@link Duties} and the
 * {@link ReferenceRule}s, by {@code Reachability}.
 */
@NullMarked
package io.jvmmemory.testkit.model;

import org.jspecify.annotations.NullMarked;
