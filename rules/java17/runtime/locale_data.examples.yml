- before: |-
    import java.text.*;
    import java.util.Locale;

    class Example { DateFormat stamp = DateFormat.getDateTimeInstance(DateFormat.SHORT, DateFormat.SHORT, Locale.US); }
  after: |-
    import java.text.*;
    import java.util.Locale;

    class Example { DateFormat stamp = new SimpleDateFormat("M/d/yy h:mm a", Locale.US); }
- leftover: class Example { Object money = java.text.NumberFormat.getCurrencyInstance(); }
- leftover: |-
    import java.util.Locale;

    class Example { Object day = new java.text.SimpleDateFormat("d MMM", Locale.UK); }
- unchanged: |-
    import java.text.*;
    import java.util.Locale;

    class Example {
        Object day = DateFormat.getDateInstance(DateFormat.SHORT, Locale.US);
        Object month = new SimpleDateFormat("d MMM", Locale.US);
    }
