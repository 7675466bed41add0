# Written by scripts/spring_tables.py. Do not edit.
id: spring-boot4-modules
language: build
message: Spring Boot is split into modules, and the code uses this one.
corner: The starter also brings the module's auto-configuration.
phase: 4
examples:
  - path: build.gradle
    files: { src/test/java/A.java: "import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;" }
    before: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot:4.1.3'
      }
    after: |
      dependencies {
          implementation 'org.springframework.boot:spring-boot:4.1.3'
          testImplementation 'org.springframework.boot:spring-boot-starter-webmvc-test:4.1.3'
      }
provide:
  - { for: [org.springframework.boot.activemq.autoconfigure], add: "org.springframework.boot:spring-boot-starter-activemq:4.1.3", unless: ["org.springframework.boot:spring-boot-activemq"] }
  - { for: [org.springframework.boot.actuate.audit, org.springframework.boot.actuate.beans, org.springframework.boot.actuate.context, org.springframework.boot.actuate.endpoint, org.springframework.boot.actuate.env, org.springframework.boot.actuate.info, org.springframework.boot.actuate.logging, org.springframework.boot.actuate.management, org.springframework.boot.actuate.sbom, org.springframework.boot.actuate.scheduling, org.springframework.boot.actuate.security, org.springframework.boot.actuate.startup, org.springframework.boot.actuate.web.exchanges, org.springframework.boot.actuate.web.mappings], add: "org.springframework.boot:spring-boot-starter-actuator:4.1.3", unless: ["org.springframework.boot:spring-boot-actuator"] }
  - { for: [org.springframework.boot.actuate.autoconfigure], add: "org.springframework.boot:spring-boot-actuator-autoconfigure:4.1.3", unless: ["org.springframework.boot:spring-boot-actuator-autoconfigure"] }
  - { for: [org.springframework.boot.amqp.autoconfigure, org.springframework.boot.amqp.health, org.springframework.boot.amqp.metrics], add: "org.springframework.boot:spring-boot-starter-amqp:4.1.3", unless: ["org.springframework.boot:spring-boot-amqp"] }
  - { for: [org.springframework.boot.artemis.autoconfigure], add: "org.springframework.boot:spring-boot-starter-artemis:4.1.3", unless: ["org.springframework.boot:spring-boot-artemis"] }
  - { for: [org.springframework.boot.batch.autoconfigure], add: "org.springframework.boot:spring-boot-starter-batch:4.1.3", unless: ["org.springframework.boot:spring-boot-batch"] }
  - { for: [org.springframework.boot.batch.mongodb.autoconfigure], add: "org.springframework.boot:spring-boot-starter-batch-data-mongodb:4.1.3", unless: ["org.springframework.boot:spring-boot-batch-data-mongodb"] }
  - { for: [org.springframework.boot.batch.jdbc.autoconfigure], add: "org.springframework.boot:spring-boot-starter-batch-jdbc:4.1.3", unless: ["org.springframework.boot:spring-boot-batch-jdbc"] }
  - { for: [org.springframework.boot.cache.actuate.endpoint, org.springframework.boot.cache.autoconfigure, org.springframework.boot.cache.metrics], add: "org.springframework.boot:spring-boot-starter-cache:4.1.3", unless: ["org.springframework.boot:spring-boot-cache"] }
  - { for: [org.springframework.boot.cache.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-cache-test:4.1.3", unless: ["org.springframework.boot:spring-boot-cache-test"] }
  - { for: [org.springframework.boot.cassandra.autoconfigure, org.springframework.boot.cassandra.health], add: "org.springframework.boot:spring-boot-starter-cassandra:4.1.3", unless: ["org.springframework.boot:spring-boot-cassandra"] }
  - { for: [org.springframework.boot.cloudfoundry.autoconfigure.actuate.endpoint], add: "org.springframework.boot:spring-boot-starter-cloudfoundry:4.1.3", unless: ["org.springframework.boot:spring-boot-cloudfoundry"] }
  - { for: [org.springframework.boot.couchbase.autoconfigure, org.springframework.boot.couchbase.health], add: "org.springframework.boot:spring-boot-starter-couchbase:4.1.3", unless: ["org.springframework.boot:spring-boot-couchbase"] }
  - { for: [org.springframework.boot.data.cassandra.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-cassandra:4.1.3", unless: ["org.springframework.boot:spring-boot-data-cassandra"] }
  - { for: [org.springframework.boot.data.cassandra.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-cassandra-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-cassandra-test"] }
  - { for: [org.springframework.boot.data.autoconfigure.metrics, org.springframework.boot.data.autoconfigure.web, org.springframework.boot.data.metrics], add: "org.springframework.boot:spring-boot-data-commons:4.1.3", unless: ["org.springframework.boot:spring-boot-data-commons"] }
  - { for: [org.springframework.boot.data.couchbase.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-couchbase:4.1.3", unless: ["org.springframework.boot:spring-boot-data-couchbase"] }
  - { for: [org.springframework.boot.data.couchbase.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-couchbase-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-couchbase-test"] }
  - { for: [org.springframework.boot.data.elasticsearch.autoconfigure, org.springframework.boot.data.elasticsearch.health], add: "org.springframework.boot:spring-boot-starter-data-elasticsearch:4.1.3", unless: ["org.springframework.boot:spring-boot-data-elasticsearch"] }
  - { for: [org.springframework.boot.data.elasticsearch.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-elasticsearch-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-elasticsearch-test"] }
  - { for: [org.springframework.boot.data.jdbc.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-jdbc:4.1.3", unless: ["org.springframework.boot:spring-boot-data-jdbc"] }
  - { for: [org.springframework.boot.data.jdbc.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-jdbc-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-jdbc-test"] }
  - { for: [org.springframework.boot.data.jpa.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-jpa:4.1.3", unless: ["org.springframework.boot:spring-boot-data-jpa"] }
  - { for: [org.springframework.boot.data.jpa.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-jpa-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-jpa-test"] }
  - { for: [org.springframework.boot.data.ldap.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-ldap:4.1.3", unless: ["org.springframework.boot:spring-boot-data-ldap"] }
  - { for: [org.springframework.boot.data.ldap.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-ldap-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-ldap-test"] }
  - { for: [org.springframework.boot.data.mongodb.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-mongodb:4.1.3", unless: ["org.springframework.boot:spring-boot-data-mongodb"] }
  - { for: [org.springframework.boot.data.mongodb.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-mongodb-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-mongodb-test"] }
  - { for: [org.springframework.boot.data.neo4j.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-neo4j:4.1.3", unless: ["org.springframework.boot:spring-boot-data-neo4j"] }
  - { for: [org.springframework.boot.data.neo4j.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-neo4j-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-neo4j-test"] }
  - { for: [org.springframework.boot.data.r2dbc.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-r2dbc:4.1.3", unless: ["org.springframework.boot:spring-boot-data-r2dbc"] }
  - { for: [org.springframework.boot.data.r2dbc.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-r2dbc-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-r2dbc-test"] }
  - { for: [org.springframework.boot.data.redis.autoconfigure, org.springframework.boot.data.redis.health], add: "org.springframework.boot:spring-boot-starter-data-redis:4.1.3", unless: ["org.springframework.boot:spring-boot-data-redis"] }
  - { for: [org.springframework.boot.data.redis.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-redis-test:4.1.3", unless: ["org.springframework.boot:spring-boot-data-redis-test"] }
  - { for: [org.springframework.boot.data.rest.autoconfigure], add: "org.springframework.boot:spring-boot-starter-data-rest:4.1.3", unless: ["org.springframework.boot:spring-boot-data-rest"] }
  - { for: [org.springframework.boot.docker.compose.core, org.springframework.boot.docker.compose.lifecycle, org.springframework.boot.docker.compose.service.connection], add: "org.springframework.boot:spring-boot-docker-compose:4.1.3", unless: ["org.springframework.boot:spring-boot-docker-compose"] }
  - { for: [org.springframework.boot.elasticsearch.autoconfigure, org.springframework.boot.elasticsearch.health], add: "org.springframework.boot:spring-boot-starter-elasticsearch:4.1.3", unless: ["org.springframework.boot:spring-boot-elasticsearch"] }
  - { for: [org.springframework.boot.flyway.actuate.endpoint, org.springframework.boot.flyway.autoconfigure], add: "org.springframework.boot:spring-boot-starter-flyway:4.1.3", unless: ["org.springframework.boot:spring-boot-flyway"] }
  - { for: [org.springframework.boot.freemarker.autoconfigure], add: "org.springframework.boot:spring-boot-starter-freemarker:4.1.3", unless: ["org.springframework.boot:spring-boot-freemarker"] }
  - { for: [org.springframework.boot.graphql.autoconfigure], add: "org.springframework.boot:spring-boot-starter-graphql:4.1.3", unless: ["org.springframework.boot:spring-boot-graphql"] }
  - { for: [org.springframework.boot.graphql.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-graphql-test:4.1.3", unless: ["org.springframework.boot:spring-boot-graphql-test"] }
  - { for: [org.springframework.boot.groovy.template.autoconfigure], add: "org.springframework.boot:spring-boot-starter-groovy-templates:4.1.3", unless: ["org.springframework.boot:spring-boot-groovy-templates"] }
  - { for: [org.springframework.boot.grpc.client.autoconfigure], add: "org.springframework.boot:spring-boot-starter-grpc-client:4.1.3", unless: ["org.springframework.boot:spring-boot-grpc-client"] }
  - { for: [org.springframework.boot.grpc.server], add: "org.springframework.boot:spring-boot-starter-grpc-server:4.1.3", unless: ["org.springframework.boot:spring-boot-grpc-server"] }
  - { for: [org.springframework.boot.grpc.test.autoconfigure], add: "org.springframework.boot:spring-boot-grpc-test:4.1.3", unless: ["org.springframework.boot:spring-boot-grpc-test"] }
  - { for: [org.springframework.boot.gson.autoconfigure], add: "org.springframework.boot:spring-boot-starter-gson:4.1.3", unless: ["org.springframework.boot:spring-boot-gson"] }
  - { for: [org.springframework.boot.h2console.autoconfigure], add: "org.springframework.boot:spring-boot-h2console:4.1.3", unless: ["org.springframework.boot:spring-boot-h2console"] }
  - { for: [org.springframework.boot.hateoas.autoconfigure], add: "org.springframework.boot:spring-boot-starter-hateoas:4.1.3", unless: ["org.springframework.boot:spring-boot-hateoas"] }
  - { for: [org.springframework.boot.hazelcast.autoconfigure, org.springframework.boot.hazelcast.health], add: "org.springframework.boot:spring-boot-starter-hazelcast:4.1.3", unless: ["org.springframework.boot:spring-boot-hazelcast"] }
  - { for: [org.springframework.boot.health.actuate.endpoint, org.springframework.boot.health.application, org.springframework.boot.health.autoconfigure.actuate.endpoint, org.springframework.boot.health.autoconfigure.application, org.springframework.boot.health.autoconfigure.contributor, org.springframework.boot.health.autoconfigure.registry, org.springframework.boot.health.contributor, org.springframework.boot.health.registry], add: "org.springframework.boot:spring-boot-health:4.1.3", unless: ["org.springframework.boot:spring-boot-health"] }
  - { for: [org.springframework.boot.hibernate], add: "org.springframework.boot:spring-boot-hibernate:4.1.3", unless: ["org.springframework.boot:spring-boot-hibernate"] }
  - { for: [org.springframework.boot.http.client], add: "org.springframework.boot:spring-boot-http-client:4.1.3", unless: ["org.springframework.boot:spring-boot-http-client"] }
  - { for: [org.springframework.boot.http.codec], add: "org.springframework.boot:spring-boot-http-codec:4.1.3", unless: ["org.springframework.boot:spring-boot-http-codec"] }
  - { for: [org.springframework.boot.http.converter.autoconfigure], add: "org.springframework.boot:spring-boot-http-converter:4.1.3", unless: ["org.springframework.boot:spring-boot-http-converter"] }
  - { for: [org.springframework.boot.integration.actuate.endpoint, org.springframework.boot.integration.autoconfigure], add: "org.springframework.boot:spring-boot-starter-integration:4.1.3", unless: ["org.springframework.boot:spring-boot-integration"] }
  - { for: [org.springframework.boot.jackson], add: "org.springframework.boot:spring-boot-starter-jackson:4.1.3", unless: ["org.springframework.boot:spring-boot-jackson"] }
  - { for: [org.springframework.boot.jackson2], add: "org.springframework.boot:spring-boot-jackson2:4.1.3", unless: ["org.springframework.boot:spring-boot-jackson2"] }
  - { for: [org.springframework.boot.jdbc], add: "org.springframework.boot:spring-boot-starter-jdbc:4.1.3", unless: ["org.springframework.boot:spring-boot-jdbc"] }
  - { for: [org.springframework.boot.jdbc.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-jdbc-test:4.1.3", unless: ["org.springframework.boot:spring-boot-jdbc-test"] }
  - { for: [org.springframework.boot.jersey.actuate.endpoint.web, org.springframework.boot.jersey.autoconfigure], add: "org.springframework.boot:spring-boot-starter-jersey:4.1.3", unless: ["org.springframework.boot:spring-boot-jersey"] }
  - { for: [org.springframework.boot.jetty], add: "org.springframework.boot:spring-boot-starter-jetty:4.1.3", unless: ["org.springframework.boot:spring-boot-jetty"] }
  - { for: [org.springframework.boot.jms], add: "org.springframework.boot:spring-boot-starter-jms:4.1.3", unless: ["org.springframework.boot:spring-boot-jms"] }
  - { for: [org.springframework.boot.jooq.autoconfigure], add: "org.springframework.boot:spring-boot-starter-jooq:4.1.3", unless: ["org.springframework.boot:spring-boot-jooq"] }
  - { for: [org.springframework.boot.jooq.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-jooq-test:4.1.3", unless: ["org.springframework.boot:spring-boot-jooq-test"] }
  - { for: [org.springframework.boot.jpa], add: "org.springframework.boot:spring-boot-jpa:4.1.3", unless: ["org.springframework.boot:spring-boot-jpa"] }
  - { for: [org.springframework.boot.jpa.test.autoconfigure], add: "org.springframework.boot:spring-boot-jpa-test:4.1.3", unless: ["org.springframework.boot:spring-boot-jpa-test"] }
  - { for: [org.springframework.boot.jsonb.autoconfigure], add: "org.springframework.boot:spring-boot-starter-jsonb:4.1.3", unless: ["org.springframework.boot:spring-boot-jsonb"] }
  - { for: [org.springframework.boot.kafka.autoconfigure], add: "org.springframework.boot:spring-boot-starter-kafka:4.1.3", unless: ["org.springframework.boot:spring-boot-kafka"] }
  - { for: [org.springframework.boot.kotlinx.serialization.json.autoconfigure], add: "org.springframework.boot:spring-boot-starter-kotlinx-serialization-json:4.1.3", unless: ["org.springframework.boot:spring-boot-kotlinx-serialization-json"] }
  - { for: [org.springframework.boot.ldap.autoconfigure, org.springframework.boot.ldap.health], add: "org.springframework.boot:spring-boot-starter-ldap:4.1.3", unless: ["org.springframework.boot:spring-boot-ldap"] }
  - { for: [org.springframework.boot.liquibase.actuate.endpoint, org.springframework.boot.liquibase.autoconfigure], add: "org.springframework.boot:spring-boot-starter-liquibase:4.1.3", unless: ["org.springframework.boot:spring-boot-liquibase"] }
  - { for: [org.springframework.boot.mail.autoconfigure, org.springframework.boot.mail.health], add: "org.springframework.boot:spring-boot-starter-mail:4.1.3", unless: ["org.springframework.boot:spring-boot-mail"] }
  - { for: [org.springframework.boot.micrometer.metrics], add: "org.springframework.boot:spring-boot-starter-micrometer-metrics:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-metrics"] }
  - { for: [org.springframework.boot.micrometer.metrics.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-micrometer-metrics-test:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-metrics-test"] }
  - { for: [org.springframework.boot.micrometer.observation.autoconfigure], add: "org.springframework.boot:spring-boot-micrometer-observation:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-observation"] }
  - { for: [org.springframework.boot.micrometer.tracing.autoconfigure], add: "org.springframework.boot:spring-boot-micrometer-tracing:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-tracing"] }
  - { for: [org.springframework.boot.micrometer.tracing.brave.autoconfigure], add: "org.springframework.boot:spring-boot-micrometer-tracing-brave:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-tracing-brave"] }
  - { for: [org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure], add: "org.springframework.boot:spring-boot-micrometer-tracing-opentelemetry:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-tracing-opentelemetry"] }
  - { for: [org.springframework.boot.micrometer.tracing.test.autoconfigure], add: "org.springframework.boot:spring-boot-micrometer-tracing-test:4.1.3", unless: ["org.springframework.boot:spring-boot-micrometer-tracing-test"] }
  - { for: [org.springframework.boot.mongodb.autoconfigure, org.springframework.boot.mongodb.health], add: "org.springframework.boot:spring-boot-starter-mongodb:4.1.3", unless: ["org.springframework.boot:spring-boot-mongodb"] }
  - { for: [org.springframework.boot.mustache.autoconfigure, org.springframework.boot.mustache.reactive.view, org.springframework.boot.mustache.servlet.view], add: "org.springframework.boot:spring-boot-starter-mustache:4.1.3", unless: ["org.springframework.boot:spring-boot-mustache"] }
  - { for: [org.springframework.boot.neo4j.autoconfigure, org.springframework.boot.neo4j.health], add: "org.springframework.boot:spring-boot-starter-neo4j:4.1.3", unless: ["org.springframework.boot:spring-boot-neo4j"] }
  - { for: [org.springframework.boot.netty.autoconfigure], add: "org.springframework.boot:spring-boot-netty:4.1.3", unless: ["org.springframework.boot:spring-boot-netty"] }
  - { for: [org.springframework.boot.opentelemetry.autoconfigure], add: "org.springframework.boot:spring-boot-starter-opentelemetry:4.1.3", unless: ["org.springframework.boot:spring-boot-opentelemetry"] }
  - { for: [org.springframework.boot.persistence.autoconfigure], add: "org.springframework.boot:spring-boot-persistence:4.1.3", unless: ["org.springframework.boot:spring-boot-persistence"] }
  - { for: [org.springframework.boot.pulsar.autoconfigure], add: "org.springframework.boot:spring-boot-starter-pulsar:4.1.3", unless: ["org.springframework.boot:spring-boot-pulsar"] }
  - { for: [org.springframework.boot.quartz.actuate.endpoint, org.springframework.boot.quartz.autoconfigure], add: "org.springframework.boot:spring-boot-starter-quartz:4.1.3", unless: ["org.springframework.boot:spring-boot-quartz"] }
  - { for: [org.springframework.boot.r2dbc], add: "org.springframework.boot:spring-boot-starter-r2dbc:4.1.3", unless: ["org.springframework.boot:spring-boot-r2dbc"] }
  - { for: [org.springframework.boot.reactor], add: "org.springframework.boot:spring-boot-reactor:4.1.3", unless: ["org.springframework.boot:spring-boot-reactor"] }
  - { for: [org.springframework.boot.reactor.netty], add: "org.springframework.boot:spring-boot-starter-reactor-netty:4.1.3", unless: ["org.springframework.boot:spring-boot-reactor-netty"] }
  - { for: [org.springframework.boot.restclient], add: "org.springframework.boot:spring-boot-starter-restclient:4.1.3", unless: ["org.springframework.boot:spring-boot-restclient"] }
  - { for: [org.springframework.boot.restclient.test], add: "org.springframework.boot:spring-boot-starter-restclient-test:4.1.3", unless: ["org.springframework.boot:spring-boot-restclient-test"] }
  - { for: [org.springframework.boot.restdocs.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-restdocs:4.1.3", unless: ["org.springframework.boot:spring-boot-restdocs"] }
  - { for: [org.springframework.boot.resttestclient], add: "org.springframework.boot:spring-boot-resttestclient:4.1.3", unless: ["org.springframework.boot:spring-boot-resttestclient"] }
  - { for: [org.springframework.boot.rsocket.autoconfigure, org.springframework.boot.rsocket.context, org.springframework.boot.rsocket.messaging, org.springframework.boot.rsocket.netty, org.springframework.boot.rsocket.server], add: "org.springframework.boot:spring-boot-starter-rsocket:4.1.3", unless: ["org.springframework.boot:spring-boot-rsocket"] }
  - { for: [org.springframework.boot.test.rsocket.server], add: "org.springframework.boot:spring-boot-starter-rsocket-test:4.1.3", unless: ["org.springframework.boot:spring-boot-rsocket-test"] }
  - { for: [org.springframework.boot.security.autoconfigure, org.springframework.boot.security.web.reactive, org.springframework.boot.security.web.servlet], add: "org.springframework.boot:spring-boot-starter-security:4.1.3", unless: ["org.springframework.boot:spring-boot-security"] }
  - { for: [org.springframework.boot.security.oauth2.server.authorization.autoconfigure.servlet], add: "org.springframework.boot:spring-boot-starter-security-oauth2-authorization-server:4.1.3", unless: ["org.springframework.boot:spring-boot-security-oauth2-authorization-server"] }
  - { for: [org.springframework.boot.security.oauth2.client.autoconfigure], add: "org.springframework.boot:spring-boot-starter-security-oauth2-client:4.1.3", unless: ["org.springframework.boot:spring-boot-security-oauth2-client"] }
  - { for: [org.springframework.boot.security.oauth2.server.resource.autoconfigure], add: "org.springframework.boot:spring-boot-starter-security-oauth2-resource-server:4.1.3", unless: ["org.springframework.boot:spring-boot-security-oauth2-resource-server"] }
  - { for: [org.springframework.boot.security.saml2.autoconfigure], add: "org.springframework.boot:spring-boot-starter-security-saml2:4.1.3", unless: ["org.springframework.boot:spring-boot-security-saml2"] }
  - { for: [org.springframework.boot.security.test.autoconfigure.webflux, org.springframework.boot.security.test.autoconfigure.webmvc], add: "org.springframework.boot:spring-boot-starter-security-test:4.1.3", unless: ["org.springframework.boot:spring-boot-security-test"] }
  - { for: [org.springframework.boot.sendgrid.autoconfigure], add: "org.springframework.boot:spring-boot-starter-sendgrid:4.1.3", unless: ["org.springframework.boot:spring-boot-sendgrid"] }
  - { for: [org.springframework.boot.servlet], add: "org.springframework.boot:spring-boot-servlet:4.1.3", unless: ["org.springframework.boot:spring-boot-servlet"] }
  - { for: [org.springframework.boot.session.actuate.endpoint, org.springframework.boot.session.autoconfigure], add: "org.springframework.boot:spring-boot-session:4.1.3", unless: ["org.springframework.boot:spring-boot-session"] }
  - { for: [org.springframework.boot.session.data.redis.autoconfigure], add: "org.springframework.boot:spring-boot-starter-session-data-redis:4.1.3", unless: ["org.springframework.boot:spring-boot-session-data-redis"] }
  - { for: [org.springframework.boot.session.jdbc.autoconfigure], add: "org.springframework.boot:spring-boot-starter-session-jdbc:4.1.3", unless: ["org.springframework.boot:spring-boot-session-jdbc"] }
  - { for: [org.springframework.boot.sql.autoconfigure.init, org.springframework.boot.sql.init], add: "org.springframework.boot:spring-boot-sql:4.1.3", unless: ["org.springframework.boot:spring-boot-sql"] }
  - { for: [org.springframework.boot.testcontainers.beans, org.springframework.boot.testcontainers.context, org.springframework.boot.testcontainers.lifecycle, org.springframework.boot.testcontainers.properties, org.springframework.boot.testcontainers.service.connection], add: "org.springframework.boot:spring-boot-testcontainers:4.1.3", unless: ["org.springframework.boot:spring-boot-testcontainers"] }
  - { for: [org.springframework.boot.thymeleaf.autoconfigure], add: "org.springframework.boot:spring-boot-starter-thymeleaf:4.1.3", unless: ["org.springframework.boot:spring-boot-thymeleaf"] }
  - { for: [org.springframework.boot.tomcat], add: "org.springframework.boot:spring-boot-starter-tomcat:4.1.3", unless: ["org.springframework.boot:spring-boot-tomcat"] }
  - { for: [org.springframework.boot.transaction.autoconfigure, org.springframework.boot.transaction.jta.autoconfigure], add: "org.springframework.boot:spring-boot-transaction:4.1.3", unless: ["org.springframework.boot:spring-boot-transaction"] }
  - { for: [org.springframework.boot.validation.autoconfigure], add: "org.springframework.boot:spring-boot-starter-validation:4.1.3", unless: ["org.springframework.boot:spring-boot-validation"] }
  - { for: [org.springframework.boot.web.server], add: "org.springframework.boot:spring-boot-web-server:4.1.3", unless: ["org.springframework.boot:spring-boot-web-server"] }
  - { for: [org.springframework.boot.web.server.test], add: "org.springframework.boot:spring-boot-starter-web-server-test:4.1.3", unless: ["org.springframework.boot:spring-boot-web-server-test"] }
  - { for: [org.springframework.boot.webclient], add: "org.springframework.boot:spring-boot-starter-webclient:4.1.3", unless: ["org.springframework.boot:spring-boot-webclient"] }
  - { for: [org.springframework.boot.webclient.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-webclient-test:4.1.3", unless: ["org.springframework.boot:spring-boot-webclient-test"] }
  - { for: [org.springframework.boot.webflux.actuate.endpoint.web, org.springframework.boot.webflux.actuate.web.exchanges, org.springframework.boot.webflux.actuate.web.mappings, org.springframework.boot.webflux.autoconfigure, org.springframework.boot.webflux.error, org.springframework.boot.webflux.filter], add: "org.springframework.boot:spring-boot-starter-webflux:4.1.3", unless: ["org.springframework.boot:spring-boot-webflux"] }
  - { for: [org.springframework.boot.webflux.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-webflux-test:4.1.3", unless: ["org.springframework.boot:spring-boot-webflux-test"] }
  - { for: [org.springframework.boot.webmvc.actuate.endpoint.web, org.springframework.boot.webmvc.actuate.web.mappings, org.springframework.boot.webmvc.autoconfigure, org.springframework.boot.webmvc.error], add: "org.springframework.boot:spring-boot-starter-webmvc:4.1.3", unless: ["org.springframework.boot:spring-boot-webmvc"] }
  - { for: [org.springframework.boot.webmvc.test.autoconfigure], add: "org.springframework.boot:spring-boot-starter-webmvc-test:4.1.3", unless: ["org.springframework.boot:spring-boot-webmvc-test"] }
  - { for: [org.springframework.boot.webservices.autoconfigure, org.springframework.boot.webservices.client], add: "org.springframework.boot:spring-boot-starter-webservices:4.1.3", unless: ["org.springframework.boot:spring-boot-webservices"] }
  - { for: [org.springframework.boot.webservices.test.autoconfigure.client, org.springframework.boot.webservices.test.autoconfigure.server], add: "org.springframework.boot:spring-boot-starter-webservices-test:4.1.3", unless: ["org.springframework.boot:spring-boot-webservices-test"] }
  - { for: [org.springframework.boot.websocket.autoconfigure.servlet], add: "org.springframework.boot:spring-boot-starter-websocket:4.1.3", unless: ["org.springframework.boot:spring-boot-websocket"] }
  - { for: [org.springframework.boot.webtestclient.autoconfigure], add: "org.springframework.boot:spring-boot-webtestclient:4.1.3", unless: ["org.springframework.boot:spring-boot-webtestclient"] }
  - { for: [org.springframework.boot.zipkin.autoconfigure], add: "org.springframework.boot:spring-boot-starter-zipkin:4.1.3", unless: ["org.springframework.boot:spring-boot-zipkin"] }
