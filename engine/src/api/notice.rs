//! Reads which one thing a deprecation notice recommends.

use std::sync::LazyLock;

use regex::Regex;

use super::{nearest, regex};

/// A name, perhaps with a member after `#`, and a list in parentheses.
const NAME: &str = r"[A-Za-z_#$.](?:[\w.#$]*[\w$])?(?:\([^()`]*\))?";
const KINDS: &str = "method|function|class|interface|constructor|constant|field|annotation|module|builtin|attribute\
                     |property|parameter|argument|keyword|type|static|new|equivalent|enum";

/// Javadoc's, JSDoc's, HTML's and Sphinx's marks of code.
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"\{@link(?:plain|code)?\s+([^\s(){}|]+(?:\([^()]*\))?)[^{}]*\}|\{@code\s+([^{}]*)\}|<(?:code|tt)>(.*?)</(?:code|tt)>",
        r#"|(?::\w+)*:?`+~?([^`]+)`+|\B'([\w.]+(?:\(\))?)'\B|"([\w.]+(?:\(\))?)""#
    ))
});
static TAG: LazyLock<Regex> = LazyLock::new(|| regex(r"</?(?:p|b|i|em|strong|br|ul|li|pre|a)\b[^>]*>"));
static RECOMMENDATION: LazyLock<Regex> = LazyLock::new(|| {
    regex(&format!(
        r"(?i)\b(?<cue>use|using|prefer|call|import|replaced? (?:it )?(?:by|with)|in favou?r of|renamed(?: to| as)?|moved to|superseded by|switch to|migrate to|alias (?:for|of|to)):? (?:the )?(?:(?:{KINDS}) )*(?<name>`[^`]+`|{NAME})"
    ))
});
/// What may follow the name in its sentence. Anything else could be a condition, a second step or another choice.
static PLAIN_END: LazyLock<Regex> = LazyLock::new(|| {
    regex(&format!(
        r"(?i)^(?: (?:{KINDS}))*,?(?: (?:directly|instead(?: of \S+)?|by itself|now))*(?: (?:in|since|as of|from) (?:\w+ )?v?\d[\w.]*\w)?(?:,? and will be removed.*?)?(?: \((?:deprecated|since) [^()]*\))?\s*(?:[.;!)](?:\s|$)|$)"
    ))
});
static CAVEAT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b(?:note|however|but|differ\w*|invert\w*|inverse|opposite|negat\w+|revers\w+|swap\w*|unless|if|depending|otherwise|alternatively|careful|beware|unlike|whereas|except)\b",
    )
});
/// Before the recommendation, in its sentence.
static HEDGE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)\b(?:may|might|could|perhaps|probably|usually|often|example|e\.g\.|similar|some|most|when)\b[^.]*$")
});
static REFUSAL: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)(?:\bnot|n't|\bnever|\bavoid|\bstop|\blonger) $"));
static WHOLE_NAME: LazyLock<Regex> = LazyLock::new(|| regex(&format!("^{NAME}$")));

/// The notice on one line, with all code in backticks.
pub fn plain(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let marked = CODE.replace_all(&line, |found: &regex::Captures| {
        format!("`{}`", found.iter().skip(1).flatten().next().map_or("", |code| code.as_str().trim()))
    });
    TAG.replace_all(&marked, "").trim().to_owned()
}

/// The notice in a `/** … */` comment.
pub fn of_comment(comment: &str) -> Option<String> {
    let (_, rest) = comment.trim_end_matches("*/").split_once("@deprecated")?;
    let lines = rest.trim_start_matches(':').lines().map(|line| line.trim_start().trim_start_matches('*').trim_start());
    Some(plain(&lines.take_while(|line| !line.starts_with('@')).collect::<Vec<_>>().join(" ")))
}

/// The one name that a [`plain`] notice recommends with no condition.
pub fn successor(notice: &str) -> Option<&str> {
    let mut names = Vec::new();
    for found in RECOMMENDATION.captures_iter(notice) {
        let written = found.name("name")?;
        let (name, rest) = (written.as_str().trim_matches('`'), &notice[written.end()..]);
        let is_code = written.as_str().starts_with('`')
            || name.contains(['.', '#', '(', '_'])
            || name.contains(char::is_uppercase)
            || rest.starts_with(" instead");
        if !is_code || REFUSAL.is_match(&notice[..found.get_match().start()]) {
            continue;
        }
        if !WHOLE_NAME.is_match(name) || !PLAIN_END.is_match(rest) || HEDGE.is_match(&notice[..written.start()]) {
            return None;
        }
        // Whatever else it advises, an alias is the very same thing.
        if names.is_empty() && found["cue"].starts_with("alias") {
            return Some(name);
        }
        names.push(name);
    }
    names.dedup();
    super::only(names).filter(|_| !CAVEAT.is_match(notice))
}

/// Whether one name may mean the opposite of the other, or count in another unit.
pub fn may_differ_in_sense(old: &str, new: &str) -> bool {
    const TELLING: &str = "not no non never without ignore ignored skip omit suppress hide hidden exclude excluded \
                           deny off lenient optional nanos micros millis ms seconds secs minutes hours days percent";
    let (old, new) = (nearest::words(old), nearest::words(new));
    let tells = |word: &String, others: &[String]| {
        let negates = |prefix: &&str| word.strip_prefix(prefix).is_some_and(|rest| others.iter().any(|it| it == rest));
        !others.contains(word)
            && (TELLING.split(' ').any(|telling| telling == word)
                || word.starts_with("disabl")
                || ["un", "in", "im", "dis", "non", "no", "a"].iter().any(negates))
    };
    old.iter().any(|word| tells(word, &new)) || new.iter().any(|word| tells(word, &old))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_gives_a_successor_only_without_conditions() {
        for (notice, expected) in [
            ("Use {@link #total(int, String) total} instead.", Some("#total(int, String)")),
            ("as of 5.2, in favor of {@link a.B}", Some("a.B")),
            ("Do not use {@code old}. Replaced by <code>fresh()</code>.", Some("fresh()")),
            ("'url_quote' is deprecated. Use 'urllib.parse.quote' instead.", Some("urllib.parse.quote")),
            ("Use :func:`~pkg.fresh` instead.", Some("pkg.fresh")),
            ("use fresh instead", Some("fresh")),
            ("`x` was an alias for the builtin `float`. If you want more, use `np.float64`.", Some("float")),
            ("Use {@link #a} or {@link #b}.", None),
            ("Use {@link #a} with a timeout of 0.", None),
            ("Use {@link #a} instead. Note that the flag is inverted.", None),
            ("For files use {@link #a}. For folders use {@link #b}.", None),
            ("Use {@code builder().a(1).build()} instead.", None),
            ("Use `-np.inf` instead.", None),
            ("This is of no use anymore.", None),
            ("You may be able to use `accepted` instead.", None),
        ] {
            assert_eq!(successor(&plain(notice)), expected, "{notice}");
        }
    }

    #[test]
    fn opposites_and_units_are_told_from_plain_renames() {
        assert!(may_differ_in_sense("setDisabled", "setEnabled") && may_differ_in_sense("is_valid", "is_invalid"));
        assert!(may_differ_in_sense("timeout", "timeoutMillis") && !may_differ_in_sense("skipSum", "skipTotal"));
    }
}
