package dev.fixpoint.cli.io;

/** The call is wrong, or names a file that cannot be read. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
