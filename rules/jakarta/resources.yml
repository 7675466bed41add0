id: jakarta-resources
language: text
message: Class and property names in configuration, pages and other JVM languages move with their packages.
safety: review
corner: A name that some library reads under its old spelling moves too.
files: ['*.{xml,properties,yml,yaml,jsp,jspx,jspf,tag,tagx,tld,xhtml,xjb,kt,groovy,scala}', '**/META-INF/services/*']
# In a build file these names are those of artifacts, which jakarta-dependencies replaces.
ignores: ['**/pom.xml', '**/ivy.xml', '**/*.pom.xml', '**/dependency-reduced-pom.xml', '**/.idea/**']
rule:
  regex: |-
      (?x) \b javax \s*\.\s* (
        (?: activation | batch | decorator | ejb | el | enterprise | faces | inject | interceptor | jms | json | jws | mail
          | persistence | resource | servlet | validation | websocket | ws\.rs | xml\.(?:bind|soap|ws)
          | security\.(?:auth\.message|enterprise|jacc)
          | annotation\.(?:Generated|ManagedBean|PostConstruct|PreDestroy|Priority|Resources?|security|sql)
        ) \b
        | transaction (?: \.[A-Z*] | $ ) )
fix: jakarta.$1
examples:
  - path: src/main/resources/META-INF/persistence.xml
    before: <property name="javax.persistence.jdbc.url" type="javax.sql.DataSource"/>
    after: <property name="jakarta.persistence.jdbc.url" type="javax.sql.DataSource"/>
  - path: pom.xml
    unchanged: <project><groupId>javax.servlet</groupId></project>
---
id: jakarta-service-file
language: text
message: This file is found by the name of its service. Rename it from javax to jakarta.
files: ['**/META-INF/services/javax.{batch,el,enterprise,faces,json,mail,persistence,servlet,validation,websocket,ws,xml.bind,xml.soap,xml.ws}.*']
rule: { regex: '\A.' }
examples:
  - path: META-INF/services/javax.servlet.ServletContainerInitializer
    leftover: example.Starter
  - path: META-INF/services/javax.annotation.processing.Processor
    unchanged: example.Processor
