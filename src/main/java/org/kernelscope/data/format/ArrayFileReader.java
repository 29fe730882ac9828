package org.kernelscope.data.format;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;
import org.openlca.npy.NpyDataType;

/** Decodes an array file of any format to its variables. */
public final class ArrayFileReader {
  private ArrayFileReader() {}

  /** A format that stores no names gives variables that are named after the file. */
  public static List<Variable> read(FileEntry file, LoadContext context) {
    FileType type = context.detectType(file);
    return context.read(
        file,
        in ->
            switch (type) {
              case NPY ->
                  List.of(
                      NpyCodec.read(
                          getVariableName(file.name()), in, ArrayStorage.of(file, context)));
              case NPZ, ZIP ->
                  file.path().isPresent()
                      ? readNpz(file.path().get(), context)
                      : readNpz(new ZipInputStream(in), context);
              case IDX -> List.of(readIdx(file.name(), in, ArrayStorage.of(file, context)));
              case CIFAR -> readCifar(file, in, context);
              case MAT5 -> Mat5Reader.read(file.name(), in, context.findSpool());
              case MAT73, HDF5 -> Hdf5Reader.read(file, type == FileType.MAT73, context);
              case PNG, JPEG, GIF, TIFF, BMP, WEBP, PNM, WAV, TAR, TEXT ->
                  throw createError("%s is not a MAT, NumPy, HDF5 or IDX file.", file.name());
              case MAT4,
                  OCTAVE,
                  PICKLE,
                  ARFF,
                  TS,
                  LIBSVM,
                  EDF,
                  WFDB,
                  VOLUME,
                  DICOM,
                  OTHER_IMAGE,
                  OTHER_AUDIO,
                  OTHER_TABLE,
                  OTHER_ARCHIVE,
                  MARKUP,
                  EMPTY,
                  UNKNOWN ->
                  throw createError("%s cannot be read: %s.", file.name(), type.getSkipReason());
            });
  }

  /** Uses the zip's directory, because a streaming writer omits the sizes from the entries. */
  private static List<Variable> readNpz(Path path, LoadContext context) throws IOException {
    List<Variable> variables = new ArrayList<>();
    try (var zip = new ZipFile(path.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(member -> member.getName().endsWith(".npy")).toList()) {
        var checksum = new CRC32();
        var member =
            new FileEntry(
                path.getFileName() + "/" + entry.getName(),
                entry.getSize(),
                Optional.empty(),
                () -> new CheckedInputStream(zip.getInputStream(entry), checksum));
        variables.add(
            context.read(
                member,
                in ->
                    NpyCodec.read(getVariableName(entry.getName()), in, ArrayStorage.of(context))));
        if (!(variables.getLast() instanceof Variable.Unreadable)
            && checksum.getValue() != entry.getCrc()) {
          throw createError("%s is damaged: its checksum does not match.", member.name());
        }
      }
    }
    return variables;
  }

  private static List<Variable> readNpz(ZipInputStream zip, LoadContext context)
      throws IOException {
    List<Variable> variables = new ArrayList<>();
    for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
      if (entry.getName().endsWith(".npy")) {
        variables.add(
            NpyCodec.read(
                getVariableName(entry.getName()),
                new BufferedInputStream(zip),
                ArrayStorage.of(context)));
      }
    }
    return variables;
  }

  private static String getVariableName(String fileName) {
    return fileName.replaceFirst("(?i)\\.npy$", "");
  }

  /** MNIST's format: a type code, the axis lengths, and big-endian values. */
  private static Variable readIdx(String name, InputStream in, ArrayStorage storage)
      throws IOException {
    var data = new DataInputStream(in);
    data.skipNBytes(2);
    NpyDataType type =
        switch (data.readUnsignedByte()) {
          case 0x08 -> NpyDataType.u1;
          case 0x09 -> NpyDataType.i1;
          case 0x0b -> NpyDataType.i2;
          case 0x0c -> NpyDataType.i4;
          case 0x0d -> NpyDataType.f4;
          default -> NpyDataType.f8;
        };
    var shape = new int[data.readUnsignedByte()];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = data.readInt();
    }
    return NdArray.rowMajor(
        name,
        shape,
        storage.read(name, in, 4L * (shape.length + 1), shape, type, ByteOrder.BIG_ENDIAN));
  }

  /** A record is one label byte (CIFAR-10) or two (CIFAR-100), then three planes of 32 × 32. */
  private static List<Variable> readCifar(FileEntry file, InputStream in, LoadContext context)
      throws IOException {
    int labelCount = file.size() % (FileType.CIFAR_IMAGE_BYTES + 1) == 0 ? 1 : 2;
    int length = FileType.CIFAR_IMAGE_BYTES + labelCount;
    SizeLimits.requireImages(file.name(), file.size() / length, Size2D.square(32), 3);
    int[] shape = {(int) (file.size() / length), length};
    ElementAccessor bytes =
        ArrayStorage.of(file, context)
            .read(file.name(), in, 0, shape, NpyDataType.u1, ByteOrder.BIG_ENDIAN);
    if (IntStream.range(0, shape[0])
        .anyMatch(i -> bytes.get((long) i * length) >= 10 * labelCount)) {
      throw createError("%s cannot be read: %s.", file.name(), FileType.UNKNOWN.getSkipReason());
    }
    var records = new NdArray.StridedAxis(shape[0], length);
    var axes =
        List.of(
            records,
            new NdArray.StridedAxis(32, 32),
            new NdArray.StridedAxis(32, 1),
            new NdArray.StridedAxis(3, 1024));
    List<Variable> variables = new ArrayList<>();
    variables.add(new NdArray("images", axes, i -> bytes.get(i + labelCount), false));
    variables.add(
        new NdArray("labels", List.of(records), i -> bytes.get(i + labelCount - 1), false));
    if (labelCount == 2) {
      variables.add(new NdArray("coarse", List.of(records), bytes, false));
    }
    return variables;
  }
}
