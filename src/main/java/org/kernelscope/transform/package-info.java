/** Convolutional transform learning (Maggu, Chouzenoux, Chierchia and Majumdar, ICONIP 2018). */
@NullMarked
package org.kernelscope.transform;

import org.jspecify.annotations.NullMarked;
