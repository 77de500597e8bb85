<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven has no Pulsar server archive, so the broker's class path is resolved instead. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>schemactl.interop</groupId>
  <artifactId>pulsar</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- Without Pulsar's own pins, Maven picks Log4j and ZooKeeper jars of mixed versions. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.pulsar</groupId>
        <artifactId>pulsar</artifactId>
        <version>${pulsar.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.pulsar</groupId>
      <artifactId>pulsar-broker</artifactId>
      <version>${pulsar.version}</version>
    </dependency>
  </dependencies>
</project>
