- before: |
    import io.swagger.annotations.Api;
    import io.swagger.annotations.ApiOperation;
    import io.swagger.annotations.ApiResponse;

    @Api(value = "shop", tags = {"Bills"})
    class A {
        @ApiOperation(value = "Finds one", response = Bill.class, notes = "By its id")
        @ApiResponse(code = 404, message = "There is none")
        Bill find(long id) { return null; }
    }
  after: |
    import io.swagger.v3.oas.annotations.Operation;
    import io.swagger.v3.oas.annotations.responses.ApiResponse;
    import io.swagger.v3.oas.annotations.tags.Tag;

    @Tag(name = "Bills")
    class A {
        @Operation(summary = "Finds one", description = "By its id")
        @ApiResponse(responseCode = "404", description = "There is none")
        Bill find(long id) { return null; }
    }
- before: |
    import io.shop.ApiUser;
    import io.swagger.annotations.*;
    import springfox.documentation.annotations.ApiIgnore;

    class A { @ApiModelProperty("The sum") int total; void add(@ApiIgnore ApiUser user) {} }
  after: |
    import io.shop.ApiUser;
    import io.swagger.v3.oas.annotations.Parameter;
    import io.swagger.v3.oas.annotations.media.Schema;

    class A { @Schema(description = "The sum") int total; void add(@Parameter(hidden = true) ApiUser user) {} }
- leftover: |
    import io.swagger.annotations.ApiOperation;

    class A { @ApiOperation(value = "Pays", authorizations = {}) void pay() {} }
