//! `antMatchers` and its kin become the same matchers, named outright. Plain strings would be matched by other rules.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::{PACKAGE, unsure, write};
use crate::java17::common::syntax;

const ANT: (&str, &str) = ("org.springframework.security.web.util.matcher.AntPathRequestMatcher", "antMatcher");
const REGEX: (&str, &str) = ("org.springframework.security.web.util.matcher.RegexRequestMatcher", "regexMatcher");

/// The class of a matcher, and its factory method.
type Matcher = (&'static str, &'static str);

/// The old name, the new one, and the matcher unless it is that of Spring MVC.
const METHODS: [(&str, &str, Option<Matcher>); 7] = [
    ("antMatchers", "requestMatchers", Some(ANT)),
    ("regexMatchers", "requestMatchers", Some(REGEX)),
    ("mvcMatchers", "requestMatchers", None),
    ("ignoringAntMatchers", "ignoringRequestMatchers", Some(ANT)),
    ("antMatcher", "securityMatcher", Some(ANT)),
    ("regexMatcher", "securityMatcher", Some(REGEX)),
    ("mvcMatcher", "securityMatcher", None),
];

pub(in crate::spring) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "spring-boot3-security-matchers",
        Safety::Safe,
        "Spring Security 6 takes the matcher as an argument.",
    )
    .phase(2)
    .examples(include_str!("matchers.examples.yml"));
    let literals = Literals::any_word(METHODS.map(|(old, ..)| old));
    Native::on_nodes(meta, &[JAVA], &["method_invocation"], literals, check).shared()
}

fn check(call: Node, context: &mut Context) {
    let Some(&(_, new, matcher)) = METHODS.iter().find(|(old, ..)| syntax::name(call) == *old) else { return };
    let (Some(name), Some(object)) = (call.field("name"), call.field("object")) else { return };
    // With a class before it, it is the new factory method.
    if !syntax::last_name(object).ends_with("RequestMatcher") && call.tree().text().contains(PACKAGE) {
        let outcome = arguments(call, matcher, context).map(|change| change.and(Edit::replace(name, new)));
        context.report(name, outcome);
    }
}

pub(super) fn is_http_method(argument: Node) -> bool {
    let names = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"];
    argument.text().contains("HttpMethod.") || names.contains(&argument.text())
}

fn arguments(call: Node, matcher: Option<Matcher>, context: &Context) -> Result<Change, Refusal> {
    let all = syntax::arguments(call);
    let (method, patterns) = all.split_at(usize::from(all.first().is_some_and(|first| is_http_method(*first))));
    let (Some((class, factory)), Some(first)) = (matcher, patterns.first()) else { return Ok(Change::default()) };
    let (file, prefix) = (call.file(), method.first().map_or(String::new(), |method| format!("{}, ", method.text())));
    let mut edits = Vec::from_iter(method.first().map(|method| Edit::text(file, method.start()..first.start(), "")));
    let is_one_string = |pattern: Node| {
        let java = portwright_engine::language::java::Resolver::new(context.project());
        patterns.len() > 1
            || !syntax::name(call).ends_with('s')
            || ["string_literal", "binary_expression"].contains(&pattern.kind())
            || java.type_of(pattern).is_ok_and(|found| found.is("java.lang.String"))
    };
    for &pattern in patterns {
        if syntax::string_content(pattern) == Some("") {
            return Err(unsure("an empty pattern matches no request; remove it"));
        }
        let (before, after) = match is_one_string(pattern) {
            true => (format!("{{{{{class}.{factory}}}}}({prefix}"), ")".to_owned()),
            false => (
                "{{java.util.stream.Stream}}.of(".to_owned(),
                format!(
                    ").map(antPattern -> {{{{{class}.{factory}}}}}({prefix}antPattern)).toArray({{{{{PACKAGE}.web.util.matcher.RequestMatcher}}}}[]::new)"
                ),
            ),
        };
        let parts = [write(context, pattern, &before)?, vec![pattern.into()], write(context, pattern, &after)?];
        edits.push(Edit::new(file, pattern.range(), parts.concat()));
    }
    Ok(edits.into_iter().collect())
}
