- before: |
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;

    class A {
        @Bean
        Object chain(HttpSecurity http) throws Exception {
            http.csrf().disable()
                .headers().frameOptions().sameOrigin().and()
                .authorizeRequests()
                    .requestMatchers(admin).hasRole("ADMIN")
                .and()
                .httpBasic();
            return http.build();
        }
    }
  after: |
    import jakarta.servlet.DispatcherType;
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;

    import static org.springframework.security.config.Customizer.withDefaults;

    class A {
        @Bean
        Object chain(HttpSecurity http) throws Exception {
            http.csrf(csrf -> csrf.disable())
                .headers(headers -> headers.frameOptions(frameOptions -> frameOptions.sameOrigin()))
                .authorizeHttpRequests(requests -> requests
                    .dispatcherTypeMatchers(DispatcherType.FORWARD, DispatcherType.INCLUDE, DispatcherType.ASYNC, DispatcherType.ERROR).permitAll()
                    .requestMatchers(admin).hasRole("ADMIN")
                    .anyRequest().permitAll())
                .httpBasic(withDefaults());
            return http.build();
        }
    }
- leftover: |
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;
    class A { @Bean void chain(HttpSecurity http) { http.authorizeRequests().mvcMatchers("/a").permitAll().mvcMatchers("/a").denyAll(); } }
- leftover: |
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;
    class A { @Bean void chain(HttpSecurity http) { http.authorizeRequests().anyRequest().access("@guard.admits(request)"); } }
