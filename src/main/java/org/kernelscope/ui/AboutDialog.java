package org.kernelscope.ui;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.image.ImageView;
import org.kernelscope.core.AppInfo;
import org.kernelscope.ui.services.Theme;

/** The version, the papers and the credits. */
final class AboutDialog {
  private AboutDialog() {}

  static Dialog<ButtonType> createDialog() {
    var credits = new TextArea(readCredits());
    credits.setEditable(false);
    credits.setWrapText(true);
    credits.setPrefSize(680, 380);
    credits.setAccessibleText("Credits");
    var dialog = new Dialog<ButtonType>();
    dialog.setTitle("About Kernelscope");
    dialog.setHeaderText(
        "Kernelscope "
            + AppInfo.getVersion()
            + "\nA workbench for exploring learned convolution kernels");
    dialog.setGraphic(new ImageView(Theme.getResourceUrl("/icons/kernelscope-64.png")));
    dialog.getDialogPane().setContent(credits);
    dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
    return dialog;
  }

  private static String readCredits() {
    try (var in =
        URI.create(Theme.getResourceUrl("/META-INF/LICENSE-THIRD-PARTY")).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
