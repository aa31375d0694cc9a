package dev.gluejdbc.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DatesTest {
    @Test
    void theCalendarAgreesWithTheJdks() {
        LongStream aroundTheEpoch = LongStream.range(-1500, 1500);
        LongStream anywhere = new Random(1).longs(20_000, -106_000_000, 106_000_000);
        LongStream.concat(aroundTheEpoch, anywhere).forEach(days -> {
            LocalDate date = LocalDate.ofEpochDay(days);
            assertThat(new long[] {
                        Dates.year(days),
                        Dates.month(days),
                        Dates.day(days),
                        Dates.dayOfYear(days),
                        Dates.isoDayOfWeek(days),
                        Dates.isoWeek(days),
                        Dates.isoYear(days),
                        Dates.plusMonths(days, 13),
                        Dates.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth())
                    })
                    .isEqualTo(new long[] {
                        date.getYear(),
                        date.getMonthValue(),
                        date.getDayOfMonth(),
                        date.getDayOfYear(),
                        date.getDayOfWeek().getValue(),
                        date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                        date.get(IsoFields.WEEK_BASED_YEAR),
                        date.plusMonths(13).toEpochDay(),
                        days
                    });
        });
    }
}
