package dev.gluejdbc.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTest {
    private static Optional<String> difference(String actual, String expected) throws SQLException {
        try (Connection duckDb = DuckDb.connect();
                Statement statement = duckDb.createStatement()) {
            return Answer.of(statement, actual).differenceFrom(Answer.of(statement, expected));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            VALUES (1)            | VALUES (1), (1)
            VALUES (1), (2)       | VALUES (2), (1)
            SELECT 1, 2           | SELECT 1
            SELECT 1.50           | SELECT 1.5
            SELECT 1.5::DOUBLE    | SELECT 1.5
            SELECT 1.00000001e0   | SELECT 1e0
            SELECT 'nan'::DOUBLE  | SELECT 1e0
            SELECT 1e0            | SELECT 'inf'::DOUBLE
            SELECT NULL           | SELECT 'null'
            """)
    void aDifferenceIsFound(String actual, String expected) throws SQLException {
        assertThat(difference(actual, expected)).isPresent();
    }

    @Test
    void theLastBitsOfADoubleAndTheWidthOfAnIntegerDoNotCount() throws SQLException {
        assertThat(difference("SELECT 0.1e0 + 0.2e0, 1::HUGEINT, NULL", "SELECT 0.3e0, 1, NULL"))
                .isEmpty();
    }

    @Test
    void aDecimalStandsForADoubleOnlyWhereAllowedAndToItsLastDigit() {
        Answer exact = new Answer(List.of(List.of(25.522005)));
        Answer rounded = new Answer(List.of(List.of("25.52")));
        assertThat(rounded.differenceFrom(exact)).isPresent();
        assertThat(rounded.differenceFrom(exact.allowingRounding())).isEmpty();
        assertThat(new Answer(List.of(List.of("25.54"))).differenceFrom(exact.allowingRounding()))
                .isPresent();
    }
}
