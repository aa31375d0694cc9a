package dev.gluejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long VALUES list is packed by the lexer and stored by the binder. It must mean what a short one does. */
class LongValuesTest extends ConnectedTest {
    private static final int ROWS = 2100;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1|3000000000",
                "1|-2.50",
                "0.5|1e3",
                "NULL|true",
                "NULL|NULL",
                "1|'7'",
                "1::TINYINT|5",
                "1::TINYINT|500",
                "'it''s'|'é😀'",
                "N'a'|'b'",
                "x'ff'|NULL",
                "DATE '2024-02-29'|TIMESTAMP '2024-02-29 01:02:03'",
                "TIME '01:02:03'|'04:05'",
                "NULL|170141183460469231731687303715884105727",
                "'[1]'::INT[]|NULL",
                "1|1 + 1",
                "1|(SELECT 2.5)"
            })
    void theLastRowChangesTypesAndValuesAsInAShortList(String cells) throws SQLException {
        String usual = "(" + cells.split("\\|")[0] + "), ";
        String last = "(" + cells.split("\\|")[1] + ")";

        assertThat(typedValues(usual.repeat(ROWS) + last)).isEqualTo(typedValues(usual + usual + last));
    }

    private List<String> typedValues(String rows) throws SQLException {
        return read(
                statement.executeQuery("SELECT DISTINCT concat(typeof(col0), ' ', col0::VARCHAR) AS v FROM (VALUES "
                        + rows + ") ORDER BY v"),
                "v");
    }

    @Test
    void rowsKeepTheirOrderAroundThoseThatAreMoreThanLiterals() throws SQLException {
        String rows = IntStream.range(0, 3 * ROWS)
                .mapToObj(row -> row == 3000 ? "(?, DEFAULT)" : "(%d, '%<d.5')".formatted(row))
                .collect(Collectors.joining(", "));
        statement.execute("CREATE TABLE t (a BIGINT, b DOUBLE)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES " + rows + ",");
        insert.setInt(1, 3000);

        assertThat(insert.executeUpdate()).isEqualTo(3 * ROWS);

        List<Integer> odd = new ArrayList<>();
        ResultSet result = statement.executeQuery("FROM t");
        for (int row = 0; result.next(); row++) {
            assertThat(result.getInt(1)).isEqualTo(row);
            if (result.getDouble(2) != row + 0.5) {
                odd.add(row);
            }
        }
        assertThat(odd).containsExactly(3000);
    }

    @Test
    void aMistakeInALateRowIsNamed() throws SQLException {
        statement.execute("CREATE TABLE t (a INT)");
        String start = "INSERT INTO t VALUES " + "(1),\n".repeat(ROWS);

        assertState("42601", () -> statement.execute(start + "(1), (2, 3)"))
                .hasMessageContaining("line 2101, column 7");
        assertState("42601", () -> statement.execute(start + "(1) (2)")).hasMessageContaining("line 2101, column 5");
        assertState("22018", () -> statement.execute(start + "('seven')")).hasMessageContaining("seven");
        assertThat(row("SELECT count(*) FROM t").getInt(1)).isZero();
    }

    @Test
    void whatFollowsTheListIsNotTakenForRows() throws SQLException {
        String rows = "(1), ".repeat(ROWS) + "(1)";

        assertThat(row("SELECT sum(col0 + x) FROM VALUES " + rows
                                + ", (SELECT 2 AS x) WHERE (col0, x) IN ((1, 2), (3, 4)) AND {fn abs(-1)} = 1")
                        .getInt(1))
                .isEqualTo(3 * (ROWS + 1));
    }
}
