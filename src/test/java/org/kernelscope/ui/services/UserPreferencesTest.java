package org.kernelscope.ui.services;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserPreferencesTest {
  @TempDir Path directory;

  @Test
  void listOfArbitraryPathsRoundTrips() {
    List<String> paths = List.of("/a, b;c:d", "C:\\data\\ą.npy", "/line\nbreak", "3");
    var preferences = new UserPreferences(directory);
    assertThat(preferences.getList("recent")).isEmpty();
    preferences.putList("recent", paths);
    preferences.save();

    assertThat(new UserPreferences(directory).getList("recent")).isEqualTo(paths);
  }

  @Test
  void fileOfRelease1IsMigratedWithAllItsValues() throws IOException {
    Path file = directory.resolve("preferences.properties");
    Files.writeString(file, "theme=DARK\nwidth=1200\nrecent=2\nrecent.1=/b\nrecent.0=/a\n");
    new UserPreferences(directory).save();

    var preferences = new UserPreferences(directory);
    assertThat(preferences.getList("recent")).containsExactly("/a", "/b");
    assertThat(preferences.getString("theme")).contains("DARK");
    assertThat(preferences.getInt("width", 0)).isEqualTo(1200);
    assertThat(file).content().doesNotContain("recent.");
  }

  @Test
  void malformedFileGivesTheDefaults() throws IOException {
    Files.writeString(directory.resolve("preferences.properties"), "width=900\ntheme=\\uZZ");

    assertThat(new UserPreferences(directory).getInt("width", 1440)).isEqualTo(1440);
  }
}
