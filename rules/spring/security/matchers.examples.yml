- before: |
    import org.springframework.security.config.annotation.web.builders.WebSecurity;

    class A { void open(WebSecurity web) { web.ignoring().antMatchers(HttpMethod.GET, "/a", "/b/**").mvcMatchers("/c"); } }
  after: |
    import org.springframework.security.config.annotation.web.builders.WebSecurity;

    import static org.springframework.security.web.util.matcher.AntPathRequestMatcher.antMatcher;

    class A { void open(WebSecurity web) { web.ignoring().requestMatchers(antMatcher(HttpMethod.GET, "/a"), antMatcher(HttpMethod.GET, "/b/**")).requestMatchers("/c"); } }
- unchanged: class A { void open(Own own) { own.antMatchers("/a"); } }
