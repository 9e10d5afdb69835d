/** The values and aggregates that batch and stream jobs share. */
@NullMarked
package dev.weir.batch;

import org.jspecify.annotations.NullMarked;
