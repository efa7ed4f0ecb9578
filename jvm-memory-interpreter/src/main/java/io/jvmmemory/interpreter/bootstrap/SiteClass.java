package io.jvmmemory.interpreter.bootstrap;

import static io.smallrye.classfile.ClassFile.ACC_FINAL;
import static io.smallrye.classfile.ClassFile.ACC_STATIC;
import static io.smallrye.classfile.ClassFile.ACC_SUPER;
import static io.smallrye.classfile.ClassFile.ACC_SYNTHETIC;

import io.smallrye.classfile.ClassBuilder;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.util.function.Consumer;

/**
 * The class that is generated for one call site. Generators use classes in place of lambdas, each
 * of which would cost a cold host JVM about a millisecond.
 */
abstract class SiteClass {
  final CallSite site;
  final ClassDesc self;

  /** The class is named as in {@code Main$$Lambda$7}, where {@code Lambda} is its role. */
  SiteClass(CallSite site, String role) {
    this.site = site;
    self = Types.named(site.caller().name() + "$$" + role + '$' + site.serial());
  }

  /** Emits the body of the method that stands for the call site. */
  abstract void link(CodeBuilder code);

  /** Adds whatever else the class has. */
  void addMembers(ClassBuilder type) {}

  final byte[] generate() {
    Consumer<CodeBuilder> link =
        new Consumer<>() {
          @Override
          public void accept(CodeBuilder code) {
            link(code);
          }
        };
    Consumer<ClassBuilder> members =
        new Consumer<>() {
          @Override
          public void accept(ClassBuilder type) {
            type.withVersion(ClassFile.JAVA_17_VERSION, 0)
                .withFlags(ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC)
                .withMethodBody(
                    CallSiteClasses.METHOD, site.type(), ACC_STATIC | ACC_SYNTHETIC, link);
            addMembers(type);
          }
        };
    return ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS).build(self, members);
  }
}
