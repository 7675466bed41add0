id: repair-spring-boot-keys
message: The raised Spring Boot reads this setting under another name.
corner: What sets the key from outside the repository must follow.
on: { code: class-version }
when:
  all:
    - depends-on: "org.springframework.boot:* >=2.1 <2.5"
    - not: { declares: "*.cloud:*" }
files: ["**/application*.{properties,yml,yaml}"]
operations:
  - rename-key:
      logging.path: logging.file.path
      spring.datasource.continue-on-error: spring.sql.init.continue-on-error
      spring.datasource.data: spring.sql.init.data-locations
      spring.datasource.initialization-mode: spring.sql.init.mode
      spring.datasource.platform: spring.sql.init.platform
      spring.datasource.schema: spring.sql.init.schema-locations
      spring.datasource.separator: spring.sql.init.separator
      spring.datasource.sql-script-encoding: spring.sql.init.encoding
      spring.http.encoding: server.servlet.encoding
      spring.mvc.locale: spring.web.locale
      spring.mvc.locale-resolver: spring.web.locale-resolver
      spring.resources: spring.web.resources
examples:
  - path: application.properties
    diagnostics: [{ code: class-version }]
    files: { build.gradle: "plugins { id 'org.springframework.boot' version '2.1.7.RELEASE' }" }
    before: spring.datasource.schema=classpath:a.sql
    after: spring.sql.init.schema-locations=classpath:a.sql
