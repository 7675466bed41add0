id: jakarta-dependencies
language: build
message: Each Java EE artifact becomes that of Jakarta EE 9.1, which differs only in the package names.
safety: review
corner: Frameworks and implementations, such as Spring, Hibernate and Jersey, are not raised.
build:
  - replace-dependency: { from: 'javax.activation:javax.activation-api', to: 'jakarta.activation:jakarta.activation-api:2.0.1' }
  - replace-dependency: { from: 'javax.activation:activation', to: 'jakarta.activation:jakarta.activation-api:2.0.1' }
  - replace-dependency: { from: 'javax.annotation:javax.annotation-api', to: 'jakarta.annotation:jakarta.annotation-api:2.0.0' }
  - replace-dependency: { from: 'javax.annotation:jsr250-api', to: 'jakarta.annotation:jakarta.annotation-api:2.0.0' }
  - replace-dependency: { from: 'javax.batch:javax.batch-api', to: 'jakarta.batch:jakarta.batch-api:2.0.0' }
  - replace-dependency: { from: 'javax.ejb:javax.ejb-api', to: 'jakarta.ejb:jakarta.ejb-api:4.0.1' }
  - replace-dependency: { from: 'javax.el:javax.el-api', to: 'jakarta.el:jakarta.el-api:4.0.0' }
  - replace-dependency: { from: 'javax.el:el-api', to: 'jakarta.el:jakarta.el-api:4.0.0' }
  - replace-dependency: { from: 'javax.enterprise:cdi-api', to: 'jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.1' }
  - replace-dependency: { from: 'javax.enterprise.concurrent:javax.enterprise.concurrent-api', to: 'jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:2.0.0' }
  - replace-dependency: { from: 'javax.faces:javax.faces-api', to: 'jakarta.faces:jakarta.faces-api:3.0.0' }
  - replace-dependency: { from: 'javax.inject:javax.inject', to: 'jakarta.inject:jakarta.inject-api:2.0.1' }
  - replace-dependency: { from: 'javax.interceptor:javax.interceptor-api', to: 'jakarta.interceptor:jakarta.interceptor-api:2.0.1' }
  - replace-dependency: { from: 'javax.jms:javax.jms-api', to: 'jakarta.jms:jakarta.jms-api:3.0.0' }
  - replace-dependency: { from: 'javax.jms:jms-api', to: 'jakarta.jms:jakarta.jms-api:3.0.0' }
  - replace-dependency: { from: 'javax.json:javax.json-api', to: 'jakarta.json:jakarta.json-api:2.0.2' }
  - replace-dependency: { from: 'javax.json.bind:javax.json.bind-api', to: 'jakarta.json.bind:jakarta.json.bind-api:2.0.0' }
  - replace-dependency: { from: 'javax.jws:javax.jws-api', to: 'jakarta.jws:jakarta.jws-api:3.0.0' }
  - replace-dependency: { from: 'javax.mail:javax.mail-api', to: 'jakarta.mail:jakarta.mail-api:2.0.1' }
  - replace-dependency: { from: 'com.sun.mail:javax.mail', to: 'com.sun.mail:jakarta.mail:2.0.1' }
  - replace-dependency: { from: 'javax.mail:mail', to: 'com.sun.mail:jakarta.mail:2.0.1' }
  - replace-dependency: { from: 'javax.persistence:javax.persistence-api', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'javax.persistence:persistence-api', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'javax.resource:javax.resource-api', to: 'jakarta.resource:jakarta.resource-api:2.0.0' }
  - replace-dependency: { from: 'javax.security.auth.message:javax.security.auth.message-api', to: 'jakarta.authentication:jakarta.authentication-api:2.0.0' }
  - replace-dependency: { from: 'javax.security.enterprise:javax.security.enterprise-api', to: 'jakarta.security.enterprise:jakarta.security.enterprise-api:2.0.0' }
  - replace-dependency: { from: 'javax.security.jacc:javax.security.jacc-api', to: 'jakarta.authorization:jakarta.authorization-api:2.0.0' }
  - replace-dependency: { from: 'javax.servlet:javax.servlet-api', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'javax.servlet:servlet-api', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'javax.servlet.jsp:javax.servlet.jsp-api', to: 'jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0' }
  - replace-dependency: { from: 'javax.servlet.jsp:jsp-api', to: 'jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0' }
  - replace-dependency: { from: 'javax.servlet.jsp.jstl:javax.servlet.jsp.jstl-api', to: 'jakarta.servlet.jsp.jstl:jakarta.servlet.jsp.jstl-api:2.0.0' }
  - replace-dependency: { from: 'javax.servlet:jstl', to: 'org.glassfish.web:jakarta.servlet.jsp.jstl:2.0.0' }
  - replace-dependency: { from: 'javax.transaction:javax.transaction-api', to: 'jakarta.transaction:jakarta.transaction-api:2.0.1' }
  - replace-dependency: { from: 'javax.transaction:jta', to: 'jakarta.transaction:jakarta.transaction-api:2.0.1' }
  - replace-dependency: { from: 'javax.validation:validation-api', to: 'jakarta.validation:jakarta.validation-api:3.0.2' }
  - replace-dependency: { from: 'javax.websocket:javax.websocket-api', to: 'jakarta.websocket:jakarta.websocket-api:2.0.0' }
  - replace-dependency: { from: 'javax.ws.rs:javax.ws.rs-api', to: 'jakarta.ws.rs:jakarta.ws.rs-api:3.0.0' }
  - replace-dependency: { from: 'javax.ws.rs:jsr311-api', to: 'jakarta.ws.rs:jakarta.ws.rs-api:3.0.0' }
  - replace-dependency: { from: 'javax.xml.bind:jaxb-api', to: 'jakarta.xml.bind:jakarta.xml.bind-api:3.0.1' }
  - replace-dependency: { from: 'javax.xml.soap:javax.xml.soap-api', to: 'jakarta.xml.soap:jakarta.xml.soap-api:2.0.1' }
  - replace-dependency: { from: 'javax.xml.ws:jaxws-api', to: 'jakarta.xml.ws:jakarta.xml.ws-api:3.0.1' }
  - replace-dependency: { from: 'javax:javaee-api', to: 'jakarta.platform:jakarta.jakartaee-api:9.1.0' }
  - replace-dependency: { from: 'javax:javaee-web-api', to: 'jakarta.platform:jakarta.jakartaee-web-api:9.1.0' }
  # These had their new names before their packages did.
  - raise-dependency: jakarta.activation:jakarta.activation-api:2.0.1
  - raise-dependency: jakarta.annotation:jakarta.annotation-api:2.0.0
  - raise-dependency: jakarta.batch:jakarta.batch-api:2.0.0
  - raise-dependency: jakarta.ejb:jakarta.ejb-api:4.0.1
  - raise-dependency: jakarta.el:jakarta.el-api:4.0.0
  - raise-dependency: jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.1
  - raise-dependency: jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:2.0.0
  - raise-dependency: jakarta.faces:jakarta.faces-api:3.0.0
  - raise-dependency: jakarta.inject:jakarta.inject-api:2.0.1
  - raise-dependency: jakarta.interceptor:jakarta.interceptor-api:2.0.1
  - raise-dependency: jakarta.jms:jakarta.jms-api:3.0.0
  - raise-dependency: jakarta.json:jakarta.json-api:2.0.2
  - raise-dependency: jakarta.json.bind:jakarta.json.bind-api:2.0.0
  - raise-dependency: jakarta.jws:jakarta.jws-api:3.0.0
  - raise-dependency: jakarta.mail:jakarta.mail-api:2.0.1
  - raise-dependency: com.sun.mail:jakarta.mail:2.0.1
  - raise-dependency: jakarta.persistence:jakarta.persistence-api:3.0.0
  - raise-dependency: jakarta.resource:jakarta.resource-api:2.0.0
  - raise-dependency: jakarta.authentication:jakarta.authentication-api:2.0.0
  - raise-dependency: jakarta.security.enterprise:jakarta.security.enterprise-api:2.0.0
  - raise-dependency: jakarta.authorization:jakarta.authorization-api:2.0.0
  - raise-dependency: jakarta.servlet:jakarta.servlet-api:5.0.0
  - raise-dependency: jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0
  - raise-dependency: jakarta.servlet.jsp.jstl:jakarta.servlet.jsp.jstl-api:2.0.0
  - raise-dependency: org.glassfish.web:jakarta.servlet.jsp.jstl:2.0.0
  - raise-dependency: jakarta.transaction:jakarta.transaction-api:2.0.1
  - raise-dependency: jakarta.validation:jakarta.validation-api:3.0.2
  - raise-dependency: jakarta.websocket:jakarta.websocket-api:2.0.0
  - raise-dependency: jakarta.ws.rs:jakarta.ws.rs-api:3.0.0
  - raise-dependency: jakarta.xml.bind:jakarta.xml.bind-api:3.0.1
  - raise-dependency: jakarta.xml.soap:jakarta.xml.soap-api:2.0.1
  - raise-dependency: jakarta.xml.ws:jakarta.xml.ws-api:3.0.1
  - raise-dependency: jakarta.platform:jakarta.jakartaee-api:9.1.0
  - raise-dependency: jakarta.platform:jakarta.jakartaee-web-api:9.1.0
  - raise-dependency: org.glassfish.jaxb:jaxb-runtime:3.0.2
  - raise-dependency: com.sun.xml.bind:jaxb-impl:3.0.2
  - raise-dependency: com.sun.xml.bind:jaxb-core:3.0.2
examples:
  - path: pom.xml
    before: |
      <project>
        <dependencies>
          <dependency>
            <groupId>javax.servlet</groupId>
            <artifactId>javax.servlet-api</artifactId>
            <version>4.0.1</version>
            <scope>provided</scope>
          </dependency>
        </dependencies>
      </project>
    after: |
      <project>
        <dependencies>
          <dependency>
            <groupId>jakarta.servlet</groupId>
            <artifactId>jakarta.servlet-api</artifactId>
            <version>5.0.0</version>
            <scope>provided</scope>
          </dependency>
        </dependencies>
      </project>
  - path: pom.xml
    unchanged: |
      <project>
        <dependencies>
          <dependency>
            <groupId>javax.cache</groupId>
            <artifactId>cache-api</artifactId>
            <version>1.1.1</version>
            <scope>provided</scope>
          </dependency>
        </dependencies>
      </project>
