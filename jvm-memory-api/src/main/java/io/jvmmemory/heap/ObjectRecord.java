package io.jvmmemory.heap;

import io.jvmmemory.classes.JvmClass;

/**
 * An object at one moment of its life, for an {@link ObjectListener}.
 *
 * @param id a number that the object keeps, and that grows with each allocation
 * @param type its class
 * @param sizeBytes its size with header and padding
 * @param address its address in bytes, as {@link HeapObject#address} gives it
 */
public record ObjectRecord(long id, JvmClass type, long sizeBytes, long address) {}
