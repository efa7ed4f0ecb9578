package io.jvmmemory.impl.heap;

import io.jvmmemory.classes.JvmMethod;
import java.util.List;

/** Where a frame is, and the objects in its locals and operands. */
public record FrameRoots(JvmMethod method, int pc, List<Integer> objects) {}
