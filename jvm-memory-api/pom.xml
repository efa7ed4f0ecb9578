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

  <artifactId>jvm-memory-api</artifactId>
  <description>What an embedder calls, and what a collector implements.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <excludePackageNames>io.jvmmemory.internal</excludePackageNames>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
