- path: src/main/resources/META-INF/persistence.xml
  before: <property name="javax.persistence.schema-generation.database.action" type="javax.sql.DataSource"/>
  after: <property name="jakarta.persistence.schema-generation.database.action" type="javax.sql.DataSource"/>
- path: error.ftl
  before: ${Request["javax.servlet.error.message"]}
  after: ${Request["jakarta.servlet.error.message"]}
- path: pom.xml
  before: <project><groupId>javax.servlet</groupId><javax.persistence.jdbc.url>a</javax.persistence.jdbc.url></project>
  after: <project><groupId>javax.servlet</groupId><jakarta.persistence.jdbc.url>a</jakarta.persistence.jdbc.url></project>
- path: bnd.bnd
  leftover: 'Import-Package: javax.servlet.*;version="[3.1,5)"'
- path: feature.xml
  leftover: <bundle>mvn:javax.servlet/javax.servlet-api/4.0.1</bundle>
