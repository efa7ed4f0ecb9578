package io.jvmmemory.behaviour;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the runtime answers from tables, against a walk up the superclasses. */
class DeepHierarchyTest extends RuntimeFixture {
  private static final int CLASSES = 300;

  private final Random random = new Random(1);

  @Test
  void aClassIsASubtypeOfExactlyItsSuperclasses() {
    List<JvmClass> classes = new ArrayList<>(List.of(load("java.lang.Object")));
    for (int i = 0; i < CLASSES; i++) {
      classes.add(define(ClassDefinition.named("C" + i).extending(recent(classes).name())));
    }

    for (JvmClass type : classes) {
      assertThat(classes.stream().filter(type::isSubtypeOf))
          .containsExactlyInAnyOrderElementsOf(selfAndSuperclasses(type));
    }
  }

  @Test
  void anInterfaceIsASubtypeOfExactlyThoseThatItsOwnLeadTo() {
    List<JvmClass> interfaces =
        new ArrayList<>(List.of(define(ClassDefinition.interfaceNamed("Top"))));
    Map<JvmClass, Set<JvmClass>> above = new HashMap<>();
    above.put(interfaces.get(0), Set.copyOf(interfaces));
    for (int i = 0; i < CLASSES; i++) {
      List<JvmClass> direct =
          Stream.of(recent(interfaces), interfaces.get(random.nextInt(i + 1))).distinct().toList();
      String[] names = direct.stream().map(JvmClass::name).toArray(String[]::new);
      JvmClass type = define(ClassDefinition.interfaceNamed("I" + i).implementing(names));
      Set<JvmClass> all = new HashSet<>(List.of(type));
      direct.forEach(each -> all.addAll(above.get(each)));
      above.put(type, all);
      interfaces.add(type);
    }

    for (JvmClass type : interfaces) {
      assertThat(interfaces.stream().filter(type::isSubtypeOf).collect(toSet()))
          .isEqualTo(above.get(type));
    }
  }

  @Test
  void exactlyTheFinalMethodsOfSuperclassesCannotBeOverridden() {
    List<JvmClass> classes = new ArrayList<>(List.of(load("java.lang.Object")));
    int refused = 0;
    for (int i = 0; i < CLASSES; i++) {
      JvmClass superclass = recent(classes);
      String name = "m" + random.nextInt(40);
      String descriptor = random.nextBoolean() ? "()V" : "(I)V";
      int modifiers = Modifier.PUBLIC | (random.nextInt(3) == 0 ? Modifier.FINAL : 0);
      ClassDefinition definition =
          ClassDefinition.named("C" + i)
              .extending(superclass.name())
              .method(new ClassDefinition.Method(modifiers, name, descriptor, 2, 0));
      if (hasFinal(superclass, name, descriptor)) {
        assertThatThrownBy(() -> define(definition))
            .isInstanceOf(LinkageException.class)
            .hasMessageContaining("overrides final method");
        refused++;
      } else {
        classes.add(define(definition));
      }
    }
    assertThat(refused).isBetween(CLASSES / 10, CLASSES - CLASSES / 10);
  }

  @Test
  void aFinalMethodIsFoundAboveANamesakeThatDoesNotOverrideIt() {
    define(
        ClassDefinition.named("a.Top")
            .method(new ClassDefinition.Method(Modifier.FINAL, "run", "()V", 1, 0)));
    define(ClassDefinition.named("b.Middle").extending("a.Top").method("run", "()V", 1, 0));

    assertThatThrownBy(
            () ->
                define(
                    ClassDefinition.named("a.Low")
                        .extending("b.Middle")
                        .method("run", "()V", 1, 0)))
        .hasMessageContaining("overrides final method a.Top");
  }

  @Test
  void linkingLinksAllSuperclassesAndNothingElse() {
    List<JvmClass> classes = new ArrayList<>(List.of(node));
    Set<JvmClass> linked = new HashSet<>();
    for (int i = 1; i <= CLASSES; i++) {
      classes.add(define(ClassDefinition.named("C" + i).extending(recent(classes).name())));
      if (i % 50 == 0) {
        classes.get(i).link();
        linked.addAll(selfAndSuperclasses(classes.get(i)));
      }
    }

    assertThat(classes)
        .allMatch(type -> (type.state() == ClassState.LINKED) == linked.contains(type));
  }

  @Test
  void anUnloadedClassIsNoSubtypeOfTheClassThatTookItsId() {
    JvmClass unloaded;
    try (JvmClassLoader loader = jvm.methodArea().newLoader("brief", node.loader())) {
      unloaded = loader.define(ClassDefinition.named("Low").extending("Node"));
    }
    JvmClass other = define(ClassDefinition.named("Other"));
    heap.collect();
    define(ClassDefinition.named("Successor").extending("Other"));

    assertThat(unloaded.loader().isUnloaded()).isTrue();
    assertThat(unloaded.isSubtypeOf(other)).isFalse();
    assertThat(unloaded.isSubtypeOf(node)).isTrue();
  }

  /** Choosing among the last few makes a tree that is deep, and has branches at every depth. */
  private JvmClass recent(List<JvmClass> classes) {
    return classes.get(classes.size() - 1 - random.nextInt(Math.min(3, classes.size())));
  }

  private static boolean hasFinal(JvmClass type, String name, String descriptor) {
    return selfAndSuperclasses(type).stream()
        .flatMap(each -> each.declaredMethods().stream())
        .filter(method -> method.name().equals(name) && method.descriptor().equals(descriptor))
        .anyMatch(method -> Modifier.isFinal(method.modifiers()));
  }

  private static List<JvmClass> selfAndSuperclasses(JvmClass type) {
    List<JvmClass> chain = new ArrayList<>();
    for (Optional<JvmClass> each = Optional.of(type);
        each.isPresent();
        each = each.get().superclass()) {
      chain.add(each.get());
    }
    return chain;
  }
}
