/** Stream jobs: start at {@link dev.weir.streaming.StreamingContext}. */
@NullMarked
package dev.weir.streaming;

import org.jspecify.annotations.NullMarked;
