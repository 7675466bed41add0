- before: class Example { Class<?> caller() { return sun.reflect.Reflection.getCallerClass(); } }
  after: class Example { Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); } }
- before: class Example { Class<?> caller() { return sun.reflect.Reflection.getCallerClass(3); } }
  after: |-
    class Example { Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(frames -> frames.skip(2).findFirst().map(StackWalker.StackFrame::getDeclaringClass).orElse(null)); } }
