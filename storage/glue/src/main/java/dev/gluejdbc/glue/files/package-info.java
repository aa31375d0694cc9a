/** Table functions that read files without a catalog. */
package dev.gluejdbc.glue.files;
