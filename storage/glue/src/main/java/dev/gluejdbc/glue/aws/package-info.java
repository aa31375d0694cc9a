/**
 * Reaching AWS: who we are, where the services are, one set of network threads for all connections, and what to do when
 * a request fails. The SDK's own retries are off, because only {@link dev.gluejdbc.glue.aws.Retries} tells an endpoint
 * that is busy from one that is not there.
 */
package dev.gluejdbc.glue.aws;
