package dev.gluejdbc.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who a connection is, by its properties and profiles. */
class SignInIT extends OnFakeAws {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            user=;password=                                                | jvm
            access_key_id=ada;secret_access_key=hush-ada                   | ada
            User=AKIAADA;Password=hush-AKIAADA                             | AKIAADA
            user=sa;password=hush                                          | jvm
            UID=AKIAADA;PWD=hush-AKIAADA;CredentialsProvider=DefaultChain  | jvm
            profile=work                                                   | work
            profile=work;key_id=ada;secret=hush-ada                        | ada
            CredentialsProvider=ProfileCredentials                         | usual
            provider=credential_chain;profile=work                         | work
            chain=web_identity,config                                      | usual
            AwsCredentialsProviderClass=com.simba.athena.amazonaws.auth.profile.ProfileCredentialsProvider;Profile=work | work
            """)
    void thePropertiesChooseTheKeys(String properties, String key) throws Exception {
        write("credentials", "[default]\n" + keysOf("usual") + "[work]\n" + keysOf("work"));
        assertThat(reader(connect(properties))).isEqualTo(key);
    }

    @Test
    void aTemporaryKeyBringsItsToken() throws SQLException {
        assertThat(reader(connect(aws.issuers.issue("ada", "AccessKeyId=%1$s;SecretAccessKey=%2$s;SessionToken=%3$s"))))
                .isEqualTo("ada-1");
    }

    @Test
    void aDataSourceTakesAKeyForEachConnection() throws Exception {
        Class<?> type = DriverJar.driver().getClass().getClassLoader().loadClass("dev.gluejdbc.GlueDataSource");
        DataSource source = (DataSource) type.getConstructor().newInstance();
        type.getMethod("setRegion", String.class).invoke(source, FakeAws.REGION);
        type.getMethod("setUrl", String.class).invoke(source, "jdbc:glue:;access_key_id=ada");
        type.getMethod("setSecretAccessKey", String.class).invoke(source, "hush-ada");
        try (Connection other = source.getConnection("AKIABOB", "hush-AKIABOB");
                Connection pooled = source.getConnection("sa", "");
                Connection usual = source.getConnection()) {
            assertThat(List.of(reader(other), reader(pooled), reader(usual))).containsExactly("AKIABOB", "ada", "ada");
        }
    }

    @Test
    void aProfileGivesTheRegion() throws Exception {
        write("config", "[profile work]\nregion = ap-south-1\n" + keysOf("work"));
        DriverJar.connect("jdbc:glue:?profile=work").close();
        assertThat(aws.takeCalls()).map(AwsCall::key, AwsCall::region).containsExactly(tuple("work", "ap-south-1"));
    }

    @Test
    void aRoleIsAssumedOnTheGivenTerms() throws Exception {
        try (FakeAws sts = FakeAws.plain()) {
            aws.issuers.issue("reader", "");
            assertThat(reader(connect(ADA + ";role_arn=" + ROLE + "reader;external_id=hush-guest"
                            + ";role_session_name=a&b;Duration=900;StsEndpoint=" + sts.endpoint())))
                    .isEqualTo("reader-1");
            assertThat(sts.takeCalls())
                    .map(
                            AwsCall::key,
                            call -> call.parameter("ExternalId"),
                            call -> call.parameter("RoleSessionName"),
                            call -> call.parameter("DurationSeconds"))
                    .containsExactly(tuple("ada", "hush-guest", "a&b", "900"));
        }
    }

    @Test
    void rolesChainFromAWebIdentityThroughProfilesToAProperty() throws Exception {
        write("config", """
                [profile pod]
                role_arn = %1$spod
                web_identity_token_file = %2$s
                [profile team]
                role_arn = %1$steam
                source_profile = pod
                duration_seconds = 1800
                """.formatted(ROLE, write("token", FakeIssuers.TOKEN + "\n")));
        assertThat(reader(connect("profile=team;role_arn=" + ROLE + "reader"))).isEqualTo("reader-1");
        assertThat(aws.takeCalls().subList(0, 3))
                .map(call -> call + " " + call.parameter("DurationSeconds"))
                .containsExactly("AssumeRoleWithWebIdentity ", "AssumeRole pod-1 1800", "AssumeRole team-1 3600");
    }

    @Test
    void aRoleTakesItsCallerFromTheEnvironmentOrFromItsOwnProfile() throws Exception {
        write("config", """
                [profile outer]
                role_arn = %1$souter
                credential_source = Environment
                [profile own]
                role_arn = %1$sown
                source_profile = own
                """.formatted(ROLE) + keysOf("ada"));
        connect("profile=outer");
        connect("profile=own");
        assertThat(aws.takeCalls())
                .map(AwsCall::toString)
                .containsExactly("AssumeRole jvm", "GetDatabases outer-1", "AssumeRole ada", "GetDatabases own-1");
    }

    @Test
    void anMfaCodeIsAskedForAndUsedOnce() throws Exception {
        write("config", """
                [profile admin]
                role_arn = %sadmin
                credential_source = Environment
                mfa_serial = arn:aws:iam::123456789012:mfa/ada
                """.formatted(ROLE));
        assertFails("28000", () -> connect("profile=admin")).hasMessageContainingAll("mfa/ada", "mfa_code");
        Connection first = connect("profile=admin;mfa_code=111111");
        assertThat(reader(connect("profile=admin;mfa_code=111111"))).isEqualTo("admin-1");

        aws.expiredKeys.add("admin-1");
        assertFails("28000", () -> reader(first)).hasMessageContaining("new mfa_code");
        Sql.execute(first, "SET mfa_code = '022222'");
        assertThat(reader(first)).isEqualTo("admin-2");
        assertThat(aws.takeCalls())
                .filteredOn(call -> call.parameter("SerialNumber").endsWith("mfa/ada"))
                .map(call -> call.parameter("TokenCode"))
                .containsExactly("111111", "022222");
    }

    @Test
    void connectionsThatOnlyTravelDifferentlyShareTheirSessionAndCache() throws Exception {
        String admin = "role_arn=" + ROLE + "admin;mfa_serial=mfa/ada;mfa_code=111111;";
        reader(connect(admin));
        aws.takeCalls();
        String before = Files.readString(log());

        assertThat(reader(connect(admin + "retries=1;application_name=other"))).isEqualTo("admin-1");
        assertThat(Files.readString(log()).substring(before.length())).doesNotContain("Building a client");
        assertThat(reader(connect(admin + "network_timeout_millis=20000;no_proxy=*")))
                .isEqualTo("admin-1");
        assertThat(aws.takeCalls()).map(AwsCall::operation).containsOnly("GetDatabases", "GetTable", "GET /bucket");
    }

    @Test
    void aRefusedMfaCodeIsNotSentAgain() throws SQLException {
        aws.issuers.deniedRoles.add("admin");
        Connection connection = connect("");
        Sql.execute(connection, "SET role_arn = 'role/admin'", "SET mfa_serial = 'mfa/ada'", "SET mfa_code = '111111'");
        aws.takeCalls();

        assertFails("28000", () -> reader(connection)).hasMessageContaining("AccessDenied");
        assertFails("28000", () -> reader(connection)).hasMessageContaining("new mfa_code");
        assertThat(aws.takeCalls()).hasSize(1);
    }

    @Test
    void aResetWhileSigningInIsNoFaultOfTheKeys() throws Exception {
        try (ServerSocket sts = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            CompletableFuture<Void> reset = CompletableFuture.runAsync(() -> {
                try (Socket client = sts.accept()) {
                    client.getInputStream().read();
                    client.setSoLinger(true, 0);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });

            assertFails(
                            "08001",
                            () -> connect("retries=0;role_arn=role/reader;sts_endpoint=http://127.0.0.1:"
                                    + sts.getLocalPort()))
                    .hasMessageContainingAll("sign in with role", "failed: ");
            reset.join();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProgramIsRunOnceForEachSession() throws Exception {
        Path printed = write("printed", aws.issuers.issueAsJson("tool"));
        write("config", "[profile tool]\ncredential_process = cat '%s'\n".formatted(printed));
        Connection connection = connect("profile=tool;enable_external_file_cache=false");
        write("printed", aws.issuers.issueAsJson("tool"));
        assertThat(reader(connection)).isEqualTo("tool-1");

        aws.expiredKeys.add("tool-1");
        assertThat(reader(connection)).isEqualTo("tool-2");

        aws.expiredKeys.add("tool-2");
        write("printed", "hush, which is no JSON");
        assertFails("28000", () -> reader(connection)).hasMessageContaining("credential_process of profile tool");
    }

    @Test
    void aRoleIsRenewedInMidQueryByOneCall() throws SQLException {
        Connection connection = connect("role_arn=" + ROLE + "reader");
        aws.takeCalls();
        aws.afterListing = call -> aws.expiredKeys.add("reader-1");
        assertThat(Sql.rows(connection, "SELECT trim(reader), count(*) FROM t GROUP BY ALL"))
                .containsExactly("reader-2|" + FakeAws.FILES);
        assertThat(aws.takeCalls()).map(AwsCall::toString).containsOnlyOnce("GET /bucket reader-1", "AssumeRole jvm");
    }

    @Test
    void aRenewalOutlastsAnOutageThatAFirstSignInWouldReport() throws SQLException {
        aws.issuers.outage.set(3);
        assertFails("08001", () -> connect("role_arn=" + ROLE + "reader"));

        Connection connection = connect("role_arn=" + ROLE + "reader");
        aws.issuers.outage.set(3);
        aws.expiredKeys.add("reader-1");
        assertThat(reader(connection)).isEqualTo("reader-2");
    }

    @Test
    void expiredKeysAreLookedUpInTheFileAgainInMidQuery() throws Exception {
        write("credentials", "[work]\n" + keysOf("old"));
        Path renewed = write("renewed", "[work]\n" + keysOf("new"));
        Connection connection = connect("profile=work");
        aws.afterListing = call -> {
            aws.expiredKeys.add("old");
            assertThat(renewed.toFile().renameTo(folder.resolve("credentials").toFile()))
                    .isTrue();
        };
        assertThat(reader(connection)).isEqualTo("new");

        aws.expiredKeys.add("new");
        assertFails("28000", () -> reader(connection)).hasMessageContaining("renew the session");
    }

    @Test
    void badKeysFailInConnectAfterOneCall() {
        assertFails("28000", () -> connect("user=AKIAADA;password=hush-wrong;session_token=hush-echoed"));
        assertThat(aws.takeCalls())
                .singleElement()
                .satisfies(call -> assertThat(call.body()).contains("\"MaxResults\":1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            profile=wrok                       | Did you mean "work"
            profile=loop                       | its own source_profile
            profile=half                       | lacks aws_secret_access_key
            profile=sourceless                 | source_profile or credential_source
            profile=forged                     | InvalidIdentityToken
            role_arn=role/denied               | jvm is not authorized
            access_key_id=ada                  | both access_key_id and secret_access_key
            credentials_provider=container     | by the provider container
            """)
    void aFailedSignInSaysWhatToFixAndTriesNoOtherKeys(String properties, String advice) throws Exception {
        aws.issuers.deniedRoles.add("denied");
        write("config", """
                [profile work]
                [profile loop]
                role_arn = role/loop
                source_profile = loop
                [profile half]
                aws_access_key_id = half
                [profile sourceless]
                role_arn = role/sourceless
                [profile forged]
                role_arn = role/forged
                web_identity_token_file = %s
                """.formatted(write("token", "hush-forged")));
        assertFails("28000", () -> connect(properties)).hasMessageContaining(advice);
        assertThat(aws.takeCalls()).allMatch(call -> call.operation().startsWith("AssumeRole"));
    }

    @Test
    void aMalformedFileIsNamedAndNotQuoted() throws IOException {
        Path file = write("credentials", "[work]\nhush-pasted\n");
        assertFails("28000", () -> connect("profile=work")).hasMessageContainingAll(file.toString(), "line 2");
        assertFails("28000", () -> connect(ADA)).hasMessageContainingAll(file.toString(), "line 2");
    }

    @Test
    void aSecondConnectionMakesOneRequestAndBuildsNoClient() throws Exception {
        String properties = "role_arn=" + ROLE + "reader";
        reader(connect(properties));
        List<Integer> sockets =
                aws.takeCalls().stream().map(AwsCall::clientPort).toList();
        String before = Files.readString(log());

        Connection second = connect(properties);
        assertThat(aws.takeCalls()).singleElement().matches(call -> sockets.contains(call.clientPort()));
        assertThat(reader(second)).isEqualTo("reader-1");
        assertThat(before).contains("Building a client");
        assertThat(Files.readString(log()).substring(before.length())).doesNotContain("Building a client");
    }

    @Test
    void connectionsThatSignInDifferentlyShareNothingThatTheyFetch() throws Exception {
        write("credentials", "[work]\n" + keysOf("work"));
        String role = ";role_arn=" + ROLE + "reader";
        List<Connection> all = new ArrayList<>();
        for (String who : List.of("", ADA, "profile=work", role, ADA + role, ADA + role + ";external_id=guest")) {
            all.add(connect("metadata_cache_seconds=600;" + who));
        }
        List<String> readers = new ArrayList<>();
        for (Connection connection : all) {
            readers.add(reader(connection));
        }
        assertThat(readers).containsExactly("jvm", "ada", "work", "reader-1", "reader-2", "reader-3");
        assertThat(aws.takeCalls())
                .filteredOn(call -> call.operation().equals("GetTable"))
                .map(AwsCall::key)
                .isEqualTo(readers);
        assertFails("28000", () -> connect("metadata_cache_seconds=600;access_key_id=ada;secret_access_key=hush"));
    }

    @Test
    void aSecretGoesBeforeTheProperties() throws SQLException {
        Connection connection = connect(ADA + ";role_arn=" + ROLE + "reader");
        Sql.execute(
                connection,
                "CREATE SECRET (TYPE S3, KEY_ID 'bob', SECRET 'hush-bob', REGION '%s')".formatted(FakeAws.REGION),
                "ATTACH '111122223333' AS other (TYPE GLUE)");
        assertThat(Sql.rows(connection, "SELECT DISTINCT trim(a.reader), trim(b.reader) FROM t a, other.default.t b"))
                .containsExactly("reader-1|bob");
    }
}
