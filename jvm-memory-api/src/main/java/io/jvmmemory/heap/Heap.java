package io.jvmmemory.heap;

import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The heap of one runtime. Objects are allocated, read and written through a thread's {@link
 * io.jvmmemory.thread.HandleScope} or {@link io.jvmmemory.thread.RawAccess}.
 *
 * <p>Looking at the heap changes nothing in it. In a shared runtime it stops the other threads, and
 * so is a safepoint.
 */
public interface Heap {
  /** Collects the whole heap, and returns what happened. */
  CollectionEvent collect();

  /**
   * Does what {@code System.gc()} does: calls {@link #collect}, unless {@link
   * io.jvmmemory.options.JvmOptions#DISABLE_EXPLICIT_GC} is on.
   */
  Optional<CollectionEvent> systemGc();

  /**
   * Collects as little as the collector can, as if the youngest space were full, and returns the
   * last collection that this led to.
   */
  CollectionEvent collectYoung();

  /**
   * Runs one bounded step of an incremental collection, starting one if none is in progress. The
   * step that ends it has the outcome {@link CollectionOutcome#COMPLETED}.
   *
   * @throws UnsupportedOperationException if the collector is not incremental
   */
  CollectionEvent collectStep();

  /** Returns the usage of each space, youngest first. */
  List<SpaceUsage> usage();

  /** Returns the usage of all spaces together. */
  HeapUsage totalUsage();

  /** Returns totals since the runtime started. */
  HeapStatistics statistics();

  /**
   * Visits the objects of one space in address order, those that are dead but not yet collected
   * included. The visitor may not allocate or collect.
   *
   * @throws IllegalArgumentException if there is no such space
   */
  void forEachObject(String space, Consumer<? super HeapObject> visitor);

  /** Returns a view of the object of {@code handle}. */
  HeapObject inspect(Handle handle);

  /** Returns a view of the object of a raw reference of {@code thread}, such as one in a frame. */
  HeapObject inspect(JvmThread thread, long reference);

  /** Returns whether {@code object} is a string in the table of interned strings. */
  boolean isInterned(HeapObject object);

  /** Returns the roots that keep objects alive. */
  List<Root> roots();

  /** Returns a shortest chain of references from a root to {@code object}, unless it is garbage. */
  Optional<RootPath> pathFromRoot(HeapObject object);

  /**
   * Writes an HPROF file with the classes, threads and roots, and every object that they lead to,
   * strongly or not. It does not collect. An object's id is its address.
   *
   * @throws IOException if it cannot be written. An existing file is replaced only by a whole dump.
   */
  void dump(Path file) throws IOException;

  /** Starts telling {@code listener} about collections. */
  void addListener(CollectionListener listener);

  /** Stops telling {@code listener} about collections. */
  void removeListener(CollectionListener listener);

  /**
   * Starts telling {@code listener} about the objects that are allocated from now on. While there
   * is such a listener, allocation is slower and each of those objects costs host memory.
   */
  void addObjectListener(ObjectListener listener);

  /**
   * Stops telling {@code listener} about objects. On a closed or broken runtime it does nothing.
   */
  void removeObjectListener(ObjectListener listener);
}
