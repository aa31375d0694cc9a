package dev.gluejdbc.binder;

import dev.gluejdbc.expression.Literal;
import dev.gluejdbc.spi.Relation;
import dev.gluejdbc.spi.TableFunction;
import dev.gluejdbc.spi.View;
import java.util.List;

/** What names mean to one statement. A method that finds nothing throws, and suggests the closest name. */
public interface Namespace {
    /** The table or view that a name of one or more parts stands for. */
    Relation relation(List<String> name);

    /** The name is in lower case. */
    TableFunction tableFunction(String name);

    /** What names mean in the query of a view. */
    Namespace inside(View view);

    String currentCatalog();

    String currentSchema();

    /** The value of {@code current_setting(name)}. */
    Literal setting(String name);
}
