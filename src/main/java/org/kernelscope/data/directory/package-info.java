/** Directories and archives: which files are data, and what their paths and manifests state. */
@NullMarked
package org.kernelscope.data.directory;

import org.jspecify.annotations.NullMarked;
