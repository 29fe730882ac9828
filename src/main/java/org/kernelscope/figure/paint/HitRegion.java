package org.kernelscope.figure.paint;

/**
 * A region of a painted figure that can be hovered over and selected.
 *
 * @param target the object that it represents; regions with equal targets are selected together
 * @param description its tooltip and accessible name
 */
public record HitRegion(Rect box, Object target, String description) {}
