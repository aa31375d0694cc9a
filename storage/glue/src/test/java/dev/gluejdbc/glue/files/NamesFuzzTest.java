package dev.gluejdbc.glue.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.gluejdbc.error.QueryException;
import dev.gluejdbc.error.SqlState;
import dev.gluejdbc.glue.catalog.GlueTypes;
import dev.gluejdbc.glue.store.Location;
import dev.gluejdbc.glue.store.PathNames;
import dev.gluejdbc.spi.Field;
import dev.gluejdbc.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives any text to the readers of Hive's types and of partitions' paths. See {@code docs/fuzzing.md}. */
class NamesFuzzTest {
    private static final List<String> SEEDS = List.of(
            "struct<a:int,`b``c`:array<decimal(9, 2)>,d:e:map<varchar(3),timestamp>>",
            "MAP < string , array<struct<x : double>> >",
            "day=2024-01-02/n=-17/t=2024-01-02 03%3A04%3A05/k%3D=a%2Fb%C3%A9%/z=__HIVE_DEFAULT_PARTITION__");

    static Stream<byte[]> seeds() {
        return SEEDS.stream().map(seed -> seed.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void splicesOfTheSeedsAreRead() {
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            String one = SEEDS.get(random.nextInt(SEEDS.size()));
            String other = SEEDS.get(random.nextInt(SEEDS.size()));
            int cut = random.nextInt(one.length());
            int start = random.nextInt(other.length() - 3);
            read(one.substring(0, cut)
                    + other.substring(start, start + random.nextInt(4))
                    + one.substring(cut + random.nextInt(2)));
        }
    }

    @EnabledIfSystemProperty(named = "fuzz", matches = "names")
    @Timeout(10)
    @MethodSource("seeds")
    @FuzzTest
    void guided(byte[] input) {
        read(new String(input, StandardCharsets.UTF_8));
    }

    private static void read(String text) {
        readType(text);
        assertThat(PathNames.unescape(PathNames.ofValue(text))).isEqualTo(text);
        new PathPartitions(
                List.of(),
                List.of(new Location("lake", text + "/f")),
                new PathPartitions.Options(Optional.empty(), List.of(), true));
    }

    /** A type that we can store must be stored so that it is read and stored again in the same way. */
    private static void readType(String text) {
        Type type = GlueTypes.parse(text);
        String spelt;
        try {
            spelt = GlueTypes.spell(new Field("c", type));
        } catch (QueryException refusal) {
            assertThat(refusal.state()).isNotEqualTo(SqlState.INTERNAL_ERROR);
            return;
        }
        assertThat(GlueTypes.spell(new Field("c", GlueTypes.parse(spelt))))
                .as(text)
                .isEqualTo(spelt);
    }
}
