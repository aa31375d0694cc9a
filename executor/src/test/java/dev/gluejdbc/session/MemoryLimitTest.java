package dev.gluejdbc.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryLimitTest {
    @ParameterizedTest
    @CsvSource({"512MB, 512000000", "1.5GiB, 1610612736", "2 kb, 2000", "3g, 3000000000", "10 bytes, 10"})
    void readsDecimalAndBinaryUnits(String text, long bytes) {
        assertThat(MemoryLimit.SETTING.parser().apply(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1000", "1xb", "-5MB", "MB", ""})
    void refusesWhatIsNotASize(String text) {
        assertThatThrownBy(() -> MemoryLimit.SETTING.parser().apply(text)).hasMessageContaining("such as 512MB");
    }
}
