id: jakarta-dependencies
language: build
message: Each Java EE artifact becomes that of Jakarta EE 9.1, which differs only in the package names.
safety: review
corner: The implementations that have a release for it move too, and may behave differently.
phase: 1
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
  # The same APIs as others publish them.
  - replace-dependency: { from: 'org.jboss.spec.javax.servlet:jboss-servlet-api_3.0_spec', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.servlet:jboss-servlet-api_3.1_spec', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.servlet:jboss-servlet-api_4.0_spec', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-servlet_2.5_spec', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-servlet_3.0_spec', to: 'jakarta.servlet:jakarta.servlet-api:5.0.0' }
  - replace-dependency: { from: 'org.hibernate.javax.persistence:hibernate-jpa-2.0-api', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'org.hibernate.javax.persistence:hibernate-jpa-2.1-api', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'org.eclipse.persistence:javax.persistence', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-jpa_2.0_spec', to: 'jakarta.persistence:jakarta.persistence-api:3.0.0' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-jms_1.1_spec', to: 'jakarta.jms:jakarta.jms-api:3.0.0' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-jms_2.0_spec', to: 'jakarta.jms:jakarta.jms-api:3.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.jms:jboss-jms-api_2.0_spec', to: 'jakarta.jms:jakarta.jms-api:3.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.annotation:jboss-annotations-api_1.2_spec', to: 'jakarta.annotation:jakarta.annotation-api:2.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.annotation:jboss-annotations-api_1.3_spec', to: 'jakarta.annotation:jakarta.annotation-api:2.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.ws.rs:jboss-jaxrs-api_2.0_spec', to: 'jakarta.ws.rs:jakarta.ws.rs-api:3.0.0' }
  - replace-dependency: { from: 'org.jboss.spec.javax.ws.rs:jboss-jaxrs-api_2.1_spec', to: 'jakarta.ws.rs:jakarta.ws.rs-api:3.0.0' }
  - replace-dependency: { from: 'javax.ejb:ejb-api', to: 'jakarta.ejb:jakarta.ejb-api:4.0.1' }
  - replace-dependency: { from: 'org.jboss.spec.javax.ejb:jboss-ejb-api_3.2_spec', to: 'jakarta.ejb:jakarta.ejb-api:4.0.1' }
  - replace-dependency: { from: 'org.jboss.spec.javax.transaction:jboss-transaction-api_1.2_spec', to: 'jakarta.transaction:jakarta.transaction-api:2.0.1' }
  - replace-dependency: { from: 'org.apache.geronimo.specs:geronimo-jta_1.1_spec', to: 'jakarta.transaction:jakarta.transaction-api:2.0.1' }
  - replace-dependency: { from: 'javax.websocket:javax.websocket-client-api', to: 'jakarta.websocket:jakarta.websocket-client-api:2.0.0' }
  - replace-dependency: { from: 'jstl:jstl', to: 'org.glassfish.web:jakarta.servlet.jsp.jstl:2.0.0' }
  - replace-dependency: { from: 'org.glassfish.web:javax.servlet.jsp.jstl', to: 'org.glassfish.web:jakarta.servlet.jsp.jstl:2.0.0' }
  # Implementations.
  - replace-dependency: { from: 'com.sun.activation:javax.activation', to: 'com.sun.activation:jakarta.activation:2.0.1' }
  - replace-dependency: { from: 'org.glassfish:javax.json', to: 'org.glassfish:jakarta.json:2.0.1' }
  - replace-dependency: { from: 'org.glassfish:javax.el', to: 'org.glassfish:jakarta.el:4.0.2' }
  - replace-dependency: { from: 'org.glassfish.web:javax.el', to: 'org.glassfish:jakarta.el:4.0.2' }
  - replace-dependency: { from: 'org.glassfish.web:el-impl', to: 'org.glassfish:jakarta.el:4.0.2' }
  - replace-dependency: { from: 'org.hibernate:hibernate-validator', to: 'org.hibernate.validator:hibernate-validator:7.0.5.Final' }
  - replace-dependency: { from: 'com.fasterxml.jackson.module:jackson-module-jaxb-annotations', to: 'com.fasterxml.jackson.module:jackson-module-jakarta-xmlbind-annotations' }
  - raise-stated: com.sun.activation:jakarta.activation:2.0.1
  - raise-stated: org.glassfish:jakarta.json:2.0.1
  - raise-stated: org.glassfish:jakarta.el:4.0.2
  - raise-stated: org.eclipse:yasson:2.0.4
  - raise-stated: org.hibernate.validator:hibernate-validator*:7.0.5.Final
  - raise-stated: org.eclipse.persistence:eclipselink:3.0.4
  - raise-stated: org.eclipse.persistence:org.eclipse.persistence.*:3.0.4
  - raise-stated: com.sun.xml.ws:jaxws-rt:3.0.2
  - raise-stated: com.sun.xml.messaging.saaj:saaj-impl:2.0.1
  - raise-stated: com.sun.xml.bind:jaxb-xjc:3.0.2
  - raise-stated: org.glassfish.jaxb:jaxb-core:3.0.2
  - raise-stated: org.glassfish.jaxb:jaxb-xjc:3.0.2
  - raise-stated: org.apache.tomcat:tomcat-servlet-api:10.0.27
  - raise-stated: org.apache.tomcat:tomcat-jsp-api:10.0.27
  - raise-stated: org.apache.tomcat:tomcat-el-api:10.0.27
  - raise-stated: org.apache.tomcat:tomcat-annotations-api:10.0.27
  # These had their new names before their packages did.
  - raise-stated: jakarta.activation:jakarta.activation-api:2.0.1
  - raise-stated: jakarta.annotation:jakarta.annotation-api:2.0.0
  - raise-stated: jakarta.batch:jakarta.batch-api:2.0.0
  - raise-stated: jakarta.ejb:jakarta.ejb-api:4.0.1
  - raise-stated: jakarta.el:jakarta.el-api:4.0.0
  - raise-stated: jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.1
  - raise-stated: jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:2.0.0
  - raise-stated: jakarta.faces:jakarta.faces-api:3.0.0
  - raise-stated: jakarta.inject:jakarta.inject-api:2.0.1
  - raise-stated: jakarta.interceptor:jakarta.interceptor-api:2.0.1
  - raise-stated: jakarta.jms:jakarta.jms-api:3.0.0
  - raise-stated: jakarta.json:jakarta.json-api:2.0.2
  - raise-stated: jakarta.json.bind:jakarta.json.bind-api:2.0.0
  - raise-stated: jakarta.jws:jakarta.jws-api:3.0.0
  - raise-stated: jakarta.mail:jakarta.mail-api:2.0.1
  - raise-stated: com.sun.mail:jakarta.mail:2.0.1
  - raise-stated: jakarta.persistence:jakarta.persistence-api:3.0.0
  - raise-stated: jakarta.resource:jakarta.resource-api:2.0.0
  - raise-stated: jakarta.authentication:jakarta.authentication-api:2.0.0
  - raise-stated: jakarta.security.enterprise:jakarta.security.enterprise-api:2.0.0
  - raise-stated: jakarta.authorization:jakarta.authorization-api:2.0.0
  - raise-stated: jakarta.servlet:jakarta.servlet-api:5.0.0
  - raise-stated: jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0
  - raise-stated: jakarta.servlet.jsp.jstl:jakarta.servlet.jsp.jstl-api:2.0.0
  - raise-stated: org.glassfish.web:jakarta.servlet.jsp.jstl:2.0.0
  - raise-stated: jakarta.transaction:jakarta.transaction-api:2.0.1
  - raise-stated: jakarta.validation:jakarta.validation-api:3.0.2
  - raise-stated: jakarta.websocket:jakarta.websocket-api:2.0.0
  - raise-stated: jakarta.ws.rs:jakarta.ws.rs-api:3.0.0
  - raise-stated: jakarta.xml.bind:jakarta.xml.bind-api:3.0.1
  - raise-stated: jakarta.xml.soap:jakarta.xml.soap-api:2.0.1
  - raise-stated: jakarta.xml.ws:jakarta.xml.ws-api:3.0.1
  - raise-stated: jakarta.platform:jakarta.jakartaee-api:9.1.0
  - raise-stated: jakarta.platform:jakarta.jakartaee-web-api:9.1.0
  - raise-stated: org.glassfish.jaxb:jaxb-runtime:3.0.2
  - raise-stated: com.sun.xml.bind:jaxb-impl:3.0.2
  - raise-stated: com.sun.xml.bind:jaxb-core:3.0.2
examples:
  - path: pom.xml
    before: |
      <project><dependencies>
        <dependency><groupId>javax.servlet</groupId><artifactId>servlet-api</artifactId><version>2.5</version><scope>test</scope></dependency>
        <dependency><groupId>javax.servlet</groupId><artifactId>javax.servlet-api</artifactId><version>3.1.0</version><scope>provided</scope></dependency>
      </dependencies></project>
    after: |
      <project><dependencies>
        <dependency><groupId>jakarta.servlet</groupId><artifactId>jakarta.servlet-api</artifactId><version>5.0.0</version><scope>provided</scope></dependency>
      </dependencies></project>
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
---
id: jakarta-missing-apis
language: build
message: The code uses this API, which came from the JDK or from another library.
corner: Where the server has the API, give it the scope `provided`. An implementation may be needed too.
phase: 2
when: { code-holds: 'javax\.' }
provide:
  - for: [jakarta.activation]
    add: jakarta.activation:jakarta.activation-api:2.0.1
    unless: ["com.sun.activation:jakarta.activation", "com.sun.mail:jakarta.mail", "jakarta.xml.bind:*", "jakarta.platform:*"]
  - for: [jakarta.annotation]
    add: jakarta.annotation:jakarta.annotation-api:2.0.0
    unless: ["org.apache.tomcat:tomcat-annotations-api", "jakarta.platform:*"]
  - for: [jakarta.batch]
    add: jakarta.batch:jakarta.batch-api:2.0.0
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.ejb]
    add: jakarta.ejb:jakarta.ejb-api:4.0.1
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.el]
    add: jakarta.el:jakarta.el-api:4.0.0
    unless: ["org.glassfish:jakarta.el", "org.apache.tomcat*:*-el*", "jakarta.platform:*"]
  - for: [jakarta.enterprise, jakarta.decorator]
    add: jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.1
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.enterprise.concurrent]
    add: jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:2.0.0
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.faces]
    add: jakarta.faces:jakarta.faces-api:3.0.0
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.inject]
    add: jakarta.inject:jakarta.inject-api:2.0.1
    unless: ["jakarta.enterprise:*", "jakarta.platform:*"]
  - for: [jakarta.interceptor]
    add: jakarta.interceptor:jakarta.interceptor-api:2.0.1
    unless: ["jakarta.enterprise:*", "jakarta.platform:*"]
    provided: true
  - for: [jakarta.jms]
    add: jakarta.jms:jakarta.jms-api:3.0.0
    unless: ["jakarta.platform:*"]
  - for: [jakarta.json]
    add: jakarta.json:jakarta.json-api:2.0.2
    unless: ["org.glassfish:jakarta.json", "jakarta.platform:*"]
  - for: [jakarta.json.bind]
    add: jakarta.json.bind:jakarta.json.bind-api:2.0.0
    unless: ["jakarta.platform:*"]
  - for: [jakarta.jws]
    add: jakarta.jws:jakarta.jws-api:3.0.0
    unless: ["jakarta.platform:*"]
  - for: [jakarta.mail]
    add: com.sun.mail:jakarta.mail:2.0.1
    unless: ["jakarta.mail:*", "org.eclipse.angus:*", "jakarta.platform:*"]
  - for: [jakarta.persistence]
    add: jakarta.persistence:jakarta.persistence-api:3.0.0
    unless: ["org.eclipse.persistence:*", "jakarta.platform:*"]
  - for: [jakarta.resource]
    add: jakarta.resource:jakarta.resource-api:2.0.0
    unless: ["jakarta.platform:*"]
    provided: true
  - for: [jakarta.servlet]
    add: jakarta.servlet:jakarta.servlet-api:5.0.0
    unless: ["org.apache.tomcat*:*", "org.eclipse.jetty.toolchain:*", "jakarta.platform:*"]
    provided: true
  - for: [jakarta.servlet.jsp]
    add: jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0
    unless: ["org.apache.tomcat*:*", "jakarta.platform:*"]
    provided: true
  - for: [jakarta.servlet.jsp.jstl]
    add: jakarta.servlet.jsp.jstl:jakarta.servlet.jsp.jstl-api:2.0.0
    unless: ["org.glassfish.web:*", "jakarta.platform:*"]
  - for: [jakarta.transaction]
    add: jakarta.transaction:jakarta.transaction-api:2.0.1
    unless: ["jakarta.platform:*"]
  - for: [jakarta.validation]
    add: jakarta.validation:jakarta.validation-api:3.0.2
    unless: ["org.hibernate.validator:*", "jakarta.platform:*"]
  - for: [jakarta.websocket]
    add: jakarta.websocket:jakarta.websocket-api:2.0.0
    unless: ["jakarta.websocket:*", "org.apache.tomcat*:*", "jakarta.platform:*"]
    provided: true
  - for: [jakarta.ws.rs]
    add: jakarta.ws.rs:jakarta.ws.rs-api:3.0.0
    unless: ["jakarta.platform:*"]
  - for: [jakarta.xml.bind]
    add: jakarta.xml.bind:jakarta.xml.bind-api:3.0.1
    unless: ["org.glassfish.jaxb:*", "com.sun.xml.bind:*", "jakarta.platform:*"]
  - for: [jakarta.xml.soap]
    add: jakarta.xml.soap:jakarta.xml.soap-api:2.0.1
    unless: ["jakarta.platform:*"]
  - for: [jakarta.xml.ws]
    add: jakarta.xml.ws:jakarta.xml.ws-api:3.0.1
    unless: ["jakarta.platform:*"]
  - for: [jakarta.xml.bind.JAXBContext, jakarta.xml.bind.JAXB]
    add: org.glassfish.jaxb:jaxb-runtime:3.0.2
    unless: ["com.sun.xml.bind:jaxb-impl", "org.eclipse.persistence:*moxy", "jakarta.platform:*"]
examples:
  - path: build.gradle
    files: &gate { src/main/java/Gate.java: import javax.sql.DataSource; import jakarta.annotation.PostConstruct; }
    before: |
      dependencies {
          implementation 'a:b:1'
      }
    after: |
      dependencies {
          implementation 'a:b:1'
          implementation 'jakarta.annotation:jakarta.annotation-api:2.0.0'
      }
  - path: build.gradle
    files: *gate
    unchanged: dependencies { compileOnly 'jakarta.platform:jakarta.jakartaee-api:9.1.0' }
