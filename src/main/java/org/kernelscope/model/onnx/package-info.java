/** The export of a model as an ONNX graph. */
@NullMarked
package org.kernelscope.model.onnx;

import org.jspecify.annotations.NullMarked;
