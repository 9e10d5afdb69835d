/** The contracts that a source, a sink or a format implements. Jobs do not need them. */
@NullMarked
package dev.weir.streaming.connector;

import org.jspecify.annotations.NullMarked;
