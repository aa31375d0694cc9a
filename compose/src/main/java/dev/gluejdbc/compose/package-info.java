/**
 * Local stand-ins for AWS, shared by the tests and the benchmarks. {@code LocalAws} starts moto (Glue) and SeaweedFS
 * (S3), a {@code Lake} is one database with its own S3 prefix on them, and a {@code Proxy} in front of either server
 * records, delays or replaces what passes. {@code Faults} makes it spoil a share of the requests.
 */
package dev.gluejdbc.compose;
