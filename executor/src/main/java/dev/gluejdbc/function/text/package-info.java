/** The families of string functions. The common ones work on UTF-8 bytes, and share them where the result is a part. */
package dev.gluejdbc.function.text;
