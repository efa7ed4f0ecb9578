package io.jvmmemory.lab.dump;

import io.jvmmemory.classes.ValueType;
import java.util.List;

/**
 * A class as a dump describes it.
 *
 * @param offset where its record starts
 * @param id the id of its {@code Class} object
 * @param superclassId that of its superclass, or 0
 * @param statics its static fields
 * @param fields the instance fields that it declares, in the order of their values
 */
record DumpClass(long offset, long id, long superclassId, List<Field> statics, List<Field> fields) {
  /**
   * A field.
   *
   * @param position where its value is: in the file for a static, and otherwise among the values of
   *     the fields that its class declares
   */
  record Field(long nameId, ValueType type, long position) {}
}
