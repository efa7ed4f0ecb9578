/**
 * What a program's heap should hold, as plain Java objects that know nothing of addresses. A {@link
 * ReferenceModel} holds the roots, among them {@link ModelFrame}s and {@link ModelGlobal}s, which
 * lead to {@link ModelObject}s of some {@link ModelType}.
 */
@NullMarked
package io.jvmmemory.testkit.model;

import org.jspecify.annotations.NullMarked;
