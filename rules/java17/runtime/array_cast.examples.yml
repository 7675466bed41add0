- before: class Example { String[] copy(java.util.List<String> names) { return (String[]) names.toArray(); } }
  after: class Example { String[] copy(java.util.List<String> names) { return names.toArray(new String[0]); } }
- before: class Example { int[][] copy(java.util.List rows) { return (int[][]) rows.toArray(); } }
  after: class Example { int[][] copy(java.util.List rows) { return (int[][]) rows.toArray(new int[0][]); } }
- unchanged: class Example<T> { T[] copy(java.util.List<T> items) { return (T[]) items.toArray(); } }
