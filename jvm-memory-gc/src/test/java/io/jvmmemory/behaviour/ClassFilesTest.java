package io.jvmmemory.behaviour;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PROTECTED;
import static java.lang.reflect.Modifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.classes.ExceptionHandler;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LineNumber;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.thread.ClassInitialization;
import io.jvmmemory.thread.ClassInitialization.Step;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the method area keeps of a class that javac compiled, and what an engine does with it. */
class ClassFilesTest extends RuntimeFixture {
  private static final String SAMPLE =
      """
      public class Sample extends Base implements Plain, WithDefault {
        static final long BIG = 1L << 40;
        static final String GREETING = "hello";
        static Object field = new Object();
        private int secret;
        static int divide(int dividend, int divisor) {
          try {
            return dividend / divisor;
          } catch (ArithmeticException e) {
            return -1;
          }
        }
        static String text(int n) { return "hello".concat("n" + n).concat("n" + n); }
        static int call(java.lang.invoke.MethodHandle h, int[] a) throws Throwable {
          return (int) h.invokeExact(a.clone());
        }
        class Inner { int peek() { return secret; } }
      }
      class Base { protected void finalize() { System.gc(); } }
      class Quiet extends Base { protected void finalize() {} }
      interface Top { default void top() {} }
      interface Plain extends Top {}
      interface WithDefault { default void with() {} }
      """;

  private static ClassSource compiled;

  private JvmClassLoader loader;
  private JvmClass sample;

  @BeforeAll
  static void compile(@TempDir Path directory) throws IOException {
    compiled =
        TestClasses.compile(Files.writeString(directory.resolve("Sample.java"), SAMPLE), directory);
  }

  @BeforeEach
  void loadSample() {
    loader = newLoader(compiled);
    sample = loader.load("Sample");
  }

  private JvmClassLoader newLoader(ClassSource source) {
    return jvm.methodArea().newLoader("test", jvm.methodArea().bootLoader(), source);
  }

  private ConstantSlot greeting(JvmClass type) {
    return type.constantPool()
        .slot(
            TestClasses.indexOf(
                type, Constant.StringLiteral.class, literal -> literal.text().equals("hello")));
  }

  @Test
  void aClassKeepsWhatItsFileSays() throws IOException {
    io.jvmmemory.classes.ClassFile file = sample.classFile().orElseThrow();
    assertThat(file.majorVersion()).isEqualTo(61);
    assertThat(file.sourceFile()).contains("Sample.java");
    assertThat(file.nestMembers()).containsExactly("Sample$Inner");
    assertThat(file.bytes()).isEqualTo(compiled.find("Sample").orElseThrow());
    assertThat(file.constantPool().get(file.bootstrapMethods().get(0).methodHandleIndex()))
        .isInstanceOf(Constant.MethodHandle.class);
    assertThat(sample.modifiers()).isEqualTo(PUBLIC);
    assertThat(sample.interfaces())
        .extracting(JvmClass::name)
        .containsExactly("Plain", "WithDefault");
    assertThat(loader.load("Sample$Inner").nestHost()).isSameAs(sample);

    JvmMethod divide = sample.method("divide", "(II)I");
    assertThat(divide.bytecode()).containsExactly(0x1a, 0x1b, 0x6c, 0xac, 0x4d, 0x02, 0xac);
    assertThat(List.of(divide.maxStack(), divide.maxLocals())).containsExactly(2, 3);
    assertThat(divide.exceptionHandlers())
        .containsExactly(new ExceptionHandler(0, 3, 4, "java.lang.ArithmeticException"));
    assertThat(divide.lineNumbers())
        .containsExactly(new LineNumber(0, 8), new LineNumber(4, 9), new LineNumber(5, 10));
    assertThat(divide.lineAt(2)).hasValue(8);
    assertThat(divide.localVariables()).contains(new LocalVariable(0, 7, 1, "divisor", "I"));
    assertThat(stack.push(divide).constantPool()).isSameAs(sample.constantPool());
  }

  @Test
  void selectionPassesOverPrivateMethodsAndInterfacesNeedPublicOnes() {
    JvmMethod resolved = loader.load("Top").method("top", "()V");
    Function<Integer, JvmClass> declaring =
        modifiers ->
            loader.define(
                ClassDefinition.named("C" + modifiers)
                    .implementing("Top")
                    .method(new ClassDefinition.Method(modifiers, "top", "()V", 1, 0)));
    assertThat(declaring.apply(PRIVATE).selectInterface(resolved)).isSameAs(resolved);
    assertThat(TestClasses.outcome(() -> declaring.apply(PROTECTED).selectInterface(resolved)))
        .isEqualTo("IllegalAccessError");
    assertThat(TestClasses.outcome(() -> node.selectInterface(resolved)))
        .isEqualTo("IncompatibleClassChangeError");
  }

