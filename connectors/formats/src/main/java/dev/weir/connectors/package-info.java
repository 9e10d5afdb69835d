/** The formats in which records are read and written. */
@NullMarked
package dev.weir.connectors;

import org.jspecify.annotations.NullMarked;
