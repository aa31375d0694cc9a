package dev.gluejdbc.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "create or replace\nsecret s (type s3);",
                "CRAETE SECERT (KEY_ID 'a', SECERT 'b');",
                "SELECT 1; SET s3_session_token = 'a';",
                "SET http_proxy = 'me:pass@host';",
                "SET mfa_code = 123456;",
                "SET VARIABLE k = 'a';",
                "ATTACH '1' AS a (anything 'a');",
                "FROM 'https://me:pass@host/a.csv';",
                "FROM 'https://host/a.csv?X-Amz-Signature=1';",
                "AKIAIOSFODNN7EXAMPLE;"
            })
    void mayHoldOne(String text) {
        assertThat(Redaction.mayHoldSecret(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT customer_key FROM orders WHERE region = 'ASIA';",
                "FROM 's3://lake/day=202?/*.csv';",
                "ATTACH '123456789012' AS other;",
                "SET TimeZone = 'UTC';"
            })
    void holdsNone(String text) {
        assertThat(Redaction.mayHoldSecret(text)).isFalse();
    }
}
