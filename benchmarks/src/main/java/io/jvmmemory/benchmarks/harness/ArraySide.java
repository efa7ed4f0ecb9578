package io.jvmmemory.benchmarks.harness;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.lang.reflect.Array;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A source full of {@link #VALUE}, and an empty destination that is one element shorter. */
public abstract class ArraySide extends Side {
  public static final int VALUE = 7;

  @Param({"BYTE", "LONG"})
  public ValueType element;

  @Param({"4096", "1048576"})
  public int bytes;

  /** The length of the destination. */
  public int length;

  final boolean ofBytes() {
    return element == ValueType.BYTE;
  }

  /** The arrays in plain Java. */
  public static class Plain extends ArraySide {
    public Object source;
    public Object destination;

    @Setup
    public void start() {
      length = bytes / element.bytes();
      Class<?> component = ofBytes() ? byte.class : long.class;
      source = Array.newInstance(component, length + 1);
      destination = Array.newInstance(component, length);
      for (int i = 0; i <= length; i++) {
        Array.setByte(source, i, (byte) VALUE);
      }
    }

    public long last() {
      return ofBytes() ? ((byte[]) destination)[length - 1] : ((long[]) destination)[length - 1];
    }
  }

  /** The arrays in the model. Nothing collects, so their raw references stay valid. */
  public static class Model extends ArraySide {
    private Jvm jvm;
    public RawAccess raw;
    public long source;
    public long destination;

    @Setup
    public void start() {
      length = bytes / element.bytes();
      jvm = CollectorChoice.GENERATIONAL.create(heapSize());
      JvmClass type = jvm.methodArea().load("[" + element.descriptor());
      JvmThread thread = jvm.newThread("arrays");
      HandleScope scope = thread.openScope();
      Handle first = scope.allocateArray(type, length + 1);
      destination = scope.allocateArray(type, length).raw();
      source = first.raw();
      raw = thread.raw();
      for (int i = 0; i <= length; i++) {
        set(source, i);
      }
    }

    @TearDown
    public void close() {
      jvm.close();
    }

    public void set(long array, int index) {
      if (ofBytes()) {
        raw.setInt(array, index, VALUE);
      } else {
        raw.setLong(array, index, VALUE);
      }
    }

    public long last() {
      return ofBytes() ? raw.getInt(destination, length - 1) : raw.getLong(destination, length - 1);
    }
  }
}
