/** The atoms that trees are asked to build. */
@NullMarked
package org.kernelscope.tree.target;

import org.jspecify.annotations.NullMarked;
