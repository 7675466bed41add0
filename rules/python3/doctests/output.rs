//! What an example is expected to show, as Python 3 writes it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// `qualified` gives the full name of an exception class of the project.
pub(super) fn ported(source: &str, output: &str, qualified: &dyn Fn(&str) -> Option<String>) -> String {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let string = r#"'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*""#;
        let forms = [
            r"<type '(?:exceptions\.)?(?<class>[\w.]+)'>",
            r"\b(?<integer>\d+)L\b",
            r"\bset\(\[(?<items>[^\[\]]*)\]\)",
        ];
        Regex::new(&format!(r"{}|(?:\bu)?(?<string>{string})", forms.join("|"))).expect("the pattern is fixed")
    });
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^([ \t]*)(\w+)(:|\r?$)").expect("the pattern is fixed"));
    if output.trim_start().starts_with("Traceback (") {
        let named = |found: &Captures| {
            let class = match &found[2] {
                "IOError" | "EnvironmentError" => Some("OSError".to_owned()),
                name => qualified(name),
            };
            class.map_or_else(|| found[0].to_owned(), |class| format!("{}{class}{}", &found[1], &found[3]))
        };
        return ERROR.replace_all(output, named).into_owned();
    }
    // Printed text is not a `repr`, unless it is a list, a tuple or a dict.
    let is_printed = source.contains("print") && !output.trim_start().starts_with(['[', '(', '{', '<']);
    if is_printed {
        return output.to_owned();
    }
    let value = |found: &Captures| match ["class", "items"].map(|name| found.name(name).map(|part| part.as_str())) {
        [Some("unicode"), _] => "<class 'str'>".to_owned(),
        [Some("long"), _] => "<class 'int'>".to_owned(),
        [Some(class), _] => format!("<class '{class}'>"),
        [_, Some("")] => "set()".to_owned(),
        [_, Some(items)] => format!("{{{}}}", ported("", items, &|_| None)),
        _ => found.name("integer").or(found.name("string")).map_or("", |part| part.as_str()).to_owned(),
    };
    VALUE.replace_all(output, value).into_owned()
}
