/**
 * The packaged program: our classes and the libraries', as one module of the application's own Java
 * runtime. Java ties its archive of ready-parsed classes to the dates of the jars on a class path,
 * which copying or installing changes. With no jars, the archive holds wherever the runtime goes.
 *
 * <p>A module's services are not read from META-INF, so those of the libraries are repeated here.
 */
open module org.kernelscope {
  requires java.desktop;
  requires java.logging;
  requires javafx.controls;
  requires jdk.incubator.vector;
  requires jdk.management;
  requires jdk.unsupported;

  uses io.jhdf.filter.Filter;
  uses org.apache.commons.logging.LogFactory;
  uses org.slf4j.spi.SLF4JServiceProvider;

  provides javax.imageio.spi.ImageInputStreamSpi with
      com.twelvemonkeys.imageio.stream.BufferedFileImageInputStreamSpi,
      com.twelvemonkeys.imageio.color.ProfileDeferralActivator.Spi;
  provides javax.imageio.spi.ImageReaderSpi with
      com.twelvemonkeys.imageio.plugins.bmp.BMPImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.jpeg.JPEGImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.pnm.PAMImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.pnm.PNMImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.tiff.BigTIFFImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi,
      com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
  provides org.slf4j.spi.SLF4JServiceProvider with
      org.slf4j.nop.NOPServiceProvider;
}
