- before: |-
    import com.sun.istack.internal.NotNull;
    import java.util.List;

    class Example {
        @NotNull
        List<String> split(@NotNull String text) { return null; }
    }
  after: |-
    import java.util.List;

    class Example {
        List<String> split(String text) { return null; }
    }
- unchanged: |-
    import javax.validation.constraints.NotNull;

    class Example { @NotNull String name; }
- files:
    com/sun/istack/internal/NotNull.java: "package com.sun.istack.internal; public @interface NotNull {}"
  unchanged: |-
    import com.sun.istack.internal.*;

    class Example { @NotNull String name; }
