- before: |-
    import java.util.*;

    class Example { Map<String, List<Long>> ids = new HashMap<String, List<Long>>(16); }
  after: |-
    import java.util.*;

    class Example { Map<String, List<Long>> ids = new HashMap<>(16); }
- unchanged: |-
    import java.util.*;

    class Example { List<?> some = new ArrayList<String>(); Object any = new ArrayList<String>(); }
- unchanged: |-
    import java.util.*;

    class Example { Set<Object> copy(SortedSet<String> names) { return new TreeSet<Object>(names); } }
