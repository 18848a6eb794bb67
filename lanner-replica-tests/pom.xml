<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lanner</groupId>
    <artifactId>lanner-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lanner-replica-tests</artifactId>
  <description>Runs replicas through faults, and the contract's tests against them</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <jar.skipIfEmpty>true</jar.skipIfEmpty>
    <!-- Each takes seconds against replicas, so the whole contract is left to torture/replica-contract. -->
    <contract.tests>IdempotencyTest</contract.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.lanner</groupId>
      <artifactId>lanner-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lanner</groupId>
      <artifactId>lanner-embedded</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.qpid</groupId>
      <artifactId>qpid-jms-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>io.lanner:lanner-embedded:test-jar</dependenciesToScan>
          <includes>
            <include>io/lanner/replicas/*Test.java</include>
            <include>${contract.tests}</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
