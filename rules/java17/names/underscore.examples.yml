- before: class Example { void nap() { try { Thread.sleep(1); } catch (InterruptedException _) {} } }
  after: class Example { void nap() { try { Thread.sleep(1); } catch (InterruptedException ignored) {} } }
- before: class Example { int twice(int _, int __) { return _ + _ + __; } }
  after: class Example { int twice(int ___, int __) { return ___ + ___ + __; } }
- files:
    text/Words.java: package text; public class Words { public static String _(String key) { return key; } }
  before: |-
    import static text.Words._;

    class Example { String title = _("Open _"); }
  after: |-
    import static text.Words.__;

    class Example { String title = __("Open _"); }
- leftover: |-
    import static library.Words._;

    class Example { String title = _("Open"); }
