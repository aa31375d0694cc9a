/**
 * Reaching AWS: who we are, where the services are, one set of network threads for all connections, and what to do when
 * a request fails. The SDK's own retries are off, because only {@link dev.gluejdbc.glue.aws.Retries} tells an endpoint
 * that is busy from one that is not there.
 *
 * <p>Signing in has three steps. {@code SignIn} turns settings, a secret and the CLI's files into a {@code KeySource},
 * which is a value. {@code Sessions} keeps the keys of each source for all connections. {@code Credentials} hands them
 * to one statement's requests, and has them renewed.
 */
package dev.gluejdbc.glue.aws;
