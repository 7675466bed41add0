id: jakarta-web-xml
language: xml
message: web.xml has a new namespace, schema and version.
safety: review
corner: The file is then checked against the new schema, and is not read by a Java EE 8 server.
rule:
  pattern: $TAG
  any: [kind: STag, kind: EmptyElemTag]
  has: { kind: Name, regex: '^(web-app|web-fragment)$' }
  regex: 'xmlns\s*=\s*.http://(?:xmlns\.jcp\.org|java\.sun\.com)/xml/ns/(?:javaee|j2ee)'
transform:
  NAMESPACE: { replace: { source: $TAG, replace: 'http://[a-z.]+/xml/ns/(?:javaee|j2ee)', by: 'https://jakarta.ee/xml/ns/jakartaee' } }
  SCHEMA: { replace: { source: $NAMESPACE, replace: '_\d_\d\.xsd', by: _5_0.xsd } }
  VERSION: { replace: { source: $SCHEMA, replace: '(\sversion\s*=\s*.)[\d.]+', by: '${1}5.0' } }
fix: $VERSION
examples:
  - before: |
      <web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="4.0"
          xsi:schemaLocation="http://xmlns.jcp.org/xml/ns/javaee http://xmlns.jcp.org/xml/ns/javaee/web-app_4_0.xsd">
      </web-app>
    after: |
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="5.0"
          xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_5_0.xsd">
      </web-app>
  - unchanged: <web-app xmlns="http://example.com/web-app" version="1.0"/>
---
id: jakarta-beans-xml
language: xml
message: beans.xml has a new namespace, schema and version.
safety: review
corner: The file is then checked against the new schema, and is not read by a Java EE 8 server.
rule:
  pattern: $TAG
  any: [kind: STag, kind: EmptyElemTag]
  has: { kind: Name, regex: '^(beans)$' }
  regex: 'xmlns\s*=\s*.http://(?:xmlns\.jcp\.org|java\.sun\.com)/xml/ns/(?:javaee)'
transform:
  NAMESPACE: { replace: { source: $TAG, replace: 'http://[a-z.]+/xml/ns/(?:javaee)', by: 'https://jakarta.ee/xml/ns/jakartaee' } }
  SCHEMA: { replace: { source: $NAMESPACE, replace: '_\d_\d\.xsd', by: _3_0.xsd } }
  VERSION: { replace: { source: $SCHEMA, replace: '(\sversion\s*=\s*.)[\d.]+', by: '${1}3.0' } }
  # CDI 1.0 found all beans, and the new schema wants that said.
  MODE: { replace: { source: $VERSION, replace: '(?s)^(.*bean-discovery-mode.*)$|^(<beans)', by: '$1$2 bean-discovery-mode="all"' } }
  ONCE: { replace: { source: $MODE, replace: '> bean-discovery-mode="all"$', by: '>' } }
fix: $ONCE
examples:
  - before: <beans xmlns="http://java.sun.com/xml/ns/javaee"/>
    after: <beans bean-discovery-mode="all" xmlns="https://jakarta.ee/xml/ns/jakartaee"/>
  - before: |
      <beans xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="2.0" bean-discovery-mode="all"
          xsi:schemaLocation="http://xmlns.jcp.org/xml/ns/javaee http://xmlns.jcp.org/xml/ns/javaee/beans_2_0.xsd">
      </beans>
    after: |
      <beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="3.0" bean-discovery-mode="all"
          xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/beans_3_0.xsd">
      </beans>
  - unchanged: <beans xmlns="http://example.com/beans" version="1.0"/>
---
id: jakarta-persistence-xml
language: xml
message: persistence.xml has a new namespace, schema and version.
safety: review
corner: The file is then checked against the new schema, and is not read by a Java EE 8 server.
rule:
  pattern: $TAG
  any: [kind: STag, kind: EmptyElemTag]
  has: { kind: Name, regex: '^(persistence|entity-mappings)$' }
  regex: 'xmlns\s*=\s*.http://(?:xmlns\.jcp\.org|java\.sun\.com)/xml/ns/(?:persistence)'
transform:
  NAMESPACE: { replace: { source: $TAG, replace: 'http://[a-z.]+/xml/ns/(?:persistence)', by: 'https://jakarta.ee/xml/ns/persistence' } }
  SCHEMA: { replace: { source: $NAMESPACE, replace: '_\d_\d\.xsd', by: _3_0.xsd } }
  VERSION: { replace: { source: $SCHEMA, replace: '(\sversion\s*=\s*.)[\d.]+', by: '${1}3.0' } }
fix: $VERSION
examples:
  - before: |
      <persistence xmlns="http://xmlns.jcp.org/xml/ns/persistence" version="2.2"
          xsi:schemaLocation="http://xmlns.jcp.org/xml/ns/persistence http://xmlns.jcp.org/xml/ns/persistence/persistence_2_2.xsd">
      </persistence>
    after: |
      <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0"
          xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd">
      </persistence>
  - unchanged: <persistence xmlns="http://example.com/persistence" version="1.0"/>
---
id: jakarta-bindings
language: text
message: JAXB's bindings have a new namespace and version.
corner: The generator must be one for JAXB 3 or later.
files: ["**/*.{xjb,xsd,wsdl,xml}"]
rule: { regex: 'http://java\.sun\.com/xml/ns/(?<KIND>jaxb|jaxws)(?<END>["''])' }
fix: https://jakarta.ee/xml/ns/$KIND$END
examples:
  - path: a.xjb
    before: <bindings xmlns="http://java.sun.com/xml/ns/jaxb"/>
    after: <bindings xmlns="https://jakarta.ee/xml/ns/jaxb"/>
---
id: jakarta-bindings-version
language: text
message: JAXB's bindings have a new namespace and version.
corner: The generator must be one for JAXB 3 or later.
files: ["**/*.{xjb,xsd,wsdl}"]
rule: { regex: '(?<HEAD>(?:<(?:\w+:)?bindings\s(?:[^>]*\s)?|\b(?:jxb|jaxb):)version\s*=\s*["''])[12]\.\d' }
fix: ${HEAD}3.0
examples:
  - path: a.xjb
    before: <jxb:bindings version="2.1"/>
    after: <jxb:bindings version="3.0"/>
