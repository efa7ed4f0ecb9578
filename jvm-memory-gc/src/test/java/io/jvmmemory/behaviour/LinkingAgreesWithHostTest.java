package io.jvmmemory.behaviour;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.reflect.Modifier.ABSTRACT;
import static java.lang.reflect.Modifier.FINAL;
import static java.lang.reflect.Modifier.INTERFACE;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PROTECTED;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.RuntimeConstantPool;
import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.attribute.ConstantValueAttribute;
import io.smallrye.classfile.attribute.NestHostAttribute;
import io.smallrye.classfile.attribute.NestMembersAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random hierarchies load, resolve and select in the model as they do in the JVM that runs this.
 */
class LinkingAgreesWithHostTest {
  private static final MethodTypeDesc GETTER = MethodTypeDesc.of(CD_String);
  private static final int INTERFACES = 4;
  private static final int CLASSES = 5;
  private static final int CALLERS = 16;

  private enum Instruction {
    GETSTATIC,
    INVOKESTATIC,
    INVOKEVIRTUAL,
    INVOKEINTERFACE,
    INVOKESPECIAL
  }

  private final Map<String, Integer> tally = new TreeMap<>();
  private final List<String> differences = new ArrayList<>();

  @Test
  void someHierarchies() throws Exception {
    compare(250);
  }

  @Test
  @Tag("acceptance")
  void manyHierarchies() throws Exception {
    compare(10_000);
    System.out.println("Outcomes of linking: " + tally);
  }

  private void compare(int hierarchies) throws Exception {
    for (int seed = 0; seed < hierarchies; seed++) {
      try (Jvm jvm = Jvm.create("-Xmx2m")) {
        new Hierarchy(seed, jvm.methodArea()).compare();
      }
    }
    assertThat(differences).isEmpty();
    assertThat(tally)
        .containsKeys(
            "member",
            "AbstractMethodError",
            "IllegalAccessError",
            "IncompatibleClassChangeError",
            "NoSuchFieldError",
            "NoSuchMethodError");
  }

  /**
   * Types that may each have a method {@code m} and a field {@code f} that give the type's name.
   */
  private final class Hierarchy {
    private final int seed;
    private final SplittableRandom random;
    private final boolean interfacesHaveMethods;
    private final TestClasses classes = new TestClasses();
    private final ClassLoader host = classes.newHostLoader();
    private final JvmClassLoader model;
    private final List<JvmClass> types = new ArrayList<>();

    Hierarchy(int seed, MethodArea area) {
      this.seed = seed;
      random = new SplittableRandom(seed);
      interfacesHaveMethods = random.nextBoolean();
      model = area.newLoader("random", area.bootLoader(), classes);
    }

    void compare() throws Exception {
      for (int i = 0; i < INTERFACES + CLASSES; i++) {
        String name = pick(List.of("a.T", "b.T")) + i;
        if (addType(name, i < INTERFACES, builder -> addMembers(builder, name))) {
          types.add(model.load(name));
        }
      }
      for (int i = 0; i < CALLERS; i++) {
        call(
            pick(List.of("a.Caller", "b.Caller")) + i,
            pick(List.of(Instruction.values())),
            pick(types));
      }
    }

    private boolean addType(String name, boolean isInterface, Consumer<ClassBuilder> body) {
      List<JvmClass> supers =
          types.stream().filter(type -> !isInterface && !type.isInterface()).toList();
      String superclass =
          supers.isEmpty()
              ? "java.lang.Object"
              : (random.nextBoolean() ? supers.get(supers.size() - 1) : pick(supers)).name();
      int flags = (random.nextInt(12) == 0 ? 0 : PUBLIC) | (isInterface ? INTERFACE | ABSTRACT : 0);
      classes.add(
          name,
          flags,
          superclass,
          builder -> {
            builder.withInterfaceSymbols(
                types.stream()
                    .filter(type -> type.isInterface() && random.nextInt(4) == 0)
                    .map(type -> ClassDesc.of(type.name()))
                    .toList());
            if (!isInterface) {
              builder.withMethodBody(
                  "<init>",
                  TestClasses.VOID,
                  PUBLIC,
                  code ->
                      code.aload(0)
                          .invokespecial(ClassDesc.of(superclass), "<init>", TestClasses.VOID)
                          .return_());
            }
            body.accept(builder);
          });
      String real = TestClasses.outcome(() -> host.loadClass(name).getName());
      String modelled = TestClasses.outcome(() -> model.load(name));
      record("loading " + name, real, modelled);
      return real.equals(name) && modelled.equals(name);
    }

    private void addMembers(ClassBuilder builder, String name) {
      boolean isInterface = name.charAt(name.length() - 1) - '0' < INTERFACES;
      List<Integer> visibilities = List.of(PUBLIC, PUBLIC, PROTECTED, 0, 0, PRIVATE);
      int flags =
          isInterface
              ? pick(
                  List.of(
                      PUBLIC,
                      PUBLIC,
                      PUBLIC,
                      PUBLIC | ABSTRACT,
                      PUBLIC | ABSTRACT,
                      PUBLIC | STATIC,
                      PRIVATE))
              : pick(visibilities) | pick(List.of(0, 0, 0, 0, 0, 0, ABSTRACT, STATIC, FINAL));
      // Where a class's m is not public but an interface has one too, HotSpot 17 may select
      // against the specification, or crash as it builds the tables.
      if (!isInterface && interfacesHaveMethods) {
        flags = PUBLIC | (flags & (ABSTRACT | FINAL));
      }
      if (isInterface ? interfacesHaveMethods && random.nextInt(4) > 0 : random.nextBoolean()) {
        if (Modifier.isAbstract(flags)) {
          builder.withMethod("m", GETTER, flags & ~PRIVATE, method -> {});
        } else {
          builder.withMethodBody("m", GETTER, flags, code -> code.ldc(name).areturn());
        }
      }
      if (random.nextInt(3) == 0) {
        builder.withField(
            "f",
            CD_String,
            field ->
                field
                    .withFlags((isInterface ? PUBLIC : pick(visibilities)) | STATIC | FINAL)
                    .with(ConstantValueAttribute.of(name)));
      }
      // Callers claim nests at random, and a host agrees only to those of even number.
      builder.with(
          NestMembersAttribute.ofSymbols(
              IntStream.range(0, CALLERS)
                  .mapToObj(i -> ClassDesc.of((i % 2 == 0 ? "a" : "b") + ".Caller" + (i & ~1)))
                  .toList()));
    }

