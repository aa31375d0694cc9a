package dev.gluejdbc.glue.fetch;

import dev.gluejdbc.glue.store.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Turns wanted ranges into requests: near ones merge, since a round trip costs more than the gap, and huge ones split. */
final class Requests {
    static final int MAX_GAP_BYTES = 512 << 10;

    /** One connection moves less than 100 MB a second, so beyond this several are faster. */
    static final int MAX_REQUEST_BYTES = 8 << 20;

    private Requests() {}

    static List<List<Slice>> of(List<Slice> wanted) {
        List<List<Slice>> requests = new ArrayList<>();
        List<Slice> request = new ArrayList<>();
        for (Slice slice : wanted.stream()
                .flatMap(Requests::cut)
                .sorted(Comparator.comparingLong(Slice::offset))
                .toList()) {
            if (request.isEmpty() || !joins(request, slice)) {
                request = new ArrayList<>();
                requests.add(request);
            }
            request.add(slice);
        }
        return requests;
    }

    /** With the gaps, which are sent too. */
    static long bytesOf(List<Slice> request) {
        return request.get(request.size() - 1).end() - request.get(0).offset();
    }

    private static boolean joins(List<Slice> request, Slice slice) {
        long gap = slice.offset() - request.get(request.size() - 1).end();
        return gap >= 0 && gap <= MAX_GAP_BYTES && slice.end() - request.get(0).offset() <= MAX_REQUEST_BYTES;
    }

    private static Stream<Slice> cut(Slice slice) {
        return LongStream.iterate(0, done -> done < slice.length(), done -> done + MAX_REQUEST_BYTES)
                .mapToObj(done -> new Slice(
                        slice.offset() + done,
                        (int) Math.min(MAX_REQUEST_BYTES, slice.length() - done),
                        slice.target(),
                        slice.targetStart() + (int) done));
    }
}
