package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.Descriptors;
import io.jvmmemory.internal.MemoryOwner;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An array class (JVMS 5.3.3). */
public final class ArrayClass extends RuntimeClass {
  private final ValueType element;
  private final int elementShift;
  private final @Nullable RuntimeClass component;

  private ArrayClass(
      RuntimeLoader loader,
      String name,
      int access,
      ValueType element,
      @Nullable RuntimeClass component) {
    super(
        loader,
        name,
        access | Modifier.FINAL | Modifier.ABSTRACT,
        loader.table().arraySupertypes());
    this.element = element;
    this.elementShift = Integer.numberOfTrailingZeros(element.bytes());
    this.component = component;
    setState(ClassState.INITIALIZED);
  }

  static ArrayClass of(RuntimeLoader boot, ValueType primitive) {
    return new ArrayClass(boot, "[" + primitive.descriptor(), Modifier.PUBLIC, primitive, null);
  }

  static ArrayClass of(RuntimeClass component) {
    String name = "[" + (component.isArray() ? component.name() : "L" + component.name() + ";");
    if (name.lastIndexOf('[') >= Descriptors.MAX_DIMENSIONS) {
      throw new LinkageException(
          NoClassDefFoundError.class,
          "An array class has at most " + Descriptors.MAX_DIMENSIONS + " dimensions");
    }
    return new ArrayClass(
        component.loader(),
        name,
        component.modifiers() & Modifier.PUBLIC,
        ValueType.REFERENCE,
        component);
  }

  @Override
  void register(int newId, MemoryOwner memory) {
    super.register(newId, memory);
    memory.defineArray(newId, element, isSpecial());
  }

  public ValueType element() {
    return element;
  }

  /** Returns log2 of the size of an element in bytes. */
  public int elementShift() {
    return elementShift;
  }

  /** Returns the class of the elements, or null if they are primitive. */
  public @Nullable RuntimeClass component() {
    return component;
  }

  @Override
  public boolean isSubtypeOf(RuntimeClass other) {
    if (component != null && other instanceof ArrayClass array && array.component != null) {
      return component.isSubtypeOf(array.component);
    }
    return super.isSubtypeOf(other);
  }

  @Override
  RuntimeClass elementClass() {
    return component == null ? this : component.elementClass();
  }

  @Override
  @Nullable RuntimeClass supertypeNamed(String wanted) {
    if (component == null || !wanted.startsWith("[") || wanted.length() == 2) {
      return super.supertypeNamed(wanted);
    }
    RuntimeClass found = component.supertypeNamed(Descriptors.className(wanted.substring(1)));
    return found == null ? null : found.arrayClass();
  }

  @Override
  @Nullable RuntimeField declaredField(String fieldName, @Nullable String descriptor) {
    return null;
  }

  @Override
  @Nullable RuntimeMethod declaredMethod(String methodName, String descriptor) {
    return null;
  }

  @Override
  public List<JvmField> declaredFields() {
    return List.of();
  }

  @Override
  public List<JvmMethod> declaredMethods() {
    return List.of();
  }

  @Override
  public int instanceBytes() {
    return Memory.ELEMENTS_WORD * Memory.WORD_BYTES;
  }

  @Override
  public boolean isHidden() {
    return false;
  }

  @Override
  public boolean isArray() {
    return true;
  }

  @Override
  public Optional<ValueType> elementType() {
    return Optional.of(element);
  }

  @Override
  public Optional<JvmClass> componentClass() {
    return Optional.ofNullable(component);
  }

  @Override
  public Optional<ClassFile> classFile() {
    return Optional.empty();
  }

  @Override
  public RuntimeClass nestHost() {
    return this;
  }
}
