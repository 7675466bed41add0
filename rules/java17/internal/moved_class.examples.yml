- before: |-
    import java.util.List;
    import sun.reflect.generics.reflectiveObjects.NotImplementedException;

    class Example { List<String> names() { throw new NotImplementedException(); } }
  after: |-
    import java.util.List;

    class Example { List<String> names() { throw new UnsupportedOperationException(); } }
- before: |-
    import sun.reflect.generics.reflectiveObjects.ParameterizedTypeImpl;

    class Example { Object of(Object type) { return ((ParameterizedTypeImpl) type).getActualTypeArguments(); } }
  after: |-
    import java.lang.reflect.ParameterizedType;

    class Example { Object of(Object type) { return ((ParameterizedType) type).getActualTypeArguments(); } }
- unchanged: |-
    import sun.reflect.generics.reflectiveObjects.ParameterizedTypeImpl;

    class Example { Class<?> of(Object type) { return ((ParameterizedTypeImpl) type).getRawType(); } }
