package org.kernelscope.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessorTest {
  @Test
  void everyFusedMultiplyAddHasAFallback() {
    List<JavaMethodCall> calls =
        new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(
                    "org.kernelscope.numeric", "org.kernelscope.classify", "org.kernelscope.tree")
                .stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .filter(call -> call.getName().equals("fma"))
                .toList();

    assertThat(calls)
        .isNotEmpty()
        .allSatisfy(call ->
            assertThat(
                    call.getOrigin().getFieldAccesses().stream()
                        .filter(access -> access.getName().equals("HAS_FMA")))
                .as(call.getDescription())
                .hasSize(
                    (int)
                        calls.stream()
                            .filter(other -> other.getOrigin().equals(call.getOrigin()))
                            .count()));
  }
}
