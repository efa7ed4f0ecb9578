package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.impl.classes.BootClasses;
import io.jvmmemory.impl.classes.Role;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.tracing.ReferenceObjects;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import org.jspecify.annotations.Nullable;

/** Reference objects and finalization, for the handles of one scope. */
final class ScopedReferences implements References {
  private final Scope scope;
  private final ThreadAccess access;
  private final HeapCore core;
  private final ReferenceObjects objects;

  ScopedReferences(Scope scope) {
    this.scope = scope;
    access = scope.access;
    core = access.threads.core;
    objects = core.liveness().references();
  }

  @Override
  public Handle newQueue() {
    return scope.allocate(bootClass(BootClasses.REFERENCE_QUEUE));
  }

  @Override
  public Handle newReference(ReferenceKind kind, Handle referent, @Nullable Handle queue) {
    String className =
        switch (kind) {
          case SOFT -> BootClasses.SOFT_REFERENCE;
          case WEAK -> BootClasses.WEAK_REFERENCE;
          case PHANTOM -> BootClasses.PHANTOM_REFERENCE;
        };
    return create(className, referent, null, queue);
  }

  @Override
  public Handle newEphemeron(Handle key, @Nullable Handle value, @Nullable Handle queue) {
    return create(BootClasses.EPHEMERON, key, value, queue);
  }

  private Handle create(
      String className, Handle referent, @Nullable Handle value, @Nullable Handle queue) {
    return scope.adding(
        () -> {
          // Check every argument before anything is allocated.
          access.address(scope.scopes.referenceOf(referent));
          scope.scopes.referenceOf(value);
          if (queue != null) {
            instanceOf(BootClasses.REFERENCE_QUEUE, queue);
          }
          JvmField referentField = referentField();
          long reference = access.allocate(bootClass(className));
          int object = access.address(reference);
          access.setReference(reference, referentField, scope.scopes.referenceOf(referent));
          store(object, objects.queueSlot(object), queue);
          if (value != null) {
            store(object, objects.valueSlot(object), value);
          }
          return reference;
        });
  }

  @Override
  public @Nullable Handle get(Handle reference) {
    return scope.addingIfAny(
        () -> {
          int object = instanceOf(BootClasses.REFERENCE, reference);
          return core.classes().classOf(object).role() == Role.PHANTOM_REFERENCE
              ? RawAccess.NULL
              : access.getReference(access.reference(object), referentField());
        });
  }

  @Override
  public @Nullable Handle valueOf(Handle ephemeron) {
    return scope.addingIfAny(
        () -> {
          long reference = access.reference(instanceOf(BootClasses.EPHEMERON, ephemeron));
          return access.getReference(reference, bootClass(BootClasses.EPHEMERON).field("value"));
        });
  }

  @Override
  public void setValue(Handle ephemeron, @Nullable Handle value) {
    scope.entered(
        () -> {
          int object = instanceOf(BootClasses.EPHEMERON, ephemeron);
          // A bad handle is refused even if the ephemeron is cleared.
          scope.scopes.referenceOf(value);
          if (objects.referent(object) != 0) {
            store(object, objects.valueSlot(object), value);
          }
          return object;
        });
  }

  @Override
  public boolean isCleared(Handle reference) {
    return scope.entered(() -> objects.referent(instanceOf(BootClasses.REFERENCE, reference)) == 0);
  }

  @Override
  public void clear(Handle reference) {
    scope.entered(
        () -> {
          int object = instanceOf(BootClasses.REFERENCE, reference);
          store(object, objects.referentSlot(object), null);
          if (core.classes().classOf(object).role() == Role.EPHEMERON) {
            store(object, objects.valueSlot(object), null);
          }
          return object;
        });
  }

  @Override
  public @Nullable Handle poll(Handle queue) {
    return scope.addingIfAny(
        () ->
            access.nullableReference(
                objects.poll(
                    instanceOf(BootClasses.REFERENCE_QUEUE, queue), core.barriers()::store)));
  }

  @Override
  public @Nullable Handle pollCleared() {
    return scope.addingIfAny(() -> access.nullableReference(objects.pollPending()));
  }

  @Override
  public @Nullable Handle pollFinalizable() {
    return scope.addingIfAny(() -> access.nullableReference(core.liveness().finalizers().poll()));
  }

  private void store(int holder, int slot, @Nullable Handle value) {
    core.barriers().store(holder, slot, access.nullableAddress(scope.scopes.referenceOf(value)));
  }

  /**
   * Returns the object of {@code handle}, if it is an instance of this boot class. This is no
   * safepoint.
   */
  private int instanceOf(String className, Handle handle) {
    int object = access.address(scope.scopes.referenceOf(handle));
    RuntimeClass type = core.classes().classOf(object);
    RuntimeClass expected = core.methodArea().bootLoader().known(className);
    if (expected == null || !type.isSubtypeOf(expected)) {
      throw new TypeMismatchException("An instance of " + type + " is not a " + className);
    }
    return object;
  }

  private JvmField referentField() {
    return bootClass(BootClasses.REFERENCE).field("referent", "Ljava/lang/Object;");
  }

  private JvmClass bootClass(String name) {
    return core.methodArea().load(name);
  }
}
