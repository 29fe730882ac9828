/** The use cases, for Java callers and for both front ends. It does not use JavaFX. */
@NullMarked
package org.kernelscope.api;

import org.jspecify.annotations.NullMarked;
