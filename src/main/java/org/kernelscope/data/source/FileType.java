package org.kernelscope.data.source;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The known formats, in the order in which they are tested. Each has a positive test, which is a
 * regular expression on the file's first bytes unless {@link #matches} says otherwise.
 */
public enum FileType {
  PNG(Kind.IMAGE, "\\x89PNG"),
  JPEG(Kind.IMAGE, "\\xff\\xd8\\xff"),
  GIF(Kind.IMAGE, "GIF8[79]a"),
  TIFF(Kind.IMAGE, "II[*+]\\x00|MM\\x00[*+]"),
  BMP(Kind.IMAGE, "BM.{12}[\\x0c-\\x7c]\\x00{3}"),
  WEBP(Kind.IMAGE, "RIFF....WEBP"),
  PNM(Kind.IMAGE, "P[1-6]\\s+(#|\\d+\\s+[\\d#])"),
  WAV(Kind.AUDIO, "RIFF....WAVE"),
  NPY(Kind.ARRAY, "\\x93NUMPY"),
  NPZ(Kind.ARRAY, "PK(\\x03\\x04|\\x05\\x06)"),
  ZIP(Kind.ARCHIVE, "PK(\\x03\\x04|\\x05\\x06)"),
  TAR(Kind.ARCHIVE, ".{257}ustar"),
  MAT73(Kind.ARRAY, "MATLAB 7\\.3|.{124}(\\x00\\x02IM|\\x02\\x00MI)"),
  MAT5(Kind.ARRAY, "MATLAB 5|.{124}(\\x00\\x01IM|\\x01\\x00MI)"),
  HDF5(Kind.ARRAY, "(.{512}){0,4}\\x89HDF\\r\\n"),
  IDX(Kind.ARRAY, "\\x00\\x00[\\x08\\x09\\x0b-\\x0e][\\x01-\\x05]"),
  MAT4(
      "(..\\x00\\x00|\\x00\\x00..).{8}[\\x00\\x01]{4}.{4}[A-Za-z]\\w*\\x00",
      "a MAT file of version 4: load it in MATLAB or SciPy and save it as version 7"),
  OCTAVE(
      "# Created by Octave|# name: \\w+\\s+# type:|Octave-1-[LB]",
      "in Octave’s own format: save it in Octave with save -v7"),
  PICKLE(
      "\\x80[\\x02-\\x05]|\\([dl]p\\d+\\n|cnumpy",
      "a Python pickle: load it and call numpy.savez, or use CIFAR’s binary version"),
  ARFF(
      "(?i)(\\s|%[^\\n]*+)*+@relation\\s",
      "an ARFF file: load it with scipy.io.arff and save it as CSV"),
  TS(
      "(?i)(\\s|[#%][^\\n]*+)*+@problemname\\s",
      "in the .ts format: load it with aeon or sktime and call numpy.savez"),
  LIBSVM(
      "(#[^\\n]*\\n)*+[-+\\d.,]+(\\h+(qid|\\d+):[-+\\d.eE]+)++\\s",
      "in LIBSVM format: load it with scikit-learn’s load_svmlight_file and call numpy.savez"),
  EDF(
      "(0 {7}|\\xffBIOSEMI).{160}\\d\\d\\.\\d\\d\\.\\d\\d",
      "an EDF or BDF recording: load it with MNE and save it as CSV or .npy"),
  WFDB("", "part of a WFDB record: convert it to CSV with rdsamp -c"),
  VOLUME(
      ".{344}n[+i]1\\x00|.{4}n[+i]2\\x00|NRRD000|ObjectType = |.{208}MAP ",
      "a 3-D volume (NIfTI, NRRD, MetaImage or MRC): save its slices as TIFF or .npy"),
  DICOM(".{128}DICM", "a DICOM file: save its pixels as TIFF or .npy, for example with pydicom"),
  OTHER_IMAGE(
      "....(ftyp(hei|mif|avi)|jP  )|SIMPLE  =|ENVI\\s",
      "a HEIC, AVIF, JPEG 2000, FITS or ENVI image: save it as PNG or TIFF"),
  OTHER_AUDIO(
      "fLaC|OggS|ID3[\\x02-\\x04]|FORM....AIF", "FLAC, Ogg, MP3 or AIFF audio: save it as WAV"),
  OTHER_TABLE(
      "\\xd0\\xcf\\x11\\xe0|PAR1\\x15|ARROW1", "an Excel, Parquet or Arrow file: save it as CSV"),
  OTHER_ARCHIVE(
      "7z\\xbc\\xaf|Rar!|BZh\\d1AY|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd",
      "compressed with 7-Zip, RAR, bzip2, xz or Zstandard: unpack it first"),
  MARKUP(
      "\\s*(\\{\\s*\"|\\[\\s*[\\[{]|<[?!]|<html)",
      "JSON, XML or HTML: save its numbers as CSV or .npy"),
  /** Delimited text: a byte-order mark, or no control characters. */
  TEXT(Kind.TABLE, "\\xff\\xfe|\\xfe\\xff|[^\\x00-\\x08\\x0e-\\x19]++\\z"),
  /** Has no signature, but is whole records that each start with one or two class indices. */
  CIFAR(Kind.ARRAY, "[\\x00-\\x13]"),
  EMPTY("\\z", "empty"),
  UNKNOWN("", "not an image, or a MAT, NumPy, HDF5, IDX, WAV, CSV, zip or tar file");

  /** The number of bytes that identify a file. */
  public static final int SIGNATURE_LENGTH = 1 << 14;

  public static final int CIFAR_IMAGE_BYTES = 3 * 32 * 32;

  private final Kind kind;
  private final Pattern signature;
  private final String description;

  /** Selects the reader. */
  public enum Kind {
    IMAGE,
    AUDIO,
    ARRAY,
    TABLE,
    ARCHIVE,
    UNSUPPORTED
  }

  FileType(Kind kind, String signature) {
    this(
        kind,
        signature,
        kind == Kind.ARCHIVE
            ? "an archive, which must be opened by itself"
            : "of another kind than the files that were read");
  }

  FileType(String signature, String description) {
    this(Kind.UNSUPPORTED, signature, description);
  }

  FileType(Kind kind, String signature, String description) {
    this.kind = kind;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
    this.description = description;
  }

  /** Identifies {@code file}, whose uncompressed content starts with {@code head}. */
  public static FileType detect(FileEntry file, byte[] head) {
    var text =
        new String(head, 0, Math.min(head.length, SIGNATURE_LENGTH), StandardCharsets.ISO_8859_1);
    for (FileType type : values()) {
      if (type.matches(file, text)) {
        return type;
      }
    }
    return UNKNOWN;
  }

  public Kind getKind() {
    return kind;
  }

  /** Returns why a file of this type was not read and what to do, as a clause. */
  public String getSkipReason() {
    return "it is " + description;
  }

  private boolean matches(FileEntry file, String head) {
    if (this == WFDB) {
      return file.getExtension().matches("hea|atr")
          || file.path()
              .filter(path ->
                  file.name().endsWith(".dat")
                      && Files.exists(path.resolveSibling(file.getStem() + ".hea")))
              .isPresent();
    }
    return signature.matcher(head).lookingAt()
        && (this != NPZ || file.name().toLowerCase(Locale.ROOT).contains(".npz"))
        && (this != CIFAR
            || file.size() % (CIFAR_IMAGE_BYTES + 1) == 0
            || file.size() % (CIFAR_IMAGE_BYTES + 2) == 0);
  }
}
