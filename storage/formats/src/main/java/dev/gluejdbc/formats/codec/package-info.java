/** Compression, apart from any file format's way of naming it. */
package dev.gluejdbc.formats.codec;
