package io.jvmmemory.gc.parts;

/**
 * How an {@link Evacuator} deals with the older generations.
 *
 * @param destination where objects go that are old enough, or do not fit the survivor space. It
 *     lies below the spaces that are evacuated.
 * @param tenuringThreshold the age from which objects are old enough
 * @param cards the slots of older objects that are roots, which the evacuator keeps up to date
 */
public record Promotion(Allocator destination, int tenuringThreshold, CardTable cards) {}
