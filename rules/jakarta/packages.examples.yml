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
- before: |
    class A { String[] names = { "javax\\.servlet\\..*", "/javax/servlet/Filter.class", "[Ljavax.servlet.Filter;", "a\njavax.mail.Store" }; }
  after: |
    class A { String[] names = { "jakarta\\.servlet\\..*", "/jakarta/servlet/Filter.class", "[Ljakarta.servlet.Filter;", "a\njakarta.mail.Store" }; }
- unchanged: class A { String[] names = { "depot.javax.mail.Outbox", "lib/javax.inject-1.jar", "javax.xml.bind:jaxb-api" }; }
- leftover: import javax.enterprise.deploy.shared.ModuleType;
- leftover: class A { boolean isOurs = name.startsWith("javax."); }
- leftover: package javax.servlet;