    private void call(String name, Instruction instruction, JvmClass named) throws Exception {
      boolean ofInterface = named.isInterface() == (random.nextInt(20) > 0);
      ClassDesc owner = ClassDesc.of(named.name());
      Consumer<CodeBuilder> use =
          switch (instruction) {
            case GETSTATIC -> code -> code.getstatic(owner, "f", CD_String);
            case INVOKESTATIC -> code -> code.invokestatic(owner, "m", GETTER, ofInterface);
            case INVOKEVIRTUAL ->
                code -> code.aload(0).checkcast(owner).invokevirtual(owner, "m", GETTER);
            case INVOKEINTERFACE ->
                code -> code.aload(0).checkcast(owner).invokeinterface(owner, "m", GETTER);
            case INVOKESPECIAL ->
                code ->
                    code.aload(0)
                        .checkcast(ClassDesc.of(name))
                        .invokespecial(owner, "m", GETTER, ofInterface);
          };
      if (!addType(
          name,
          false,
          builder ->
              builder
                  .with(NestHostAttribute.of(owner))
                  .withMethodBody(
                      "run",
                      MethodTypeDesc.of(CD_String, CD_Object),
                      PUBLIC | STATIC,
                      code -> {
                        use.accept(code);
                        code.areturn();
                      }))) {
        return;
      }
      JvmClass caller = model.load(name);
      List<JvmClass> receivers =
          types.stream().filter(type -> !type.isInterface() && type.isSubtypeOf(named)).toList();
      if (instruction == Instruction.INVOKEVIRTUAL || instruction == Instruction.INVOKEINTERFACE) {
        receivers.forEach(receiver -> run(instruction, caller, receiver));
      } else {
        run(instruction, caller, caller);
      }
    }

    private void run(Instruction instruction, JvmClass caller, JvmClass receiver) {
      String real =
          TestClasses.outcome(
              () -> {
                var constructor = host.loadClass(receiver.name()).getConstructor();
                var run = host.loadClass(caller.name()).getMethod("run", Object.class);
                constructor.setAccessible(true);
                run.setAccessible(true);
                return run.invoke(null, constructor.newInstance());
              });
      // The model has no verifier, so such a call has no outcome to compare.
      if (!real.equals("VerifyError")) {
        String modelled = TestClasses.outcome(() -> ownerOfTarget(instruction, caller, receiver));
        // For conflicting defaults, HotSpot's invokeinterface throws a subclass of the specified
        // error.
        boolean isConflict =
            instruction == Instruction.INVOKEINTERFACE
                && real.equals("AbstractMethodError")
                && modelled.equals("IncompatibleClassChangeError");
        record(
            instruction + " by " + caller + " on " + receiver,
            isConflict ? modelled : real,
            modelled);
      }
    }

    private JvmClass ownerOfTarget(Instruction instruction, JvmClass caller, JvmClass receiver) {
      RuntimeConstantPool pool = caller.constantPool();
      if (instruction == Instruction.GETSTATIC) {
        return pool.resolveField(
                TestClasses.indexOf(caller, Constant.FieldRef.class, field -> true))
            .owner();
      }
      int index =
          TestClasses.indexOf(
              caller, Constant.MethodRef.class, method -> method.name().equals("m"));
      JvmMethod resolved = pool.resolveMethod(index);
      if (instruction == Instruction.INVOKESTATIC && !resolved.isStatic()) {
        throw new IncompatibleClassChangeError("An engine makes this check");
      }
      return switch (instruction) {
        case INVOKEVIRTUAL -> receiver.selectVirtual(resolved).owner();
        case INVOKEINTERFACE -> receiver.selectInterface(resolved).owner();
        case INVOKESPECIAL -> pool.selectSpecial(index).owner();
        default -> resolved.owner();
      };
    }

    private void record(String what, String real, String modelled) {
      tally.merge(
          real.endsWith("Error") ? real : what.startsWith("loading") ? "class" : "member",
          1,
          Integer::sum);
      if (!real.equals(modelled)) {
        differences.add(
            "seed "
                + seed
                + ", "
                + what
                + ": "
                + real
                + " but modelled "
                + modelled
                + " in "
                + types.stream().map(Hierarchy::describe).toList());
      }
    }

    private static String describe(JvmClass type) {
      String method =
          type.declaredMethods().stream()
              .filter(each -> each.name().equals("m"))
              .map(each -> Modifier.toString(each.modifiers()) + " m")
              .findAny()
              .orElse("");
      return type
          + " extends "
          + type.superclass().orElseThrow()
          + type.interfaces()
          + " {"
          + method
          + "}";
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
