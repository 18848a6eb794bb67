<?xml version="1.0" encoding="UTF-8"?>
<!-- The peers' class paths. It has no parent and is no module, so that Lanner's versions do not reach them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.lanner</groupId>
  <artifactId>lanner-benchmark-peers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <artemis.version>2.57.0</artemis.version>
  </properties>

  <!-- The two clients ask for different versions of Netty. Both get the one that Artemis ships with. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.netty</groupId>
        <artifactId>netty-bom</artifactId>
        <version>4.1.137.Final</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.17</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>clients</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.artemis</groupId>
          <artifactId>artemis-jakarta-client</artifactId>
          <version>${artemis.version}</version>
        </dependency>
        <dependency>
          <groupId>com.rabbitmq</groupId>
          <artifactId>amqp-client</artifactId>
          <version>5.38.0</version>
        </dependency>
        <dependency>
          <groupId>org.jboss.narayana.jta</groupId>
          <artifactId>narayana-jta</artifactId>
          <version>7.3.4.Final</version>
          <exclusions>
            <exclusion>
              <groupId>org.infinispan</groupId>
              <artifactId>*</artifactId>
            </exclusion>
            <exclusion>
              <groupId>org.jgroups</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.jboss.logging</groupId>
          <artifactId>jboss-logging</artifactId>
          <version>3.6.1.Final</version>
        </dependency>
        <dependency>
          <groupId>jakarta.transaction</groupId>
          <artifactId>jakarta.transaction-api</artifactId>
          <version>2.0.1</version>
        </dependency>
        <dependency>
          <groupId>org.hdrhistogram</groupId>
          <artifactId>HdrHistogram</artifactId>
          <version>2.2.2</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>artemis</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.artemis</groupId>
          <artifactId>artemis-jakarta-server</artifactId>
          <version>${artemis.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
