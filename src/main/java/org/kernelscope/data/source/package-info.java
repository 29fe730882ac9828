/**
 * What every reader shares: files in directories and archives, limits, and the load in progress.
 */
@NullMarked
package org.kernelscope.data.source;

import org.jspecify.annotations.NullMarked;
