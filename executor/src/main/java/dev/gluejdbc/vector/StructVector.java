package dev.gluejdbc.vector;

import dev.gluejdbc.type.Items;
import dev.gluejdbc.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One vector for each member, row for row. Where the struct is NULL, its members' slots and masks are unspecified. */
public final class StructVector extends FlatVector {
    private final FlatVector[] own;
    private final FlatVector[] members;
    /** Where one is present, it stands in for the member. */
    private final @Nullable DeferredVector[] deferred;
    /** For gathering deferred members. Each is made when first needed. */
    private final @Nullable DeferredVector[] gathered;

    StructVector(List<Type> types) {
        own = types.stream().map(FlatVector::of).toArray(FlatVector[]::new);
        members = own.clone();
        deferred = new DeferredVector[own.length];
        gathered = new DeferredVector[own.length];
    }

    public int width() {
        return members.length;
    }

    public FlatVector member(int index) {
        DeferredVector values = deferred[index];
        return values == null ? members[index] : values.flat();
    }

    /** A member in the encoding in which it came. */
    public Vector encodedMember(int index) {
        DeferredVector values = deferred[index];
        return values == null ? members[index] : values.asGiven();
    }

    /** Takes someone's vector as a member until the next reset, during which this vector must not be appended to. */
    public void borrow(int index, FlatVector values) {
        members[index] = values;
        deferred[index] = null;
    }

    /** The same for a member that may be a dictionary. */
    public void borrow(int index, DeferredVector values) {
        deferred[index] = values;
    }

    @Override
    public void announceGrowthTo(LongConsumer listener) {
        super.announceGrowthTo(listener);
        for (FlatVector member : own) {
            member.announceGrowthTo(listener);
        }
    }

    @Override
    public void reset(int rows) {
        super.reset(rows);
        for (int index = 0; index < own.length; index++) {
            own[index].reset(rows);
            members[index] = own[index];
            deferred[index] = null;
        }
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        int order = 0;
        for (int index = 0; order == 0 && index < members.length; index++) {
            order = member(index).compareNullsLast(row, ((StructVector) other).member(index), otherRow);
        }
        return order;
    }

    @Override
    public long hash(int row) {
        long hash = 0;
        for (int index = 0; index < own.length; index++) {
            hash = Hashing.combine(hash, member(index).hashNullable(row));
        }
        return hash;
    }

    @Override
    void resize(int rows) {
        for (FlatVector member : own) {
            member.grow(rows);
        }
    }

    @Override
    Object box(int row) {
        List<@Nullable Object> values = new ArrayList<>(members.length);
        for (int index = 0; index < own.length; index++) {
            values.add(member(index).get(row));
        }
        return new Items(values);
    }

    @Override
    void unbox(int row, Object boxed) {
        for (int index = 0; index < own.length; index++) {
            own[index].set(row, ((Items) boxed).values().get(index));
        }
    }

    @Override
    void gatherValues(FlatVector source, int[] rows, int count) {
        StructVector from = (StructVector) source;
        for (int index = 0; index < own.length; index++) {
            DeferredVector values = from.deferred[index];
            if (values != null && values.asGiven() instanceof DictionaryVector) {
                deferred[index] = gatheredMember(index).gather(values, rows, count);
            } else {
                own[index].gather(from.member(index), rows, count);
            }
        }
    }

    private DeferredVector gatheredMember(int index) {
        DeferredVector values = gathered[index];
        if (values == null) {
            values = new DeferredVector(() -> own[index]);
            gathered[index] = values;
        }
        return values;
    }

    @Override
    void copyValue(FlatVector source, int sourceRow, int row) {
        for (int index = 0; index < own.length; index++) {
            own[index].copy(((StructVector) source).member(index), sourceRow, row);
        }
    }

    @Override
    void copyValues(FlatVector source, int sourceRow, int row, int count) {
        for (int index = 0; index < own.length; index++) {
            own[index].copyRange(((StructVector) source).member(index), sourceRow, row, count);
        }
    }

    @Override
    long valueBytes() {
        long bytes = 0;
        for (FlatVector member : own) {
            bytes += member.retainedBytes();
        }
        return bytes;
    }

    @Override
    public void forget(int row) {
        super.forget(row);
        for (FlatVector member : own) {
            member.forget(row);
        }
    }

    @Override
    long valueContentBytes(int row) {
        long bytes = 0;
        for (int index = 0; index < own.length; index++) {
            bytes += member(index).contentBytes(row);
        }
        return bytes;
    }

    @Override
    public long slotBytes() {
        long bytes = 1;
        for (FlatVector member : members) {
            bytes += member.slotBytes();
        }
        return bytes;
    }

    @Override
    public long writtenBytes() {
        long bytes = 0;
        for (FlatVector member : own) {
            bytes += member.writtenBytes();
        }
        return bytes;
    }
}
