<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.kernelscope</groupId>
  <artifactId>kernelscope</artifactId>
  <version>1.0.0</version>
  <name>Kernelscope</name>
  <description>A workbench for exploring learned convolution kernels</description>
  <licenses>
    <license><name>MIT</name></license>
  </licenses>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <javafx.version>27.0.1</javafx.version>
    <jmh.version>1.37</jmh.version>
    <pmd.version>7.30.0</pmd.version>
    <main.class>org.kernelscope.Main</main.class>
    <javafx.path>${project.build.directory}/javafx</javafx.path>
    <staging.path>${project.build.directory}/staging</staging.path>
    <icon.file>kernelscope.png</icon.file>
    <java.file>java</java.file>
    <more.launchers/>
    <!-- What jpackage builds. The installer profile changes it. -->
    <package.options>--type app-image</package.options>
    <installer.options/>

    <!-- Every Java that runs our code gets these: `mvn`, the tests, the benchmarks, the launcher. -->
    <java.options>--add-modules=jdk.incubator.vector --sun-misc-unsafe-memory-access=allow -XX:MaxRAMPercentage=70 -XX:+UseG1GC -Djava.awt.headless=true</java.options>
    <!-- Vector code crawls until it is compiled, so the inner loops are compiled early, and waited for. -->
    <early.compilation>-XX:CompileCommand=quiet -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.ConvolutionMicrokernel::*,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.ConvolutionMicrokernel::*,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.matrix.GemmMicrokernel::*,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.matrix.GemmMicrokernel::*,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.fourier.HalfSpectrum::multiplyRow,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.fourier.HalfSpectrum::multiplyRow,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.PatchGramMatrix::addProducts,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.PatchGramMatrix::addProducts,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.ResponseMicrokernel::computePair,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.ResponseMicrokernel::computePair,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.matrix.PackedMatrix::multiplyTile,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.matrix.PackedMatrix::multiplyTile,false -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.numeric.matrix.DoubleProducts::multiplyTile,0.05 -XX:CompileCommand=CompileThresholdScaling,org.kernelscope.transform.stack.PoolingAccumulator::*,0.05 -XX:CompileCommand=BackgroundCompilation,org.kernelscope.numeric.matrix.DoubleProducts::multiplyTile,false -XX:CompileCommand=dontinline,org.kernelscope.numeric.ConvolutionMicrokernel::computeResponsePair -XX:CompileCommand=dontinline,org.kernelscope.numeric.ConvolutionMicrokernel::correlateTaps -XX:CompileCommand=dontinline,org.kernelscope.numeric.ConvolutionMicrokernel::applyThreshold -XX:CompileCommand=dontinline,org.kernelscope.numeric.PatchGramMatrix::addProducts -XX:CompileCommand=dontinline,org.kernelscope.numeric.matrix.DoubleProducts::multiplyTile</early.compilation>
    <!-- C2 skips code that a short command runs only once per image. The lower maturity keeps the type profiles usable as early as before, which the vector loops need. -->
    <late.compilation>-XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=120000 -XX:Tier4BackEdgeThreshold=300000 -XX:ProfileMaturityPercentage=1</late.compilation>
    <!-- Left alone, G1 doubles the heap long before the data needs it. -->
    <modest.heap>-XX:+UnlockExperimentalVMOptions -XX:G1ExpandByPercentOfAvailable=0 -XX:MinHeapFreeRatio=30 -Xms256m</modest.heap>
    <!-- Uncompressed pointers let one class archive serve machines with any amount of memory. -->
    <launcher.options>${java.options} ${early.compilation} ${late.compilation} ${modest.heap} -XX:-UseCompressedOops --enable-native-access=javafx.graphics,org.kernelscope --add-exports=javafx.graphics/com.sun.glass.ui=org.kernelscope</launcher.options>
    <!-- What `mvn -Dargs=...` hands to the program. -->
    <args/>
    <!-- Further options for the tests' Java, such as -DargLine=-XX:UseAVX=2. -->
    <argLine/>

    <error.prone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-test-sources/.*</error.prone>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>6.1.3</version><type>pom</type><scope>import</scope></dependency>
      <!-- Pinned because other libraries ask for older versions. -->
      <dependency><groupId>org.openjfx</groupId><artifactId>javafx-base</artifactId><version>${javafx.version}</version></dependency>
      <dependency><groupId>org.openjfx</groupId><artifactId>javafx-graphics</artifactId><version>${javafx.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
    <dependency><groupId>com.google.errorprone</groupId><artifactId>error_prone_annotations</artifactId><version>2.54.0</version><scope>provided</scope></dependency>
    <dependency><groupId>org.ejml</groupId><artifactId>ejml-ddense</artifactId><version>0.46.1</version></dependency>
    <dependency>
      <groupId>com.github.wendykierp</groupId><artifactId>JTransforms</artifactId><version>3.2</version>
      <exclusions><exclusion><groupId>junit</groupId><artifactId>junit</artifactId></exclusion></exclusions>
    </dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-math3</artifactId><version>3.6.1</version></dependency>

    <!-- The window -->
    <dependency><groupId>org.openjfx</groupId><artifactId>javafx-controls</artifactId><version>${javafx.version}</version></dependency>
    <dependency><groupId>io.github.mkpaz</groupId><artifactId>atlantafx-base</artifactId><version>3.0.0</version></dependency>
    <dependency><groupId>org.commonmark</groupId><artifactId>commonmark-ext-gfm-tables</artifactId><version>0.33.0</version></dependency>

    <!-- The command line -->
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
    <dependency><groupId>tools.jackson.core</groupId><artifactId>jackson-databind</artifactId><version>3.3.1</version></dependency>

    <!-- File formats -->
    <dependency><groupId>de.siegmar</groupId><artifactId>fastcsv</artifactId><version>4.4.0</version></dependency>
    <dependency><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-webp</artifactId><version>3.15.2</version></dependency>
    <dependency><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-bmp</artifactId><version>3.15.2</version></dependency>
    <dependency><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-jpeg</artifactId><version>3.15.2</version></dependency>
    <dependency><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-pnm</artifactId><version>3.15.2</version></dependency>
    <dependency><groupId>com.twelvemonkeys.imageio</groupId><artifactId>imageio-tiff</artifactId><version>3.15.2</version></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version></dependency>
    <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version></dependency>
    <dependency><groupId>com.drewnoakes</groupId><artifactId>metadata-extractor</artifactId><version>2.22.0</version></dependency>
    <dependency><groupId>us.hebi.matlab.mat</groupId><artifactId>mfl-core</artifactId><version>0.5.15</version></dependency>
    <dependency><groupId>io.jhdf</groupId><artifactId>jhdf</artifactId><version>0.13.0</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.20</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.openlca</groupId><artifactId>npy</artifactId><version>0.0.3</version></dependency>
    <dependency><groupId>org.tribuo</groupId><artifactId>tribuo-util-onnx</artifactId><version>4.3.2</version></dependency>
    <dependency><groupId>com.google.protobuf</groupId><artifactId>protobuf-java</artifactId><version>4.36.2</version></dependency>

    <!-- Figures -->
    <dependency><groupId>org.apache.pdfbox</groupId><artifactId>pdfbox</artifactId><version>3.0.8</version></dependency>

    <!-- Tests and benchmarks -->
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <!-- Held at 1.9: later releases print unrelated messages into the test output. -->
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version><scope>test</scope></dependency>
    <dependency><groupId>org.testfx</groupId><artifactId>testfx-junit5</artifactId><version>4.0.18</version><scope>test</scope></dependency>
    <dependency><groupId>org.hamcrest</groupId><artifactId>hamcrest</artifactId><version>3.0</version><scope>test</scope></dependency>
    <dependency><groupId>de.bwaldvogel</groupId><artifactId>liblinear</artifactId><version>2.44</version><scope>test</scope></dependency>
    <dependency><groupId>com.microsoft.onnxruntime</groupId><artifactId>onnxruntime</artifactId><version>1.32.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>${jmh.version}</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <finalName>kernelscope</finalName>
    <defaultGoal>compile exec:exec</defaultGoal>
    <resources>
      <resource><directory>resources</directory><excludes><exclude>product.properties</exclude><exclude>packaging/**</exclude></excludes></resource>
      <resource><directory>resources</directory><filtering>true</filtering><includes><include>product.properties</include></includes></resource>
      <resource><directory>docs</directory><targetPath>manual</targetPath></resource>
      <resource><directory>icons</directory><targetPath>icons</targetPath><includes><include>*.png</include></includes></resource>
      <resource><directory>.</directory><targetPath>META-INF</targetPath><includes><include>LICENSE*</include></includes></resource>
    </resources>

    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <goals><goal>enforce</goal></goals>
            <configuration>
              <rules>
                <requireJavaVersion><version>[25,)</version></requireJavaVersion>
                <requireMavenVersion><version>[3.10,)</version></requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>staging</id>
            <phase>package</phase>
            <goals><goal>copy-resources</goal></goals>
            <configuration>
              <outputDirectory>${staging.path}</outputDirectory>
              <resources>
                <resource><directory>${project.build.outputDirectory}</directory><targetPath>module</targetPath></resource>
                <resource><directory>.</directory><targetPath>content/licences</targetPath><includes><include>LICENSE*</include></includes></resource>
                <resource><directory>resources/fonts</directory><targetPath>content/licences</targetPath><includes><include>OFL.txt</include></includes></resource>
                <resource><directory>resources/samples</directory><targetPath>content/licences</targetPath><includes><include>CREDITS.md</include></includes></resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <fork>true</fork>
          <executable>${java.home}/bin/javac</executable>
          <showWarnings>true</showWarnings>
          <failOnWarning>true</failOnWarning>
          <compilerArgs>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:all,-incubating,-processing</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
            <!-- A short-lived javac finishes sooner without the optimising compiler. -->
            <arg>-J-XX:TieredStopAtLevel=1</arg>
            <arg>-J-XX:+UseSerialGC</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.54.0</version></path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${error.prone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.kernelscope -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${error.prone}</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path><groupId>org.openjdk.jmh</groupId><artifactId>jmh-generator-annprocess</artifactId><version>${jmh.version}</version></path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.7.0</version>
        <configuration>
          <argLine>@{argLine} ${java.options} --enable-native-access=ALL-UNNAMED</argLine>
          <excludes><exclude>**/jmh_generated/**</exclude></excludes>
          <systemPropertyVariables>
            <glass.platform>Headless</glass.platform>
            <prism.order>sw</prism.order>
            <testfx.robot>glass</testfx.robot>
          </systemPropertyVariables>
        </configuration>
      </plugin>

      <plugin>
        <!-- jlink and jpackage refuse to replace their output, and would ship what is no longer used. -->
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>old-application</id>
            <phase>prepare-package</phase>
            <goals><goal>clean</goal></goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <force>true</force>
              <filesets>
                <fileset><directory>${staging.path}</directory></fileset>
                <fileset><directory>${project.build.directory}/kernelscope</directory></fileset>
                <fileset><directory>${project.build.directory}/kernelscope.app</directory></fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>

      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>javafx-modules</id>
            <phase>process-resources</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeGroupIds>org.openjfx</includeGroupIds>
              <outputDirectory>${javafx.path}</outputDirectory>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals><goal>unpack-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.openjfx</excludeGroupIds>
              <excludes>META-INF/**,module-info.class,CHANGES.md,LICENSE</excludes>
              <outputDirectory>${staging.path}/module</outputDirectory>
              <markersDirectory>${staging.path}/unpacked/libraries</markersDirectory>
            </configuration>
          </execution>
          <execution>
            <id>licences</id>
            <phase>package</phase>
            <goals><goal>unpack-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <includes>**/*LICENSE*,**/NOTICE*</includes>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <outputDirectory>${staging.path}/content/licences</outputDirectory>
              <markersDirectory>${staging.path}/unpacked/licences</markersDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.0</version>
        <configuration><executable>${java.home}/bin/${java.file}</executable></configuration>
        <executions>
          <execution>
            <id>default-cli</id>
            <configuration>
              <commandlineArgs>${java.options} ${early.compilation} ${late.compilation} ${modest.heap} -p "${javafx.path}" --add-modules=javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED --add-exports=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED -cp %classpath ${main.class} ${args}</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <!-- Runs a program kept with the tests: mvn test-compile exec:exec@tool -Dargs="CLASS ..." -->
            <id>tool</id>
            <configuration>
              <classpathScope>test</classpathScope>
              <commandlineArgs>${java.options} -p "${javafx.path}" --add-modules=javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED --add-exports=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED -cp %classpath ${args}</commandlineArgs>
            </configuration>
          </execution>
          <!-- Packaging, in five steps. resources/packaging/module-info.java says why. -->
          <execution>
            <id>module</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${java.home}/bin/javac</executable>
              <commandlineArgs>-Xlint:-incubating -p "${javafx.path}" -d "${staging.path}/module" resources/packaging/module-info.java</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>runtime</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${java.home}/bin/jlink</executable>
              <commandlineArgs>-p "${javafx.path}${path.separator}${staging.path}/module" --add-modules org.kernelscope --no-header-files --no-man-pages --compress zip-6 --output "${staging.path}/runtime"</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>smoke-test</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${staging.path}/runtime/bin/${java.file}</executable>
              <workingDirectory>${staging.path}/smoke-test</workingDirectory>
              <commandlineArgs>${launcher.options} -Dglass.platform=Headless -Dprism.order=sw -XX:DumpLoadedClassList=classes.txt -m org.kernelscope/org.kernelscope.PackagingSmokeTest "${project.basedir}/resources/packaging/formats"</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>class-archive</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${staging.path}/runtime/bin/${java.file}</executable>
              <workingDirectory>${staging.path}/smoke-test</workingDirectory>
              <commandlineArgs>${launcher.options} -Xshare:dump -XX:SharedClassListFile=classes.txt -Xlog:disable -Xlog:all=error -m org.kernelscope/${main.class}</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>application</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${java.home}/bin/jpackage</executable>
              <commandlineArgs>${package.options} ${more.launchers} --name kernelscope --app-version ${project.version} --vendor ${project.name} --description "${project.description}" --icon icons/${icon.file} --runtime-image "${staging.path}/runtime" --input "${staging.path}/content" --module org.kernelscope/${main.class} --java-options "${launcher.options}" --dest "${project.build.directory}"</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <java><googleJavaFormat><version>2.0.0</version></googleJavaFormat></java>
        </configuration>
        <executions>
          <execution><goals><goal>check</goal></goals></execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-pmd-plugin</artifactId>
        <version>3.28.0</version>
        <dependencies>
          <dependency><groupId>net.sourceforge.pmd</groupId><artifactId>pmd-core</artifactId><version>${pmd.version}</version></dependency>
          <dependency><groupId>net.sourceforge.pmd</groupId><artifactId>pmd-java</artifactId><version>${pmd.version}</version></dependency>
        </dependencies>
        <configuration>
          <includeTests>true</includeTests>
          <excludeRoots><excludeRoot>${project.build.directory}/generated-test-sources</excludeRoot></excludeRoots>
          <excludes><exclude>**/jmh_generated/**</exclude></excludes>
          <printFailingErrors>true</printFailingErrors>
          <skipPmdError>false</skipPmdError>
          <linkXRef>false</linkXRef>
        </configuration>
        <executions>
          <execution><goals><goal>check</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- mvn test -Pcoverage writes target/site/jacoco/index.html. -->
      <id>coverage</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>0.8.16</version>
            <configuration><includes><include>org/kernelscope/**</include></includes></configuration>
            <executions>
              <execution><id>agent</id><goals><goal>prepare-agent</goal></goals></execution>
              <execution><id>report</id><phase>test</phase><goals><goal>report</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>installer</id>
      <properties><package.options>--license-file LICENSE --file-associations resources/packaging/workspace.properties ${installer.options}</package.options></properties>
    </profile>
    <profile>
      <!-- JavaFX loads GTK only as it runs, so jpackage cannot see the need. -->
      <id>debian</id>
      <activation><file><exists>/etc/debian_version</exists></file></activation>
      <properties><installer.options>--linux-package-deps libgtk-3-0 --resource-dir resources/packaging/debian</installer.options></properties>
    </profile>
    <profile>
      <id>windows</id>
      <activation><os><family>windows</family></os></activation>
      <properties>
        <icon.file>kernelscope.ico</icon.file>
        <java.file>java.exe</java.file>
        <more.launchers>--add-launcher kernelscope-console=resources/packaging/console.properties</more.launchers>
        <installer.options>--win-menu --win-dir-chooser</installer.options>
      </properties>
    </profile>
    <profile>
      <id>mac</id>
      <activation><os><family>mac</family></os></activation>
      <properties><icon.file>kernelscope.icns</icon.file></properties>
    </profile>
  </profiles>
</project>
