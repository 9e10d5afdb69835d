/** Bytes in memory and in storage, for those who write formats and connectors. */
@NullMarked
package dev.weir.batch.io;

import org.jspecify.annotations.NullMarked;
