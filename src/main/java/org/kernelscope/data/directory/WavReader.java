package org.kernelscope.data.directory;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.ImageSource;
import org.kernelscope.data.preprocess.GapFiller;
import org.kernelscope.data.preprocess.ImagePreprocessor;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.ExpectedInput;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ReadErrors;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SourceFormat;

/** Reads WAV files as signals with values from −1 to 1. */
final class WavReader {
  private record Recording(FileEntry file, float sampleRate, Size2D size, ImageSource signal) {}

  private WavReader() {}

  /** Unless tiled, all are cut or padded to one length, since resampling would change the pitch. */
  static Map<FileEntry, List<LoadedImage>> read(List<FileEntry> files, LoadContext context) {
    if (!context.isStreaming()) {
      SizeLimits.requireArray(
          "the recordings", files.stream().mapToDouble(FileEntry::size).sum(), 3);
    }
    List<Recording> recordings =
        context.map("Reading files", files.size(), i -> decode(files.get(i), context)).stream()
            .flatMap(Optional::stream)
            .toList();
    Map<FileEntry, List<LoadedImage>> items = new LinkedHashMap<>();
    if (recordings.isEmpty()) {
      return items;
    }
    Recording first = recordings.getFirst();
    Optional<SourceFormat> trainingFormat =
        context
            .findExpectedInput()
            .map(ExpectedInput::format)
            .filter(format -> format.size().height() == 1 && format.size().width() > 1);
    Size2D size =
        trainingFormat
            .map(SourceFormat::size)
            .orElseGet(() ->
                ImagePreprocessor.findModalSize(recordings.stream().map(Recording::size).toList()));
    if (trainingFormat.isPresent()
        && trainingFormat.get().sampleRate() > 0
        && trainingFormat.get().sampleRate() != first.sampleRate) {
      throw createError(
          "%s is sampled at %,.0f Hz, and the training data at %,.0f Hz: resample it.",
          first.file.name(), first.sampleRate, trainingFormat.get().sampleRate());
    }
    context.recordSampleRate(first.sampleRate);
    context.addNote("The sample rate is %,.0f Hz", first.sampleRate);
    for (Recording recording : recordings) {
      if (recording.sampleRate != first.sampleRate) {
        throw createError(
            "%s is sampled at %,.0f Hz and %s at %,.0f Hz: resample them to one rate.",
            first.file.name(), first.sampleRate, recording.file.name(), recording.sampleRate);
      }
      ImageSource signal = recording.signal;
      if (!recording.size.equals(size) && context.get(DataParameters.TILE).isEmpty()) {
        context.addWarning(
            "Lengths differ: recordings are cut, or padded with silence, to %,d samples",
            size.width());
        FloatImage whole = signal.load();
        signal =
            context.store(
                new FloatImage(
                    size,
                    whole.channels(),
                    Arrays.copyOf(whole.values(), size.width() * whole.channels())));
      }
      items.put(
          recording.file,
          List.of(new LoadedImage(recording.file.name(), signal, Annotation.EMPTY)));
    }
    return items;
  }

  private static Optional<Recording> decode(FileEntry file, LoadContext context) {
    try (var in =
        AudioSystem.getAudioInputStream(new ByteArrayInputStream(context.readBytes(file)))) {
      float rate = in.getFormat().getSampleRate();
      int channels = in.getFormat().getChannels();
      var size = new Size2D(1, Math.clamp(in.getFrameLength(), 1, Integer.MAX_VALUE));
      SizeLimits.requireImages("it", 1, size, channels);
      var format =
          new AudioFormat(
              AudioFormat.Encoding.PCM_FLOAT, rate, 32, channels, 4 * channels, rate, true);
      var bytes = new byte[size.width() * channels * Float.BYTES];
      new DataInputStream(AudioSystem.getAudioInputStream(format, in)).readFully(bytes);
      var values = new float[size.width() * channels];
      ByteBuffer.wrap(bytes).asFloatBuffer().get(values);
      return Optional.of(
          new Recording(
              file,
              rate,
              size,
              context.store(
                  GapFiller.fill(new FloatImage(size, channels, values), file.name(), context))));
    } catch (IOException | UnsupportedAudioFileException | RuntimeException e) {
      context.throwIfCancelled();
      context.addSkippedFile(file.name(), ReadErrors.describeCause(e));
      return Optional.empty();
    }
  }
}
