package dev.gluejdbc.function.loop;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.vector.BytesVector;
import dev.gluejdbc.vector.DoubleVector;
import dev.gluejdbc.vector.FlatVector;
import dev.gluejdbc.vector.LongVector;
import dev.gluejdbc.vector.WideVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a kernel's work: its arguments, by position, and the place for its result. */
public final class Row {
    private final FlatVector[] arguments;
    private final FlatVector result;
    private final Slice[] slices;
    private int row;

    Row(FlatVector[] arguments, FlatVector result) {
        this.arguments = arguments;
        this.result = result;
        slices = new Slice[arguments.length];
        for (int index = 0; index < slices.length; index++) {
            slices[index] = new Slice();
        }
    }

    void moveTo(int row) {
        this.row = row;
    }

    public int size() {
        return arguments.length;
    }

    public boolean isNull(int argument) {
        return arguments[argument].isNull(row);
    }

    public long getLong(int argument) {
        return ((LongVector) arguments[argument]).values()[row];
    }

    public double getDouble(int argument) {
        return ((DoubleVector) arguments[argument]).values()[row];
    }

    public Wide getWide(int argument) {
        return new Wide(arguments[argument], row);
    }

    public Interval getInterval(int argument) {
        WideVector vector = (WideVector) arguments[argument];
        long packed = vector.high()[row];
        return new Interval(Interval.months(packed), Interval.days(packed), vector.low()[row]);
    }

    /** Valid until the same argument is next asked for. */
    public Slice getSlice(int argument) {
        BytesVector vector = (BytesVector) arguments[argument];
        return slices[argument].view(vector.data(), vector.starts()[row], vector.lengths()[row]);
    }

    public String getString(int argument) {
        return getSlice(argument).toString();
    }

    public Object getBoxed(int argument) {
        return Objects.requireNonNull(arguments[argument].get(row));
    }

    public int compare(int argument, int otherArgument) {
        return arguments[argument].compare(row, arguments[otherArgument], row);
    }

    public void setNull() {
        result.setNull(row);
    }

    public void setLong(long value) {
        ((LongVector) result).values()[row] = value;
    }

    public void setBoolean(boolean value) {
        setLong(value ? 1 : 0);
    }

    public void setDouble(double value) {
        ((DoubleVector) result).values()[row] = value;
    }

    public void setWide(Wide value) {
        value.store(result, row);
    }

    public void setToArgument(int argument) {
        result.copy(arguments[argument], row, row);
    }

    /** Shares bytes {@code from} to {@code to} of the first argument. A kernel that does so does it for all rows. */
    public void setToPart(int from, int to) {
        BytesVector whole = (BytesVector) arguments[0];
        BytesVector part = (BytesVector) result;
        part.borrow(whole.data());
        part.starts()[row] = whole.starts()[row] + from;
        part.lengths()[row] = to - from;
    }

    public void setToCopy(Slice source, int from, int to) {
        ((BytesVector) result).set(row, source.data(), source.start() + from, to - from);
    }

    /** Takes text that was put together in a builder, without making a String of it if it is ASCII. */
    void setText(StringBuilder text) {
        int length = text.length();
        int start = ((BytesVector) result).allocate(row, length);
        byte[] output = output();
        int bits = 0;
        for (int index = 0; index < length; index++) {
            char next = text.charAt(index);
            output[start + index] = (byte) next;
            bits |= next;
        }
        if (bits > Byte.MAX_VALUE) {
            setBoxed(text.toString());
        }
    }

    /** Makes the result a string of the given length, and returns where in {@link #output} to write it. */
    public int allocate(long length) {
        BytesVector bytes = (BytesVector) result;
        bytes.makeRoom(length);
        return bytes.allocate(row, (int) length);
    }

    /** Adds to the string that was {@linkplain #allocate allocated} last, and returns its length. */
    public int append(Slice source, int from, int to) {
        BytesVector bytes = (BytesVector) result;
        int start = bytes.starts()[row];
        int target = bytes.allocate(row, to - from);
        int length = source.copyTo(from, to, bytes.data(), target) - start;
        bytes.starts()[row] = start;
        bytes.lengths()[row] = length;
        return length;
    }

    public byte[] output() {
        return ((BytesVector) result).data();
    }

    /** Takes the box of the result's type, or for convenience a String, a byte array or a Boolean. */
    public void setBoxed(@Nullable Object value) {
        if (value instanceof String text) {
            result.set(row, Bytes.of(text));
        } else if (value instanceof byte[] bytes) {
            result.set(row, new Bytes(bytes));
        } else if (value instanceof Boolean truth) {
            setBoolean(truth);
        } else {
            result.set(row, value);
        }
    }
}
