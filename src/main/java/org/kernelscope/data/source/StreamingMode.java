package org.kernelscope.data.source;

/** The state of a load that keeps no image in memory, because a model reads each one once. */
public record StreamingMode(ExpectedInput expected, SpoolFile spool) {}
