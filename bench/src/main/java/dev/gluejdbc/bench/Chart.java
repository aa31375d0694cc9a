package dev.gluejdbc.bench;

/** The scoreboard as SVG. Bars start at 1 on a logarithmic scale, so that a win and a loss of one size look alike. */
record Chart(String title, Scoreboard board) {
    private static final int WIDTH = 960;
    private static final int TOP = 76;
    private static final int ROW_HEIGHT = 26;
    private static final int RATIOS_END = 436;
    private static final int X_OF_ONE = 690;
    private static final int PIXELS_PER_DOUBLING = 48;
    private static final int MAX_DOUBLINGS = 5;
    private static final String MET = "#0072b2";
    private static final String MISSED = "#d55e00";

    String svg() {
        int bottom = TOP + ROW_HEIGHT * Target.values().length;
        StringBuilder svg = new StringBuilder("""
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="16" y="24" font-size="15" font-weight="bold">%s</text>
            <text x="16" y="44">Left is faster. A blue bar meets its target and an orange one misses it. The black mark is the target, and the ring is the worst query.</text>
            """.formatted(WIDTH, bottom + 12, title));
        for (int doublings = -MAX_DOUBLINGS; doublings <= MAX_DOUBLINGS; doublings++) {
            int x = x(Math.pow(2, doublings));
            svg.append("<path d=\"M%d %dV%d\" stroke=\"%s\"/>\n"
                    .formatted(x, TOP, bottom, doublings == 0 ? "#555" : "#ddd"));
            svg.append(text(x, TOP - 6, "middle", (doublings < 0 ? "1/" : "") + (1 << Math.abs(doublings))));
        }
        int top = TOP;
        for (Target target : Target.values()) {
            svg.append(row(target, top + ROW_HEIGHT / 2));
            top += ROW_HEIGHT;
        }
        return svg.append("</svg>\n").toString();
    }

    private String row(Target target, int y) {
        return text(16, y + 4, "start", target.work + " / " + target.peer)
                + board.score(target)
                        .map(score -> figures(target, score, y))
                        .orElse(text(X_OF_ONE + 150, y + 4, "end", "not measured"))
                + "<path d=\"M%d %dv22\" stroke=\"black\" stroke-width=\"2\"/>\n".formatted(x(target.limit), y - 11);
    }

    private static String figures(Target target, Score score, int y) {
        if (score.failed()) {
            return text(RATIOS_END, y + 4, "end", "failed");
        }
        int end = x(score.ratio());
        return text(RATIOS_END, y + 4, "end", Report.figure(score.ratio(), 2))
                + "<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-width=\"14\"/>\n"
                        .formatted(X_OF_ONE, y, end, target.isMetBy(score) ? MET : MISSED)
                + (score.worstQuery().isEmpty()
                        ? ""
                        : "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"white\" stroke=\"black\"/>\n"
                                .formatted(x(score.worstRatio()), y));
    }

    private static String text(int x, int y, String anchor, String words) {
        return "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n".formatted(x, y, anchor, words);
    }

    private static int x(double ratio) {
        double doublings = Math.max(-MAX_DOUBLINGS, Math.min(MAX_DOUBLINGS, Math.log(ratio) / Math.log(2)));
        return X_OF_ONE + (int) Math.round(doublings * PIXELS_PER_DOUBLING);
    }
}
