//! Formats whose patterns come from the locale data, which Java 9 replaced with the CLDR's.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, arguments, string_content};
use crate::java17::common::{settings, variables};

/// Java 8's English patterns, for the styles from `FULL` to `SHORT`.
const DATES: [&str; 4] = ["EEEE, MMMM d, yyyy", "MMMM d, yyyy", "MMM d, yyyy", "M/d/yy"];
const TIMES: [&str; 4] = ["h:mm:ss a z", "h:mm:ss a z", "h:mm:ss a", "h:mm a"];
const US_CURRENCY: &str = r"\u00a4#,##0.00;(\u00a4#,##0.00)";

const DATE_FORMAT: &str = "java.text.DateFormat";
const OPTION: &str = "java.locale.providers";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Java 9 replaced the locale data with the CLDR's, which formats and parses dates and money \
     differently. Where the locale is fixed to US English, the old pattern is written out.";
    let meta = Meta::new("locale-data", Safety::Review, message)
        .corner("The pattern no longer follows the JDK's locale data, nor a locale provider of your own.")
        .examples(include_str!("locale_data.examples.yml"));
    let names = [
        "getDateInstance",
        "getTimeInstance",
        "getDateTimeInstance",
        "getCurrencyInstance",
        "ofLocalizedDate",
        "ofLocalizedTime",
        "ofLocalizedDateTime",
    ];
    let literals = Literals::any_word(names).or(Literals::any_text(["MMM", "EEE", "DateFormat.getInstance"]));
    // Tables of locale data are full of patterns, and call nothing.
    let called = names.into_iter().chain(["SimpleDateFormat", "ofPattern", "DateFormat.getInstance"]);
    let literals = literals.and(Literals::anywhere_in_file(called));
    on_nodes(meta, &["method_invocation", "object_creation_expression"], literals, check)
}

/// The name of the constant of `Locale` that an expression stands for.
fn locale_constant<'t>(java: Resolver, locale: Node<'t>) -> Option<&'t str> {
    let value = variables::value(java, locale);
    let name = syntax::last_name(value);
    let is_constant = matches!(value.kind(), "identifier" | "field_access")
        && java.resolves(value, &format!("java.util.Locale.{name}")) == Answer::Yes;
    is_constant.then_some(name)
}

fn is_english(java: Resolver, locale: Node) -> bool {
    matches!(locale_constant(java, locale), Some("US" | "ENGLISH"))
}

fn style(java: Resolver, written: Node) -> Option<usize> {
    let value = variables::value(java, written);
    let name = syntax::last_name(value);
    let index =
        ["FULL", "LONG", "MEDIUM", "SHORT"].iter().position(|style| *style == name.replace("DEFAULT", "MEDIUM"));
    syntax::integer(value)
        .filter(|number| *number < 4)
        .or(index.filter(|_| java.resolves(value, &format!("{DATE_FORMAT}.{name}")) == Answer::Yes))
}

/// The style, the old pattern and the locale of a call of `DateFormat.getTimeInstance` with an English locale.
pub fn english_time<'t>(java: Resolver, call: Node<'t>) -> Option<(usize, &'static str, Node<'t>)> {
    let [time, locale] = arguments(call)[..] else { return None };
    let style = style(java, time).filter(|_| is_english(java, locale))?;
    Some((style, TIMES[style], locale))
}

/// Whether the module has seen the change already, or has opted out of it.
pub fn is_settled(context: &Context, site: Node, level: u32) -> bool {
    settings::is_already_on(context.project(), site, level) || settings::runs_with(context.project(), site, OPTION)
}

pub fn write_date_pattern(call: Node, pattern: &str, locale: Node, context: &mut Context) {
    write_out(call, &format!("new {{{{java.text.SimpleDateFormat}}}}(\"{pattern}\", $LOCALE)"), locale, context);
}

fn write_out(call: Node, template: &str, locale: Node, context: &mut Context) {
    let change = context.fill(call, template, &[("LOCALE", locale.into())]);
    context.report(call, change.map(|change| change.releasing_names_in(call)));
}

fn check(call: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let name = call.field("type").map_or(syntax::name(call), syntax::last_name);
    let (member, what) = match name {
        "getInstance" if call.text().contains("DateFormat.getInstance") => {
            ("java.text.DateFormat.getInstance", "dates")
        }
        "getDateInstance" | "getTimeInstance" | "getDateTimeInstance" => ("java.text.DateFormat.get*", "dates"),
        "getCurrencyInstance" => ("java.text.NumberFormat.getCurrencyInstance", "money"),
        "SimpleDateFormat" => ("java.text.SimpleDateFormat.new", "the names of months and days"),
        "ofPattern" => ("java.time.format.DateTimeFormatter.ofPattern", "the names of months and days"),
        name if name.starts_with("ofLocalized") => ("java.time.format.DateTimeFormatter.ofLocalized*", "dates"),
        _ => return,
    };
    if java.resolves(call, member) != Answer::Yes || is_settled(context, call, 9) {
        return;
    }
    match (name, &arguments(call)[..]) {
        ("getDateInstance", &[_, locale]) if is_english(java, locale) => return,
        ("getTimeInstance", _) => match english_time(java, call) {
            // Only the full style changed, which now spells the time zone out.
            Some((0, pattern, locale)) => return write_date_pattern(call, pattern, locale, context),
            Some(_) => return,
            None => {}
        },
        ("getDateTimeInstance", &[date, time, locale]) if is_english(java, locale) => {
            if let (Some(date), Some(time)) = (style(java, date), style(java, time)) {
                return write_date_pattern(call, &format!("{} {}", DATES[date], TIMES[time]), locale, context);
            }
        }
        ("getCurrencyInstance", &[locale]) if locale_constant(java, locale) == Some("US") => {
            let template = format!(
                "new {{{{java.text.DecimalFormat}}}}(\"{US_CURRENCY}\", \
                 {{{{java.text.DecimalFormatSymbols}}}}.getInstance($LOCALE))"
            );
            return write_out(call, &template, locale, context);
        }
        ("SimpleDateFormat" | "ofPattern", given) if !spells_changed_names(java, given) => return,
        _ => {}
    }
    let reason = format!(
        "Java 9 replaced the locale data with the CLDR's, which formats and parses {what} differently \
         (5/13/14, 4:53 PM for 5/13/14 4:53 PM; -$1.00 for ($1.00); Sept for Sep in the UK); if the text \
         is stored, parsed or compared, give a pattern or run with -D{OPTION}=COMPAT"
    );
    context.leftover(call, "locale-data", reason);
}

/// Whether a pattern and a fixed locale ask for names of months or days that may have changed.
fn spells_changed_names(java: Resolver, given: &[Node]) -> bool {
    let &[pattern, locale] = given else { return false };
    let has = |letters: [&str; 2]| {
        string_content(pattern).is_some_and(|pattern| letters.iter().any(|run| pattern.contains(run)))
    };
    match locale_constant(java, locale) {
        None | Some("US" | "ENGLISH") => false,
        Some("ROOT") => has(["MMMM", "EEEE"]),
        Some(_) => has(["MMM", "EEE"]),
    }
}
