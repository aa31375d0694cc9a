package dev.gluejdbc.glue.aws;

import org.jspecify.annotations.Nullable;

/**
 * Whose a statement's cache entries are. A request that is under way can be signed again by another principal, after its
 * entry's key was made. So an identity can be withdrawn: it then equals only itself, and no other statement finds an
 * entry that holds it. Its hash never changes.
 */
final class CacheIdentity {
    private final Object owner;
    private volatile boolean withdrawn;

    CacheIdentity(Object owner) {
        this.owner = owner;
    }

    /** To be told before the keys sign anything. */
    void noteSigner(Lease lease) {
        if (!lease.owner().equals(owner)) {
            withdrawn = true;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof CacheIdentity that && !withdrawn && !that.withdrawn && owner.equals(that.owner));
    }

    @Override
    public int hashCode() {
        return owner.hashCode();
    }
}
