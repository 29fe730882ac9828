/** What is done to the images of every format: sizes, channels, gaps, outliers and units. */
@NullMarked
package org.kernelscope.data.preprocess;

import org.jspecify.annotations.NullMarked;
