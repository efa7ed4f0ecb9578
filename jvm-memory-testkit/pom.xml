<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.jvmmemory</groupId>
    <artifactId>jvm-memory-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jvm-memory-testkit</artifactId>
  <description>Generated programs, a reference model, invariants and a conformance suite for collectors.</description>

  <dependencies>
    <dependency>
      <groupId>io.jvmmemory</groupId>
      <artifactId>jvm-memory-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jvmmemory</groupId>
      <artifactId>jvm-memory-impl</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
    <!-- Named here so that a user's build takes this version, and not jqwik's older one. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
