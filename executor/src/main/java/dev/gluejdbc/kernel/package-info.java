/** What a function is once its overload is chosen: a signature, and the loops that compute it over vectors. */
package dev.gluejdbc.kernel;
