package io.jvmmemory.interpreter.code;

import io.jvmmemory.error.LinkageException;

/** A bytecode that is malformed or cannot be linked. It fails only if it is reached. */
final class Failure extends Statement {
  private final LinkageException failure;

  Failure(Code code, int pc, LinkageException failure) {
    super(Run.at(code, pc));
    this.failure = failure;
  }

  @Override
  public Instruction execute(Context context) {
    throw failure;
  }
}
