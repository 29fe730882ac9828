/** Services that the views share: dialogs, notifications, preferences and the theme. */
@NullMarked
package org.kernelscope.ui.services;

import org.jspecify.annotations.NullMarked;
