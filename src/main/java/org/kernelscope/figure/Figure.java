package org.kernelscope.figure;

/** An immutable figure description, independent of its size and output format. */
public sealed interface Figure permits Drawable, Plot {}