  @Test
  void fieldsMayShareAName() {
    JvmClass type =
        newLoader(
                new TestClasses()
                    .add("A", a -> a.withField("x", CD_int, 0).withField("x", CD_long, 0)))
            .load("A");
    assertThat(List.of(type.field("x", "I").offset(), type.field("x", "J").offset()))
        .containsExactly(12, 16);
    assertThatThrownBy(() -> type.field("x")).hasMessageContaining("give the descriptor");
  }

  @Test
  void anEmptyFinalizeMakesNoFinalizer() {
    raw.allocate(loader.load("Quiet"));
    raw.allocate(loader.load("Base"));
    heap.collect();
    assertThat(scope.references().pollFinalizable().type().name()).isEqualTo("Base");
    assertThat(scope.references().pollFinalizable()).isNull();
  }

  @Test
  void initializationFollowsTheSpecification() {
    ClassInitialization mine = main.initialization();
    ClassInitialization other = jvm.newThread("other").initialization();
    assertThat(sample.state()).isEqualTo(ClassState.LOADED);
    assertThat(scope.mirror(sample).getLong(sample.field("BIG"))).isZero();

    assertThat(mine.begin(sample)).isEqualTo(Step.INITIALIZE);
    assertThat(scope.mirror(sample).getLong(sample.field("BIG"))).isEqualTo(1L << 40);
    assertThat(raw.getReference(raw.mirror(sample), sample.field("GREETING")))
        .isEqualTo(raw.intern("hello"));
    assertThat(sample.supertypesToInitialize())
        .extracting(JvmClass::name)
        .containsExactly("Base", "Top", "WithDefault");
    assertThat(sample.initializer()).isPresent();
    assertThat(loader.load("Top").state()).isEqualTo(ClassState.LINKED);
    assertThat(mine.begin(sample)).isEqualTo(Step.PROCEED);
    assertThat(other.begin(sample)).isEqualTo(Step.WAIT);
    assertThatThrownBy(() -> other.complete(sample)).isInstanceOf(IllegalStateException.class);

    mine.complete(sample);
    assertThat(sample.state()).isEqualTo(ClassState.INITIALIZED);
    assertThat(other.begin(sample)).isEqualTo(Step.PROCEED);
  }

  @Test
  void aFailedOrAbandonedInitializationIsFinal() {
    JvmClass base = loader.load("Base");
    try (JvmThread doomed = jvm.newThread("doomed")) {
      doomed.initialization().begin(sample);
      doomed.initialization().begin(base);
      doomed.initialization().fail(base);
      assertThat(base.state()).isEqualTo(ClassState.ERRONEOUS);
    }
    assertThatThrownBy(() -> main.initialization().begin(sample))
        .hasMessage("NoClassDefFoundError: Could not initialize class Sample");
  }

  @Test
  void resolutionIsLazyAndRemembersFailure() {
    JvmClassLoader own =
        newLoader(
            new TestClasses().add("A", a -> a.constantPool().classEntry(ClassDesc.of("Late"))));
    JvmClass type = own.load("A");
    int index =
        TestClasses.indexOf(type, Constant.ClassRef.class, ref -> ref.name().equals("Late"));
    assertThat(TestClasses.outcome(() -> type.constantPool().resolveClass(index)))
        .isEqualTo("NoClassDefFoundError");
    own.define(ClassDefinition.named("Late"));
    assertThat(TestClasses.outcome(() -> type.constantPool().resolveClass(index)))
        .isEqualTo("NoClassDefFoundError");
    assertThat(TestClasses.outcome(() -> type.constantPool().resolveField(index)))
        .isEqualTo("VerifyError");
    assertThat(TestClasses.outcome(() -> type.constantPool().resolveField(-1)))
        .isEqualTo("VerifyError");

    int inner =
        TestClasses.indexOf(
            sample, Constant.ClassRef.class, ref -> ref.name().equals("Sample$Inner"));
    assertThat(sample.constantPool().isResolved(inner)).isFalse();
    assertThat(loader.classes()).extracting(JvmClass::name).doesNotContain("Sample$Inner");
    assertThat(raw.getConstant(sample.constantPool().slot(inner)))
        .isEqualTo(raw.mirror(loader.load("Sample$Inner")));
    assertThat(sample.constantPool().isResolved(inner)).isTrue();
  }

