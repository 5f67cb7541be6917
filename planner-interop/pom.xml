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
      </dependencies>
    </profile>
  </profiles>
</project>
