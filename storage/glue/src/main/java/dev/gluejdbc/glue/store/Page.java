package dev.gluejdbc.glue.store;

import java.util.List;
import java.util.Optional;

/**
 * Part of a listing. It may hold no files and yet not be the last.
 *
 * @param files in the store's own order, without folder markers
 * @param next asks for the next page
 */
public record Page(List<StoredFile> files, Optional<String> next) {}
