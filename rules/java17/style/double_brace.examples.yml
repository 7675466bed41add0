- before: |
    import java.util.*;

    class Example {
        static final List<String> PORTS = new ArrayList<String>() {{
            add("Oslo");
        }};

        Map<String, Integer> depths() {
            Map<String, Integer> depths = new HashMap<String, Integer>() {{
                put("Oslo", 11);
                put("Cork", null);
            }};
            return depths;
        }
    }
  after: |
    import java.util.*;

    class Example {
        static final List<String> PORTS = new ArrayList<String>();
        static {
            PORTS.add("Oslo");
        }

        Map<String, Integer> depths() {
            Map<String, Integer> depths = new HashMap<String, Integer>();
            depths.put("Oslo", 11);
            depths.put("Cork", null);
            return depths;
        }
    }
- unchanged: |-
    import java.util.*;

    class Example {
        List<Integer> sizes = new ArrayList<Integer>() {{ add(size()); }};
    }
