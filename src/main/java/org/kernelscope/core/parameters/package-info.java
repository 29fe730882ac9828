/** Parameter declarations and the settings that assign their values. */
@NullMarked
package org.kernelscope.core.parameters;

import org.jspecify.annotations.NullMarked;
