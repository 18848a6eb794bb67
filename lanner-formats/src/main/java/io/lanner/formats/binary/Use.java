package io.lanner.formats.binary;

import io.lanner.formats.mapping.Shape;

/** A part of the tree, or a class of the stream, with the shape that it is read in. The first goes by identity. */
record Use(Object source, Shape shape) {}
