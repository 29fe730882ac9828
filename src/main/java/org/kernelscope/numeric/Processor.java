package org.kernelscope.numeric;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** The features of the processor on which the vector loops depend. */
public final class Processor {
  /**
   * Whether fused multiply-add is an instruction. If not, as in many virtual machines, Java
   * emulates it through {@code BigDecimal}, so every loop multiplies and adds instead. The JIT
   * compiler folds the test. It stands at each use because a helper method is not inlined into the
   * larger loops, which then box their vectors and run 20 times more slowly.
   */
  public static final boolean HAS_FMA =
      Boolean.parseBoolean(
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption("UseFMA")
              .getValue());

  private Processor() {}
}
