package dev.gluejdbc.function.loop;

/** What C has for doubles and {@link Math} lacks. */
public final class FloatingPoint {
    private FloatingPoint() {}

    public static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    public static double roundHalfAway(double value) {
        double whole = truncate(value);
        return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
    }
}
