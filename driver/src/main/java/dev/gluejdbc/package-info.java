/** The public Java API: {@link dev.gluejdbc.GlueDriver}. All other classes may change in any release. */
package dev.gluejdbc;
