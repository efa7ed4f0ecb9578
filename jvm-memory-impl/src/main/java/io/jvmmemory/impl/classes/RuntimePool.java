package io.jvmmemory.impl.classes;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.Descriptors;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run-time constant pool. Threads may race to resolve an entry, and the first outcome stands. */
public final class RuntimePool implements RuntimeConstantPool {
  private static final List<Constant> EMPTY = List.of(new Constant.Unusable());

  private final RuntimeClass owner;
  private final List<Constant> symbols;

  /** For each entry its class, field or method, or the {@link LinkageException} it failed with. */
  private final AtomicReferenceArray<@Nullable Object> outcomes;

  /** By the index of an entry. */
  private final Map<Integer, RuntimeSlot> slots = new ConcurrentHashMap<>();

  /** By method and PC. */
  private final Map<Map.Entry<JvmMethod, Integer>, RuntimeSlot> callSites =
      new ConcurrentHashMap<>();

  RuntimePool(RuntimeClass owner) {
    this.owner = owner;
    symbols = owner.classFile().map(ClassFile::constantPool).orElse(EMPTY);
    outcomes = new AtomicReferenceArray<>(symbols.size());
  }

  @Override
  public RuntimeClass owner() {
    return owner;
  }

  @Override
  public int size() {
    return symbols.size();
  }

  @Override
  public Constant symbol(int index) {
    if (index < 0 || index >= symbols.size()) {
      throw wrongEntry(index, "in range");
    }
    return symbols.get(index);
  }

  @Override
  public boolean isResolved(int index) {
    Object outcome = outcome(index);
    RuntimeSlot slot = slots.get(index);
    return outcome != null
        ? !(outcome instanceof LinkageException)
        : slot != null && slot.isBound();
  }

  @Override
  public RuntimeClass resolveClass(int index) {
    return outcome(index) instanceof RuntimeClass type
        ? type
        : (RuntimeClass)
            resolve(index, Constant.ClassRef.class, symbol -> findClass(symbol.name()));
  }

  @Override
  public RuntimeField resolveField(int index) {
    return outcome(index) instanceof RuntimeField field
        ? field
        : (RuntimeField) resolve(index, Constant.FieldRef.class, this::findField);
  }

  @Override
  public RuntimeMethod resolveMethod(int index) {
    return outcome(index) instanceof RuntimeMethod method
        ? method
        : (RuntimeMethod) resolve(index, Constant.MethodRef.class, this::findMethod);
  }

  @Override
  public RuntimeMethod selectSpecial(int index) {
    RuntimeMethod resolved = resolveMethod(index);
    RuntimeClass named = resolveClass(((Constant.MethodRef) symbol(index)).classIndex());
    return MethodSelection.special(owner, named, resolved);
  }

  @Override
  public RuntimeSlot slot(int index) {
    Constant symbol = symbol(index);
    if (symbol instanceof Constant.StringLiteral
        || symbol instanceof Constant.ClassRef
        || symbol instanceof Constant.MethodType
        || symbol instanceof Constant.MethodHandle
        || symbol instanceof Constant.Dynamic) {
      return slots.computeIfAbsent(index, unused -> new RuntimeSlot(this, index));
    }
    throw wrongEntry(index, "one that resolves to an object");
  }

  @Override
  public RuntimeSlot callSite(JvmMethod method, int pc) {
    RuntimeMethod own = RuntimeMethod.of(method);
    checkArgument(own.owner() == owner, "%s is not a method of %s", method, owner);
    int index = own.code().callSiteIndex(pc);
    if (!(symbol(index) instanceof Constant.InvokeDynamic)) {
      throw new LinkageException(
          VerifyError.class, method + " has no valid invokedynamic at PC " + pc);
    }
    return callSites.computeIfAbsent(Map.entry(method, pc), unused -> new RuntimeSlot(this, index));
  }

  private @Nullable Object outcome(int index) {
    return index >= 0 && index < outcomes.length() ? outcomes.get(index) : null;
  }

  private <C extends Constant> Object resolve(int index, Class<C> kind, Function<C, Object> find) {
    Constant symbol = symbol(index);
    if (!kind.isInstance(symbol)) {
      throw wrongEntry(index, "a " + kind.getSimpleName());
    }
    if (outcomes.get(index) == null) {
      try {
        outcomes.compareAndSet(
            index, null, owner.loader().holding(() -> find.apply(kind.cast(symbol))));
      } catch (LinkageException failure) {
        outcomes.compareAndSet(index, null, failure);
      }
    }
    Object outcome = requireNonNull(outcomes.get(index));
    if (outcome instanceof LinkageException failure) {
      throw again(failure);
    }
    return outcome;
  }

  /** Returns a remembered failure with the stack trace of this attempt. */
  static LinkageException again(LinkageException failure) {
    LinkageException repeated = new LinkageException(failure.kind(), failure.detail());
    repeated.initCause(failure.getCause());
    return repeated;
  }

  private RuntimeClass findClass(String name) {
    // No loader knows the name of a hidden class, but the class itself does.
    RuntimeClass type = name.equals(owner.name()) ? owner : owner.loader().load(name);
    if (!AccessControl.canAccess(owner, type)) {
      throw inaccessible("class " + type);
    }
    return type;
  }

  private RuntimeField findField(Constant.FieldRef symbol) {
    RuntimeClass named = resolveClass(symbol.classIndex());
    RuntimeField field = MemberLookup.field(named, symbol.name(), symbol.descriptor());
    if (!AccessControl.canAccess(owner, named, field.owner(), field.modifiers())) {
      throw inaccessible("field " + field);
    }
    AccessControl.checkLoaderConstraints(
        owner.loader(), field.owner().loader(), field.descriptor(), field);
    return field;
  }

  private RuntimeMethod findMethod(Constant.MethodRef symbol) {
    RuntimeClass named = resolveClass(symbol.classIndex());
    if (named.isInterface() != symbol.isInterface()) {
      throw new LinkageException(
          IncompatibleClassChangeError.class,
          owner
              + " expects "
              + named
              + " to be "
              + (symbol.isInterface() ? "an interface" : "a class"));
    }
    RuntimeMethod method = MemberLookup.method(named, symbol.name(), symbol.descriptor());
    boolean isArrayClone = named.isArray() && method.name().equals("clone");
    if (!isArrayClone
        && !AccessControl.canAccess(owner, named, method.owner(), method.modifiers())) {
      throw inaccessible("method " + method);
    }
    if (method.isSignaturePolymorphic()) {
      for (String name : Descriptors.classNamesIn(symbol.descriptor())) {
        var unused = findClass(name);
      }
    }
    AccessControl.checkLoaderConstraints(
        owner.loader(), method.owner().loader(), method.descriptor(), method);
    return method;
  }

  private LinkageException inaccessible(String what) {
    return new LinkageException(
        IllegalAccessError.class, "Class " + owner + " cannot access " + what);
  }

  private LinkageException wrongEntry(int index, String expected) {
    return new LinkageException(
        VerifyError.class, "Constant " + index + " of " + owner + " is not " + expected);
  }

  @Override
  public String toString() {
    return "run-time constant pool of " + owner;
  }
}
