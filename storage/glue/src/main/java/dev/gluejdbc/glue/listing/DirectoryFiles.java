package dev.gluejdbc.glue.listing;

import dev.gluejdbc.glue.io.Futures;
import dev.gluejdbc.glue.scan.AgreedFiles;
import dev.gluejdbc.glue.scan.DataFile;
import dev.gluejdbc.glue.store.Page;
import dev.gluejdbc.glue.store.StoredFile;
import dev.gluejdbc.runtime.MemoryBudget;
import dev.gluejdbc.runtime.QueryContext;
import dev.gluejdbc.spi.Condition;
import dev.gluejdbc.spi.Poll;
import dev.gluejdbc.spi.Source;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The data files of some directories, in order, with the listings of the next few already under way. */
final class DirectoryFiles implements Source<DataFile> {
    private static final int MAX_LISTINGS = 32;
    private static final int MAX_EARLY_LISTINGS = 4;

    /** How many directories a query with a limit tries one by one, before a listing of them all is worth starting. */
    private static final int FIRST_FEW = 4;

    private final List<Directory> directories;
    private final Directories table;
    private final Listings listings;
    private final AgreedFiles agreed;
    private final MemoryBudget memory;
    private final boolean limited;
    private final List<Condition> tightening;
    private final List<SharedListing> shared;

    /** A page for each directory from the current one on. */
    private final Deque<CompletableFuture<Page>> pages = new ArrayDeque<>();

    private Iterator<DataFile> listed = Collections.emptyIterator();
    private Optional<String> token = Optional.empty();
    private int current;
    private int pageNumber;
    private long fingerprint;

    /** @param tightening hints that may yet rule out directories, which are then not listed */
    DirectoryFiles(
            List<Directory> directories,
            Directories table,
            Listings listings,
            boolean limited,
            List<Condition> tightening,
            QueryContext context) {
        this.directories = directories;
        this.table = table;
        this.listings = listings;
        this.agreed = listings.agreedFiles();
        this.memory = context.memory();
        this.limited = limited;
        this.tightening = tightening;
        this.shared = SharedListing.of(directories, table.layout(), listings, context);
    }

    @Override
    public Poll<DataFile> poll() {
        if (listed.hasNext()) {
            return Poll.ready(listed.next());
        }
        if (current == directories.size()) {
            return Poll.finished();
        }
        Directory directory = directories.get(current);
        if (!isInsideDirectory() && !isWanted(directory)) {
            // Its page is not cancelled, since that may be part of the shared listing.
            pages.pollFirst();
            current++;
            return Poll.again();
        }
        listAhead(directory);
        if (!pages.getFirst().isDone()) {
            return Poll.blocked(pages.getFirst());
        }
        Page page = agreed.page(directory.location(), pageNumber, Futures.result(pages.getFirst()), memory);
        table.layout().check(directory.location(), page);
        CompletableFuture<Layout> layout = table.layout().hasDataInSubdirectories(directory.location(), page.files())
                ? table.wholeLayout()
                : CompletableFuture.completedFuture(table.layout());
        if (!layout.isDone()) {
            return Poll.blocked(layout);
        }
        pages.removeFirst();
        List<StoredFile> data = Futures.result(layout).dataOf(directory.location(), page.files());
        listed = data.stream().map(directory::file).iterator();
        token = page.next();
        pageNumber++;
        fingerprint += AgreedFiles.fingerprint(data);
        if (token.isEmpty()) {
            agreed.requireSame(directory.location(), fingerprint);
            pageNumber = 0;
            fingerprint = 0;
            current++;
        }
        return listed.hasNext() ? Poll.ready(listed.next()) : Poll.again();
    }

    /** Whether more files may come of the directory that the latest was in. */
    boolean isInsideDirectory() {
        return listed.hasNext() || pageNumber > 0;
    }

    private boolean isWanted(Directory directory) {
        return tightening.stream().allMatch(hint -> hint.mayMatch(directory.constants()));
    }

    private void listAhead(Directory directory) {
        if (token.isPresent()) {
            pages.addFirst(listings.page(directory.store(), directory.location(), token));
            token = Optional.empty();
        }
        int widest = !directory.store().isRemote() ? 1 : listings.hasScanBegun() ? MAX_LISTINGS : MAX_EARLY_LISTINGS;
        int window = limited ? Math.min(widest, Math.max(1, current)) : widest;
        for (int next = current + pages.size();
                next < directories.size()
                        && pages.size() < window
                        && (next == current || isWanted(directories.get(next)));
                next++) {
            pages.addLast(firstPage(directories.get(next), limited && current < FIRST_FEW));
        }
    }

    private CompletableFuture<Page> firstPage(Directory directory, boolean alone) {
        Supplier<CompletableFuture<Page>> own = () -> listings.firstPage(directory);
        Optional<SharedListing> serving = shared.stream()
                .filter(listing -> listing.serves(directory.location()))
                .findAny();
        return alone || serving.isEmpty()
                ? own.get()
                : Futures.chain(
                        serving.get().filesOf(directory.location()),
                        found -> found.map(CompletableFuture::completedFuture).orElseGet(own));
    }

    @Override
    public void close() {
        shared.forEach(SharedListing::close);
        pages.forEach(page -> page.cancel(true));
    }
}
