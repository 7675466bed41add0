- before: |
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;
    import org.springframework.security.config.annotation.web.configuration.WebSecurityConfigurerAdapter;

    class Gate extends WebSecurityConfigurerAdapter {
        @Override
        protected void configure(HttpSecurity http) throws Exception {
            http.httpBasic();
        }
    }
  after: |
    import org.springframework.context.annotation.Bean;
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;
    import org.springframework.security.web.SecurityFilterChain;

    class Gate {
        @Bean
        public SecurityFilterChain securityFilterChain(HttpSecurity http) throws Exception {
            http.httpBasic();
            return http.build();
        }
    }
- leftover: class Gate extends WebSecurityConfigurerAdapter { void configure(HttpSecurity http) { super.configure(http); } }
- leftover: class Gate extends WebSecurityConfigurerAdapter { Gate() { super(true); } }
