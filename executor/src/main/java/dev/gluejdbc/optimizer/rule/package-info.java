/**
 * Rewrites that always pay, whatever the tables hold. A {@link dev.gluejdbc.optimizer.rule.Rule} looks at one node and
 * its inputs; the others need the whole plan and walk it themselves.
 */
package dev.gluejdbc.optimizer.rule;
