- before: |
    import org.springframework.context.annotation.Bean;
    import springfox.documentation.builders.ApiInfoBuilder;
    import springfox.documentation.builders.PathSelectors;
    import springfox.documentation.builders.RequestHandlerSelectors;
    import springfox.documentation.service.ApiInfo;
    import springfox.documentation.spi.DocumentationType;
    import springfox.documentation.spring.web.plugins.Docket;

    class A {
        @Bean
        public Docket api() {
            return new Docket(DocumentationType.SWAGGER_2).select().apis(RequestHandlerSelectors.basePackage("shop"))
                    .paths(PathSelectors.regex("/own/.*").negate()).build().apiInfo(info()).host("shop.test");
        }

        private ApiInfo info() {
            return new ApiInfoBuilder().title("Shop").build();
        }
    }
  after: |
    import io.swagger.v3.oas.models.OpenAPI;
    import io.swagger.v3.oas.models.info.Info;
    import org.springdoc.core.models.GroupedOpenApi;
    import org.springframework.context.annotation.Bean;

    class A {
        // Not carried over from Springfox: host
        @Bean
        public GroupedOpenApi api() {
            return GroupedOpenApi.builder()
                    .group("default")
                    .packagesToScan("shop")
                    .addOpenApiCustomizer(api -> api.getPaths().keySet().removeIf(path -> path.matches("/own/.*")))
                    .build();
        }

        @Bean
        public OpenAPI openApi() {
            return new OpenAPI()
                    .info(new Info()
                            .title("Shop"));
        }

    }
- leftover: |
    import springfox.documentation.spring.web.plugins.Docket;

    class A { @Bean Docket api() { return new Docket(kind).enable(isForDevelopers); } }
