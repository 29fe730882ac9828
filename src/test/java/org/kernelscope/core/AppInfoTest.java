package org.kernelscope.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppInfoTest {
  private static final Path HOME = Path.of("home").toAbsolutePath();

  @ParameterizedTest
  @CsvSource({
    "Linux, OTHER, .local/share/kernelscope",
    "Linux, XDG_DATA_HOME, custom/kernelscope",
    "Windows 11, OTHER, AppData/Local/Kernelscope/Kernelscope/data",
    "Windows 11, LOCALAPPDATA, custom/Kernelscope/Kernelscope/data",
    "Mac OS X, XDG_DATA_HOME, Library/Application Support/org.Kernelscope.Kernelscope"
  })
  void userDataDirectoryFollowsThePlatformConvention(
      String osName, String variable, String expected) {
    var environment = Map.of(variable, HOME.resolve("custom").toString());
    assertThat(AppInfo.resolveUserDataDirectory(osName, HOME, environment))
        .isEqualTo(HOME.resolve(expected));
  }
}
