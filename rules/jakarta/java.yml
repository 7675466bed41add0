id: jakarta-packages
language: java
message: The enterprise packages moved from javax to jakarta, in code, strings and comments alike. The JDK's own stay.
safety: review
corner: The server, and every library that takes or returns these types, must be one for Jakarta EE 9 or later.
utils:
  dotted-name:
    any: [kind: scoped_identifier, kind: scoped_type_identifier, kind: field_access]
    regex: '^javax[\w\s.]*$'
rule:
  pattern: $TEXT
  any:
    - matches: dotted-name
      not: { inside: { any: [matches: dotted-name, kind: package_declaration] } }
    - kind: string_literal
    - kind: block_comment
    - kind: line_comment
  # javax.annotation and javax.transaction moved only in part: the rest belongs to the JDK or to JSR 305.
  regex: &moved |-
      (?x) \b javax \s*\.\s* (
        (?: activation | batch | decorator | ejb | el | enterprise | faces | inject | interceptor | jms | json | jws | mail
          | persistence | resource | servlet | validation | websocket | ws\.rs | xml\.(?:bind|soap|ws)
          | security\.(?:auth\.message|enterprise|jacc)
          | annotation\.(?:Generated|ManagedBean|PostConstruct|PreDestroy|Priority|Resources?|security|sql)
        ) \b
        | transaction (?: \.[A-Z*] | $ ) )
transform:
  MOVED: { replace: { source: $TEXT, replace: *moved, by: 'jakarta.$1' } }
fix: $MOVED
examples:
  - before: |
      import javax.annotation.Nullable;
      import javax.annotation.PostConstruct;
      import javax.servlet.http.*;
      import javax.sql.DataSource;
      import javax.transaction.*;
      import javax.transaction.xa.XAResource;
    after: |
      import javax.annotation.Nullable;
      import jakarta.annotation.PostConstruct;
      import jakarta.servlet.http.*;
      import javax.sql.DataSource;
      import jakarta.transaction.*;
      import javax.transaction.xa.XAResource;
  - before: |
      class A {
          /**
           * See {@link javax.ws.rs.Path}.
           */
          @javax.inject.Inject javax.inject.Provider<A> next;
          Object url = settings.get("javax.persistence.jdbc.url", javax.ws.rs.core.MediaType.WILDCARD);
      }
    after: |
      class A {
          /**
           * See {@link jakarta.ws.rs.Path}.
           */
          @jakarta.inject.Inject jakarta.inject.Provider<A> next;
          Object url = settings.get("jakarta.persistence.jdbc.url", jakarta.ws.rs.core.MediaType.WILDCARD);
      }
  - unchanged: |
      import javax.annotation.processing.Generated;
      import javax.security.auth.Subject;
      import javax.xml.parsers.SAXParser;
      class A { String store = "javax.net.ssl.trustStore"; }
---
id: jakarta-annotation-wildcard
language: java
message: Part of javax.annotation moved to jakarta.annotation and part did not. Import its types by name, then run this again.
rule:
  kind: import_declaration
  regex: '\sjavax\.annotation\.\*'
examples:
  - leftover: import javax.annotation.*;
  - unchanged: import javax.annotation.Nonnull;
