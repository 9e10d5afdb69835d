package dev.weir.batch.internal.support;

import dev.weir.batch.WeirException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts exceptions into words, and passes them between threads. */
public final class Causes {
  private Causes() {}

  /** Returns a clause such as "permission denied", with no class name where one can be avoided. */
  public static String describe(Throwable failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof FileAlreadyExistsException exists) {
      return "the file " + exists.getFile() + " is in the way";
    }
    if (failure instanceof UnknownHostException) {
      return "unknown host";
    }
    String message =
        failure instanceof FileSystemException file && file.getReason() != null
            ? file.getReason()
            : failure.getMessage();
    if (message == null || message.isBlank()) {
      return failure.getClass().getSimpleName();
    }
    return message.endsWith(".") ? message.substring(0, message.length() - 1) : message;
  }

  /** Returns what to throw for a failure from another thread; an error is thrown at once. */
  public static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new WeirException(describe(failure), failure);
  }
}
