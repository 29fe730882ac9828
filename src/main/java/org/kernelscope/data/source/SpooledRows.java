package org.kernelscope.data.source;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of a table in a spool file. Each thread keeps the row that it read last. */
public final class SpooledRows extends AbstractList<float[]> {
  private final SpoolFile spool;
  private final List<Location> locations = new ArrayList<>();

  @SuppressWarnings("ThreadLocalUsage") // The cached row belongs to this table.
  private final ThreadLocal<Map.Entry<Integer, float[]>> lastRow =
      ThreadLocal.withInitial(() -> Map.entry(-1, new float[0]));

  private record Location(long position, int length) {}

  public SpooledRows(SpoolFile spool) {
    this.spool = spool;
  }

  @Override
  public boolean add(float[] row) {
    return locations.add(new Location(spool.append(row), row.length));
  }

  @Override
  public float[] get(int index) {
    if (lastRow.get().getKey() != index) {
      Location location = locations.get(index);
      lastRow.set(Map.entry(index, spool.readFloats(location.position, location.length)));
    }
    return lastRow.get().getValue();
  }

  @Override
  public int size() {
    return locations.size();
  }
}
