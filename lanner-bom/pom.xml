<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- With the parent, it would also choose an application's versions of other libraries. -->
  <groupId>io.lanner</groupId>
  <artifactId>lanner-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all that an application may take from Lanner</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-store</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-net</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-embedded</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-formats</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-jta</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.lanner</groupId>
        <artifactId>lanner-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that 'mvn spotless:apply' finds it here too. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
