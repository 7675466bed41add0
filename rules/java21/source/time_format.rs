//! English times, before whose AM or PM Java 20 puts a narrow no-break space.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{settings, syntax};
use crate::java17::runtime::locale_data;

const METHODS: [&str; 4] = ["getTimeInstance", "getDateTimeInstance", "ofLocalizedTime", "ofLocalizedDateTime"];

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "Since Java 20 a narrow no-break space (U+202F) stands before AM and PM, and a plain one no longer parses.";
    let meta = Meta::new("time-format-space", Safety::Review, message)
        .corner("The pattern no longer follows the JDK's locale data, nor a locale provider of your own.")
        .example(Example::rewrites(
            "import java.text.*;\nimport java.util.Locale;\n\n\
             class Example { DateFormat clock = DateFormat.getTimeInstance(DateFormat.SHORT, Locale.US); }",
            "import java.text.*;\nimport java.util.Locale;\n\n\
             class Example { DateFormat clock = new SimpleDateFormat(\"h:mm a\", Locale.US); }",
        ));
    on_nodes(meta, &["method_invocation"], Literals::any_word(METHODS), check)
}

fn check(call: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let name = syntax::name(call);
    let is_format = |class: &str| java.resolves(call, &format!("{class}.{name}")) == Answer::Yes;
    if !METHODS.contains(&name)
        || locale_data::is_settled(context, call, 20)
        || !["java.text.DateFormat", "java.time.format.DateTimeFormatter"].into_iter().any(is_format)
    {
        return;
    }
    match locale_data::english_time(java, call).filter(|_| name == "getTimeInstance") {
        Some((1.., pattern, locale)) => locale_data::write_date_pattern(call, pattern, locale, context),
        // For code that comes from Java 8, the rule locale-data has dealt with the rest.
        _ if settings::is_already_on(context.project(), call, 9) => {
            let reason = "since Java 20 the locale data puts a narrow no-break space (U+202F) before AM and PM; if the \
             text is stored, parsed or compared, give a pattern";
            context.leftover(call, "locale-data", reason);
        }
        _ => {}
    }
}
