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

  <artifactId>jvm-memory-interpreter</artifactId>
  <description>Runs Java programs on the model.</description>

  <dependencies>
    <dependency>
      <groupId>io.jvmmemory</groupId>
      <artifactId>jvm-memory-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jvmmemory</groupId>
      <artifactId>jvm-memory-gc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.smallrye.classfile</groupId>
      <artifactId>jdk-classfile-backport</artifactId>
    </dependency>
    <!-- These run as guests, as does the Guava that the model brings. -->
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
