/** How a workspace holds the settings and the results of classification. */
@NullMarked
package org.kernelscope.workspace.classify;

import org.jspecify.annotations.NullMarked;
