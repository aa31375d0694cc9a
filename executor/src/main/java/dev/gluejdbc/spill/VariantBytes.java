package dev.gluejdbc.spill;

import dev.gluejdbc.type.Bytes;
import dev.gluejdbc.type.DecimalType;
import dev.gluejdbc.type.Int128;
import dev.gluejdbc.type.Interval;
import dev.gluejdbc.type.SimpleType;
import dev.gluejdbc.type.Type;
import dev.gluejdbc.type.Variant;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A VARIANT as bytes and back, with the exact type of each leaf. */
final class VariantBytes {
    private static final SimpleType[] SIMPLE_TYPES = SimpleType.values();

    /** A node starts with one of these, or else with the ordinal of its simple type. */
    private static final byte ABSENT = -1;

    private static final byte ARRAY = -2;
    private static final byte MEMBERS = -3;
    private static final byte DECIMAL = -4;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private VariantBytes() {}

    static byte[] of(Variant value) {
        VariantBytes bytes = new VariantBytes();
        bytes.write(value);
        return bytes.out.toByteArray();
    }

    @SuppressWarnings("EnumOrdinal") // The bytes are read by this very process.
    private void write(Variant value) {
        if (value instanceof Variant.Array array) {
            out.write(ARRAY);
            write(array.elements().size(), Integer.BYTES);
            array.elements().forEach(this::write);
        } else if (value instanceof Variant.Members object) {
            out.write(MEMBERS);
            write(object.byName().size(), Integer.BYTES);
            object.byName().forEach((name, member) -> {
                write(name.length(), Integer.BYTES);
                name.chars().forEach(character -> write(character, Character.BYTES));
                write(member);
            });
        } else if (value instanceof Variant.Scalar leaf) {
            out.writeBytes(
                    leaf.type() instanceof DecimalType decimal
                            ? new byte[] {DECIMAL, (byte) decimal.precision(), (byte) decimal.scale()}
                            : new byte[] {(byte) ((SimpleType) leaf.type()).ordinal()});
            writeBoxed(leaf.value());
        } else {
            out.write(ABSENT);
        }
    }

    private void writeBoxed(Object boxed) {
        if (boxed instanceof Bytes bytes) {
            write(bytes.array().length, Integer.BYTES);
            out.writeBytes(bytes.array());
        } else if (boxed instanceof Int128 wide) {
            write(wide.high(), Long.BYTES);
            write(wide.low(), Long.BYTES);
        } else if (boxed instanceof Interval interval) {
            write(interval.months(), Integer.BYTES);
            write(interval.days(), Integer.BYTES);
            write(interval.microseconds(), Long.BYTES);
        } else {
            write(boxed instanceof Double real ? Double.doubleToRawLongBits(real) : (Long) boxed, Long.BYTES);
        }
    }

    private void write(long number, int width) {
        for (int index = 0; index < width; index++) {
            out.write((int) (number >>> (index * Byte.SIZE)));
        }
    }

    /** The buffer is little-endian. */
    static Variant read(ByteBuffer in) {
        byte kind = in.get();
        return switch (kind) {
            case ABSENT -> Variant.Absent.NULL;
            case ARRAY -> {
                List<Variant> elements = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    elements.add(read(in));
                }
                yield new Variant.Array(elements);
            }
            case MEMBERS -> {
                SortedMap<String, Variant> byName = new TreeMap<>();
                for (int left = in.getInt(); left > 0; left--) {
                    StringBuilder name = new StringBuilder();
                    for (int characters = in.getInt(); characters > 0; characters--) {
                        name.append(in.getChar());
                    }
                    byName.put(name.toString(), read(in));
                }
                yield new Variant.Members(byName);
            }
            default -> {
                Type type = kind == DECIMAL ? new DecimalType(in.get(), in.get()) : SIMPLE_TYPES[kind];
                yield new Variant.Scalar(type, readBoxed(type, in));
            }
        };
    }

    private static Object readBoxed(Type type, ByteBuffer in) {
        return switch (type.form()) {
            case LONG -> Long.valueOf(in.getLong());
            case DOUBLE -> Double.valueOf(in.getDouble());
            case WIDE -> new Int128(in.getLong(), in.getLong());
            case INTERVAL -> new Interval(in.getInt(), in.getInt(), in.getLong());
            default -> {
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                yield new Bytes(bytes);
            }
        };
    }
}
