package dev.weir.connectors.kafka.internal;

import dev.weir.batch.WeirException;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.InvalidTxnTimeoutException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Tells the failures of a Kafka client that waiting may mend from those that it will not. */
final class Failures {
  private static final List<Class<? extends Exception>> LASTING =
      List.of(
          AuthenticationException.class,
          AuthorizationException.class,
          UnsupportedVersionException.class,
          InvalidTopicException.class,
          InvalidTxnTimeoutException.class);

  private Failures() {}

  /** Returns a passing failure for the caller to throw, and throws a lasting one itself. */
  static IOException passing(Throwable failure, ClientSettings settings) {
    if (LASTING.stream().anyMatch(type -> isCausedBy(failure, type))) {
      throw new WeirException(
          "Kafka at %s refuses this job: %s. Check --kafka-config and the rights of its user."
              .formatted(settings.brokers(), reason(failure)),
          failure);
    }
    return new IOException(
        isCausedBy(failure, TimeoutException.class)
            ? "Kafka at %s does not answer. Check that it runs there, and whether it needs TLS or SASL"
                .formatted(settings.brokers())
            : "Kafka at %s reports: %s".formatted(settings.brokers(), reason(failure)),
        failure);
  }

  /** Makes a passing failure end the job, where there is no waiting for it to pass. */
  static WeirException lasting(IOException failure) {
    return new WeirException(failure.getMessage() + ".", failure);
  }

  static boolean isCausedBy(Throwable failure, Class<? extends Exception> type) {
    Throwable cause = failure.getCause();
    return type.isInstance(failure) || (cause != null && isCausedBy(cause, type));
  }

  /** Returns the innermost message, as a clause. */
  static String reason(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null && cause.getMessage() != null) {
      return reason(cause);
    }
    String message = String.valueOf(failure.getMessage()).strip().replaceFirst("\\.$", "");
    return failure instanceof IOException
        ? failure.getClass().getSimpleName() + ": " + message
        : message;
  }
}
