/**
 * The functions that jobs are made of. They may throw checked exceptions, and are called from
 * several threads at once.
 */
@NullMarked
package dev.weir.batch.function;

import org.jspecify.annotations.NullMarked;
