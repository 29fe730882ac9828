package org.kernelscope.ui.services;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** The window's colours. */
public enum Theme {
  LIGHT,
  DARK;

  private static final List<String> STYLESHEETS = List.of("base", "frame", "parameters", "lessons");

  static {
    for (String weight : List.of("Regular", "SemiBold")) {
      loadFont(getResourceUrl("/fonts/Inter-" + weight + ".ttf"));
    }
  }

  /** Uses a stream: {@link Font#loadFont(String, double)} does not decode %20 in a file URL. */
  public static Font loadFont(String url) {
    try (var in = URI.create(url).toURL().openStream()) {
      return Font.loadFont(in, 12);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Applies this theme to every window. */
  public void apply() {
    var theme = this == DARK ? new PrimerDark() : new PrimerLight();
    Application.setUserAgentStylesheet(theme.getUserAgentStylesheet());
  }

  /** Adds the application's stylesheets to {@code scene}. */
  public static void applyStylesheets(Scene scene) {
    scene.getStylesheets().addAll(STYLESHEETS.stream().map(Theme::getStylesheetUrl).toList());
  }

  /** Returns the URL of resources/styles/{@code name}.css. */
  public static String getStylesheetUrl(String name) {
    return getResourceUrl("/styles/" + name + ".css");
  }

  public static String getResourceUrl(String path) {
    return Objects.requireNonNull(Theme.class.getResource(path), path).toExternalForm();
  }
}
