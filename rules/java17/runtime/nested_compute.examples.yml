- leftover: |-
    import java.util.*;

    class Example {
        Map<Integer, Long> known = new HashMap<>();
        long fib(int n) { return n < 2 ? n : known.computeIfAbsent(n, key -> fib(key - 1) + fib(key - 2)); }
    }
- unchanged: |-
    import java.util.*;

    class Example {
        Map<Integer, Long> known = new HashMap<>();
        long square(int n) { return known.computeIfAbsent(n, key -> (long) key * key); }
    }
