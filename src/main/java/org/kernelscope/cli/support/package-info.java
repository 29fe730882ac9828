/** What all commands share: option definitions, parsed arguments, progress and output. */
@NullMarked
package org.kernelscope.cli.support;

import org.jspecify.annotations.NullMarked;
