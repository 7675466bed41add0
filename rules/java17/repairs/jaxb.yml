id: repair-old-jaxb
language: build
message: Raise the JAXB that a plugin was given, which cannot define classes on the new JDK.
corner: The later version may write other XML.
on: { code: plugin-failed, message: '.*com\.sun\.xml\.bind\.v2\.runtime\.reflect\.opt\.Injector.*' }
build:
  - raise-dependency: org.glassfish.jaxb:jaxb-runtime:2.3.9
  - raise-dependency: com.sun.xml.bind:jaxb-impl:2.3.9
examples:
  - path: pom.xml
    diagnostics: [{ code: plugin-failed, message: '"com.sun.xml.bind.v2.runtime.reflect.opt.Injector.defineClass" is null' }]
    before: |
      <project><artifactId>cart</artifactId><build><plugins><plugin>
        <artifactId>report-maven-plugin</artifactId>
        <dependencies><dependency>
          <groupId>org.glassfish.jaxb</groupId><artifactId>jaxb-runtime</artifactId><version>2.3.0</version>
        </dependency></dependencies>
      </plugin></plugins></build></project>
    after: |
      <project><artifactId>cart</artifactId><build><plugins><plugin>
        <artifactId>report-maven-plugin</artifactId>
        <dependencies><dependency>
          <groupId>org.glassfish.jaxb</groupId><artifactId>jaxb-runtime</artifactId><version>2.3.9</version>
        </dependency></dependencies>
      </plugin></plugins></build></project>
