package io.jvmmemory.testkit.operations;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** The runtime's two ways to an object. */
public enum Access {
  // Handles that are read belong to the holder's thread, and primitives travel as the model's bits.

  /** Through handles and their scopes. */
  HANDLE {
    @Override
    Handle allocate(MutatorThread thread, JvmClass type, int length) {
      return type.isArray()
          ? thread.scope().allocateArray(type, length)
          : thread.scope().allocate(type);
    }

    @Override
    Handle allocateCopy(Variable original) {
      return original.thread().scope().allocateCopy(original.handle());
    }

    @Override
    int identityHash(Variable object) {
      return object.handle().identityHash();
    }

    @Override
    void copyElements(Variable source, int from, Variable destination, int to, int count) {
      source.handle().copyElements(from, destination.handle(), to, count);
    }

    @Override
    @Nullable Handle load(Variable holder, int slot) {
      return holder.isArray() ? holder.handle().get(slot) : holder.handle().get(holder.field(slot));
    }

    @Override
    void store(Variable holder, int slot, @Nullable Handle value) {
      if (holder.isArray()) {
        holder.handle().set(slot, value);
      } else {
        holder.handle().set(holder.field(slot), value);
      }
    }

    @Override
    long elementBits(Variable array, int index, ValueType type) {
      Handle handle = array.handle();
      return switch (type) {
        case LONG -> handle.getLong(index);
        case FLOAT -> floatToRawIntBits(handle.getFloat(index));
        case DOUBLE -> doubleToRawLongBits(handle.getDouble(index));
        default -> handle.getInt(index);
      };
    }

    @Override
    long fieldBits(Variable object, JvmField field) {
      Handle handle = object.handle();
      return switch (field.type()) {
        case LONG -> handle.getLong(field);
        case FLOAT -> floatToRawIntBits(handle.getFloat(field));
        case DOUBLE -> doubleToRawLongBits(handle.getDouble(field));
        default -> handle.getInt(field);
      };
    }

    @Override
    void setElementBits(Variable array, int index, ValueType type, long bits) {
      Handle handle = array.handle();
      switch (type) {
        case LONG -> handle.setLong(index, bits);
        case FLOAT -> handle.setFloat(index, intBitsToFloat((int) bits));
        case DOUBLE -> handle.setDouble(index, longBitsToDouble(bits));
        default -> handle.setInt(index, (int) bits);
      }
    }

    @Override
    void setFieldBits(Variable object, JvmField field, long bits) {
      Handle handle = object.handle();
      switch (field.type()) {
        case LONG -> handle.setLong(field, bits);
        case FLOAT -> handle.setFloat(field, intBitsToFloat((int) bits));
        case DOUBLE -> handle.setDouble(field, longBitsToDouble(bits));
        default -> handle.setInt(field, (int) bits);
      }
    }
  },

  /** Through {@link RawAccess}. */
  RAW {
    @Override
    Handle allocate(MutatorThread thread, JvmClass type, int length) {
      RawAccess raw = thread.real().raw();
      return thread
          .scope()
          .wrap(type.isArray() ? raw.allocateArray(type, length) : raw.allocate(type));
    }

    @Override
    Handle allocateCopy(Variable original) {
      return original.thread().scope().wrap(raw(original).allocateCopy(original.handle().raw()));
    }

    @Override
    int identityHash(Variable object) {
      return raw(object).identityHash(object.handle().raw());
    }

    @Override
    void copyElements(Variable source, int from, Variable destination, int to, int count) {
      raw(source).copyElements(source.handle().raw(), from, destination.handle().raw(), to, count);
    }

    @Override
    @Nullable Handle load(Variable holder, int slot) {
      long object = holder.handle().raw();
      return holder
          .thread()
          .wrap(
              holder.isArray()
                  ? raw(holder).getReference(object, slot)
                  : raw(holder).getReference(object, holder.field(slot)));
    }

    @Override
    void store(Variable holder, int slot, @Nullable Handle value) {
      long reference = value == null ? RawAccess.NULL : value.raw();
      if (holder.isArray()) {
        raw(holder).setReference(holder.handle().raw(), slot, reference);
      } else {
        raw(holder).setReference(holder.handle().raw(), holder.field(slot), reference);
      }
    }

    @Override
    long elementBits(Variable array, int index, ValueType type) {
      long reference = array.handle().raw();
      return switch (type) {
        case LONG -> raw(array).getLong(reference, index);
        case FLOAT -> floatToRawIntBits(raw(array).getFloat(reference, index));
        case DOUBLE -> doubleToRawLongBits(raw(array).getDouble(reference, index));
        default -> raw(array).getInt(reference, index);
      };
    }

    @Override
    long fieldBits(Variable object, JvmField field) {
      long reference = object.handle().raw();
      return switch (field.type()) {
        case LONG -> raw(object).getLong(reference, field);
        case FLOAT -> floatToRawIntBits(raw(object).getFloat(reference, field));
        case DOUBLE -> doubleToRawLongBits(raw(object).getDouble(reference, field));
        default -> raw(object).getInt(reference, field);
      };
    }

    @Override
    void setElementBits(Variable array, int index, ValueType type, long bits) {
      long reference = array.handle().raw();
      switch (type) {
        case LONG -> raw(array).setLong(reference, index, bits);
        case FLOAT -> raw(array).setFloat(reference, index, intBitsToFloat((int) bits));
        case DOUBLE -> raw(array).setDouble(reference, index, longBitsToDouble(bits));
        default -> raw(array).setInt(reference, index, (int) bits);
      }
    }

    @Override
    void setFieldBits(Variable object, JvmField field, long bits) {
      long reference = object.handle().raw();
      switch (field.type()) {
        case LONG -> raw(object).setLong(reference, field, bits);
        case FLOAT -> raw(object).setFloat(reference, field, intBitsToFloat((int) bits));
        case DOUBLE -> raw(object).setDouble(reference, field, longBitsToDouble(bits));
        default -> raw(object).setInt(reference, field, (int) bits);
      }
    }
  };

  /** Allocates an instance, or an array of {@code length} elements. */
  abstract Handle allocate(MutatorThread thread, JvmClass type, int length);

  /** Allocates a shallow copy on the original's thread. */
  abstract Handle allocateCopy(Variable original);

  /** Returns the identity hash. */
  abstract int identityHash(Variable object);

  /** Copies elements between arrays. */
  abstract void copyElements(Variable source, int from, Variable destination, int to, int count);

  /** Reads a reference slot. */
  abstract @Nullable Handle load(Variable holder, int slot);

  /** Writes a reference slot. */
  abstract void store(Variable holder, int slot, @Nullable Handle value);

  /** Reads a primitive slot. */
  long bits(Variable holder, int slot) {
    return holder.isArray()
        ? elementBits(holder, slot, holder.type().model().slotType(slot))
        : fieldBits(holder, holder.field(slot));
  }

  /** Writes a primitive slot. */
  void setBits(Variable holder, int slot, long bits) {
    if (holder.isArray()) {
      setElementBits(holder, slot, holder.type().model().slotType(slot), bits);
    } else {
      setFieldBits(holder, holder.field(slot), bits);
    }
  }

  abstract long elementBits(Variable array, int index, ValueType type);

  abstract long fieldBits(Variable object, JvmField field);

  abstract void setElementBits(Variable array, int index, ValueType type, long bits);

  abstract void setFieldBits(Variable object, JvmField field, long bits);

  private static RawAccess raw(Variable variable) {
    return variable.thread().real().raw();
  }
}
