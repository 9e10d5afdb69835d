/**
 * Reads and writes Kafka topics, exactly once: start at {@link dev.weir.connectors.kafka.Kafka}.
 */
@NullMarked
package dev.weir.connectors.kafka;

import org.jspecify.annotations.NullMarked;
