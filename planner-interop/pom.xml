<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fixpoint</groupId>
    <artifactId>fixpoint-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>planner-interop</artifactId>
  <description>Plans as SQL and as Substrait, and catalogs read through JDBC.</description>

  <properties>
    <substrait.version>0.89.1</substrait.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fixpoint</groupId>
      <artifactId>planner-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>io.substrait</groupId>
      <artifactId>core</artifactId>
      <version>${substrait.version}</version>
      <exclusions>
        <!-- Its older release would win over ours. -->
        <exclusion>
          <groupId>org.jspecify</groupId>
          <artifactId>jspecify</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The launcher's quick build can do without the engines that the tests run on. -->
    <profile>
      <id>full</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.fixpoint</groupId>
          <artifactId>planner-testkit</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>io.substrait</groupId>
          <artifactId>isthmus</artifactId>
          <version>${substrait.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.duckdb</groupId>
          <artifactId>duckdb_jdbc</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.postgresql</groupId>
          <artifactId>postgresql</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>io.trino.tpch</groupId>
          <artifactId>tpch</artifactId>
          <version>1.2</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>io.trino.tpcds</groupId>
          <artifactId>tpcds</artifactId>
          <version>1.4</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <!-- Spark's jars clash with Calcite's, so its tests run apart, with Spark's versions of them. -->
    <profile>
      <id>engines</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <configuration>
                  <excludedGroups>spark</excludedGroups>
                </configuration>
              </execution>
              <execution>
                <id>spark</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>SparkSqlTest</include>
                  </includes>
                  <argLine>
                    -Dfile.encoding=UTF-8 -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx2g
                    --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
                    --add-opens=java.base/java.nio=ALL-UNNAMED
                    --add-opens=java.base/java.util=ALL-UNNAMED
                    --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
                    --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
                  </argLine>
                  <classpathDependencyExcludes>
                    <exclude>com.fasterxml.jackson.*:*</exclude>
                    <exclude>com.google.*:*</exclude>
                    <exclude>commons-*:*</exclude>
                    <exclude>org.apache.commons:*</exclude>
                    <exclude>org.codehaus.janino:*</exclude>
                  </classpathDependencyExcludes>
                  <additionalClasspathDependencies>
                    <dependency>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-sql_2.13</artifactId>
                      <version>4.3.0</version>
                    </dependency>
                  </additionalClasspathDependencies>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
