package dev.gluejdbc.glue.aws;

import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.HeadBucketRequest;

/**
 * After a redirect that names no region, the SDK sends a HeadBucket and expects to be redirected again. If that succeeds
 * instead, it never completes the first request. We send no HeadBucket ourselves, so any that succeeds is made to fail.
 */
final class VagueRedirects implements ExecutionInterceptor {
    @Override
    public void afterUnmarshalling(Context.AfterUnmarshalling context, ExecutionAttributes attributes) {
        if (context.request() instanceof HeadBucketRequest) {
            throw RetryableException.create("it was redirected to no region");
        }
    }
}
