package dev.gluejdbc.glue.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluejdbc.error.QueryException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LocationTest {
    @Test
    void aKeyIsLiteralAndTheThreeSchemesAreOne() {
        assertThat(Location.parse("S3A://lake/a//../b%20c/")).isEqualTo(new Location("lake", "a//../b%20c"));
        assertThat(Location.parse("s3n://lake").child("f")).hasToString("s3://lake/f");
    }

    @Test
    void aSiblingWithALongerNameIsNotBelow() {
        Location table = Location.parse("s3://lake/t");

        assertThat(Location.parse("s3://lake/t/x").isBelow(table)).isTrue();
        assertThat(Stream.of("s3://lake/t_x/f", "s3://lake/t/", "s3://other/t/x")
                        .map(Location::parse))
                .noneMatch(other -> other.isBelow(table));
    }

    @Test
    void onlyABucketsNameMayStandWhereTheHostDoes() {
        for (String text : List.of("s3://host:80/f", "s3:///f", "hdfs://node/f")) {
            assertThatThrownBy(() -> Location.parse(text))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining(text);
        }
    }

    @Test
    void aRefusalDoesNotRepeatKeys() {
        for (String text : List.of("s3n://key:hunter2/x@host/f", "https://host/f?X-Amz-Signature=hunter2")) {
            assertThatThrownBy(() -> Location.parse(text))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining("host/f")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void anEmptyLocationIsNotTheWorkingDirectory() {
        assertThatThrownBy(() -> Location.parse("")).hasMessageContaining("cannot be empty");
    }

    @Test
    void aLocalPatternIsMadeAbsoluteAndNormalLikeAnyPath() {
        Location here = Location.of(Path.of(""));

        assertThat(Location.parse("*.csv")).isEqualTo(here.child("*.csv"));
        assertThat(Location.parse("a/../b/day=?//./*/../**/")).isEqualTo(here.child("b/day=?/**"));
        assertThat(Location.parse("file://" + here + "/x*")).isEqualTo(here.child("x*"));
    }
}
