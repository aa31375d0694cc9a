<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gluejdbc</groupId>
    <artifactId>glue-jdbc-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>glue-jdbc</artifactId>
  <description>The JDBC driver, the console and the shaded jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gluejdbc</groupId>
      <artifactId>glue-jdbc-glue</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <exclusions>
        <!-- It cannot be relocated, and in place it would clash with the JLine of a host such as sqlline. -->
        <exclusion>
          <groupId>org.jline</groupId>
          <artifactId>jline-native</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>glue-jdbc</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- Relocation also rewrites string constants, so a pattern as wide as org.apache would change the
                   names of Hive's SerDes. zstd-jni stays where it is: its native symbols hold its package name. -->
              <relocations>
                <relocation>
                  <pattern>software.amazon.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.amazon.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.netty.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.netty.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.airlift.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.airlift.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.antlr.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.antlr.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.parquet.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.parquet.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>shaded.parquet.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.parquetlibraries.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hc.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.hc.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.avro.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.avro.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.commons.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.brotli.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.brotli.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.locationtech.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.locationtech.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.reactivestreams.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.reactivestreams.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.slf4j.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.fasterxml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.re2j.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.re2j.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.picocli.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.jline.</pattern>
                  <shadedPattern>dev.gluejdbc.shaded.jline.</shadedPattern>
                </relocation>
                <!-- JLine reads its providers' class names from here. Our resources have the relocated name. -->
                <relocation>
                  <pattern>META-INF/jline/</pattern>
                  <shadedPattern>dev/gluejdbc/console/jline/</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/io.netty.versions.properties</exclude>
                    <exclude>META-INF/jline/**</exclude>
                    <exclude>META-INF/services/reactor.*</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <!-- Sources and models that the libraries were generated from. -->
                    <exclude>VersionInfo.java</exclude>
                    <exclude>parquet.thrift</exclude>
                    <exclude>codegen-resources/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.gluejdbc.console.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Title>glue-jdbc</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Automatic-Module-Name>dev.gluejdbc</Automatic-Module-Name>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