  @Test
  void resolvedObjectsLiveExactlyAsLongAsTheirClass() {
    ConstantSlot slot = greeting(sample);
    GlobalHandle literal = raw.newWeakGlobal(raw.getConstant(slot));
    heap.collect();
    assertThat(raw.getConstant(slot))
        .isEqualTo(raw.resolve(literal))
        .isEqualTo(raw.intern("hello"));
    loader.close();
    heap.collect();
    assertThat(raw.resolve(literal)).isEqualTo(RawAccess.NULL);
    assertThatThrownBy(() -> raw.getConstant(slot)).isInstanceOf(StaleReferenceException.class);
  }

  @Test
  void eachCallSiteKeepsItsFirstOutcome() {
    JvmMethod text = sample.method("text", "(I)Ljava/lang/String;");
    ConstantSlot first = sample.constantPool().callSite(text, 3);
    ConstantSlot second = sample.constantPool().callSite(text, 12);
    assertThat(first.symbol()).isEqualTo(second.symbol());
    assertThatThrownBy(() -> raw.getConstant(first)).isInstanceOf(IllegalStateException.class);

    raw.setInt(raw.bindConstant(first, raw.allocate(node)), value, 7);
    heap.collect();
    assertThat(raw.getInt(raw.bindConstant(first, raw.allocate(node)), value)).isEqualTo(7);
    second.fail(new LinkageException(BootstrapMethodError.class, "no"));
    assertThatThrownBy(() -> raw.bindConstant(second, RawAccess.NULL))
        .hasMessage("BootstrapMethodError: no");
    assertThat(TestClasses.outcome(() -> sample.constantPool().callSite(text, 0)))
        .isEqualTo("VerifyError");
  }

  @Test
  void aHiddenClassSharesItsNestButNotItsName() throws IOException {
    byte[] file = compiled.find("Sample$Inner").orElseThrow();
    JvmClass hidden = loader.defineHidden(file, sample);
    assertThat(hidden).isNotIn(loader.defineHidden(file, sample), loader.load("Sample$Inner"));
    assertThat(Stream.of(hidden, hidden.arrayClass(), sample).filter(JvmClass::isHidden))
        .containsExactly(hidden);
    int secret =
        TestClasses.indexOf(
            hidden, Constant.FieldRef.class, field -> field.name().equals("secret"));
    assertThat(hidden.constantPool().resolveField(secret)).isSameAs(sample.field("secret"));
  }

  @Test
  void loadersMustAgreeOnTheClassesOfASharedMember() {
    MethodTypeDesc takesNode = MethodTypeDesc.of(CD_void, ClassDesc.of("Node"));
    define(ClassDefinition.named("Api").method("take", "(LNode;)V", 2, 0));
    JvmClassLoader own =
        newLoader(
            new TestClasses()
                .add(
                    "A",
                    PUBLIC,
                    "Api",
                    a ->
                        a.withMethodBody(
                            "take",
                            takesNode,
                            PUBLIC,
                            code ->
                                code.aload(0)
                                    .aload(1)
                                    .invokespecial(ClassDesc.of("Api"), "take", takesNode)
                                    .return_())));
    own.define(nodeDefinition());
    JvmClass type = own.load("A");
    assertThatThrownBy(type::link).hasMessageContaining("Loader constraint violation");
    assertThatThrownBy(
            () ->
                type.constantPool()
                    .resolveMethod(
                        TestClasses.indexOf(type, Constant.MethodRef.class, method -> true)))
        .hasMessageContaining("Loader constraint violation");
  }

  @Test
  void aPermanentLoaderOutlivesItsClosing() {
    MethodArea area = jvm.methodArea();
    JvmClassLoader permanent = area.newPermanentLoader("app", area.bootLoader(), compiled);
    GlobalHandle literal = raw.newWeakGlobal(raw.getConstant(greeting(permanent.load("Sample"))));
    permanent.close();
    heap.collect();
    assertThat(permanent.isUnloaded()).isFalse();
    assertThat(raw.resolve(literal)).isNotEqualTo(RawAccess.NULL);
    assertThatThrownBy(() -> area.newPermanentLoader("child", loader, compiled))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void theJdkHasSignaturePolymorphicMethodsAndArraysClone() {
    try (Jvm real = Jvm.builder().flags("-Xmx2m").bootClasses(ClassSource.runningJdk()).build()) {
      JvmClass type =
          real.methodArea()
              .newLoader("app", real.methodArea().bootLoader(), compiled)
              .load("Sample");
      Function<String, JvmMethod> resolve =
          name ->
              type.constantPool()
                  .resolveMethod(
                      TestClasses.indexOf(
                          type, Constant.MethodRef.class, method -> method.name().equals(name)));
      assertThat(resolve.apply("invokeExact").isSignaturePolymorphic()).isTrue();
      assertThat(real.methodArea().load("[I").selectVirtual(resolve.apply("clone")).owner().name())
          .isEqualTo("java.lang.Object");
    }
  }
}
