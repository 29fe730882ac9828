/** Delimited text, as spreadsheets and scripts save it. */
@NullMarked
package org.kernelscope.data.csv;

import org.jspecify.annotations.NullMarked;
