id: jakarta-annotation-wildcard
language: java
message: Part of javax.annotation moved to jakarta.annotation and part did not. Import its types by name, then run this again.
rule:
  kind: import_declaration
  regex: '\sjavax\.annotation\.\*'
examples:
  - leftover: import javax.annotation.*;
  - unchanged: import javax.annotation.Nonnull;
---
id: jakarta-implementation-names
message: The implementations of these APIs renamed their own packages and properties.
corner: Classes that were internal may have changed too.
operations:
  - move-package:
      com.sun.xml.bind.marshaller: org.glassfish.jaxb.runtime.marshaller
      com.sun.xml.bind.v2: org.glassfish.jaxb.runtime.v2
      com.sun.xml.bind.api: org.glassfish.jaxb.runtime.api
      com.sun.xml.bind.annotation: org.glassfish.jaxb.core.annotation
      com.sun.xml.bind.namespacePrefixMapper: org.glassfish.jaxb.namespacePrefixMapper
      com.sun.xml.bind.xmlDeclaration: org.glassfish.jaxb.xmlDeclaration
      com.sun.xml.bind.xmlHeaders: org.glassfish.jaxb.xmlHeaders
      com.sun.xml.bind.indentString: org.glassfish.jaxb.indentString
      com.sun.xml.bind.characterEscapeHandler: org.glassfish.jaxb.characterEscapeHandler
      com.sun.xml.bind.defaultNamespaceRemap: org.glassfish.jaxb.defaultNamespaceRemap
      com.sun.xml.bind.c14n: org.glassfish.jaxb.c14n
  - move-type:
      com.sun.xml.bind.marshaller.CharacterEscapeHandler: org.glassfish.jaxb.core.marshaller.CharacterEscapeHandler
      com.sun.xml.bind.marshaller.DataWriter: org.glassfish.jaxb.core.marshaller.DataWriter
      com.sun.xml.bind.marshaller.MinimumEscapeHandler: org.glassfish.jaxb.core.marshaller.MinimumEscapeHandler
      com.sun.xml.bind.CycleRecoverable: org.glassfish.jaxb.runtime.CycleRecoverable
      com.fasterxml.jackson.module.jaxb.JaxbAnnotationModule: com.fasterxml.jackson.module.jakarta.xmlbind.JakartaXmlBindAnnotationModule
      com.fasterxml.jackson.module.jaxb.JaxbAnnotationIntrospector: com.fasterxml.jackson.module.jakarta.xmlbind.JakartaXmlBindAnnotationIntrospector
examples:
  - before: class A extends com.sun.xml.bind.marshaller.NamespacePrefixMapper { String key = "com.sun.xml.bind.xmlDeclaration"; }
    after: class A extends org.glassfish.jaxb.runtime.marshaller.NamespacePrefixMapper { String key = "org.glassfish.jaxb.xmlDeclaration"; }
---
id: jakarta-module-names
language: text
message: The API's module has a new name.
corner: The API must be on the module path.
files: ["**/module-info.java"]
rule:
  regex: '\b(?<HEAD>requires\s+(?:(?:static|transitive)\s+)*)javax?\.(?<API>activation|annotation|inject|json|json\.bind|mail|persistence|servlet|transaction|validation|ws\.rs|xml\.(?:bind|soap|ws))\s*;'
fix: ${HEAD}jakarta.$API;
examples:
  - path: module-info.java
    before: module a { requires java.sql; requires java.xml.bind; }
    after: module a { requires java.sql; requires jakarta.xml.bind; }
---
id: jakarta-service-file
message: This file is found by the name of its service.
corner: A library that still looks for the old name no longer finds it.
phase: 1
files: ["**/META-INF/services/javax.*"]
operations:
  - move-package:
      javax.batch: jakarta.batch
      javax.el: jakarta.el
      javax.enterprise.inject: jakarta.enterprise.inject
      javax.faces: jakarta.faces
      javax.json: jakarta.json
      javax.mail: jakarta.mail
      javax.persistence: jakarta.persistence
      javax.servlet: jakarta.servlet
      javax.validation: jakarta.validation
      javax.websocket: jakarta.websocket
      javax.ws.rs: jakarta.ws.rs
      javax.xml.bind: jakarta.xml.bind
      javax.xml.soap: jakarta.xml.soap
      javax.xml.ws: jakarta.xml.ws
examples:
  - path: META-INF/services/javax.annotation.processing.Processor
    unchanged: example.Processor
