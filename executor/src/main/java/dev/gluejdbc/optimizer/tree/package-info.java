/** What all rules need: ways to walk and rebuild plans, and facts that can be read off them. */
package dev.gluejdbc.optimizer.tree;
