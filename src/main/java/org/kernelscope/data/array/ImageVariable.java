package org.kernelscope.data.array;

import java.util.Map;
import org.kernelscope.data.format.Variable;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;

/** One variable of images, with the lists that describe them. */
record ImageVariable(
    Variable images, DataPartition partition, Map<Role, Variable.StringArray> columns) {}
