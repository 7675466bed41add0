//! Chains on `HttpSecurity` become lambdas, and `authorizeRequests` becomes `authorizeHttpRequests`.
//!
//! The new authorization denies what no rule matches, and also checks forwards and error pages. The old one did neither,
//! so both are permitted outright.

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::matchers::is_http_method;
use super::{PACKAGE, unsure, write};
use crate::java17::common::syntax;
use crate::spring::code::{calls_on, is_among};
use crate::spring::{BOOT, versions_of};

const OLD_RULES: &str = "authorizeRequests";

/// For each configurer, the calls without arguments that lead into another. `""` is `HttpSecurity` itself.
const CONFIGURERS: [(&str, &str); 5] = [
    (
        "",
        "anonymous authorizeHttpRequests authorizeRequests cors csrf exceptionHandling formLogin headers httpBasic jee logout \
         oauth2Client oauth2Login oauth2ResourceServer portMapper rememberMe requestCache requestMatchers requiresChannel \
         saml2Login securityContext securityMatchers servletApi sessionManagement x509",
    ),
    ("headers", "cacheControl contentTypeOptions frameOptions httpStrictTransportSecurity xssProtection"),
    ("oauth2Login", "authorizationEndpoint redirectionEndpoint tokenEndpoint userInfoEndpoint"),
    ("oauth2ResourceServer", "jwt opaqueToken"),
    ("sessionManagement", "sessionFixation"),
];
/// Any call on one of these leads back out of it.
const OF_ONE_CALL: [&str; 2] = ["frameOptions", "sessionFixation"];
/// These lead into an object that has no lambda of the same name.
const WITHOUT_LAMBDA: &str = "apply maximumSessions contentSecurityPolicy referrerPolicy featurePolicy permissionsPolicy \
    httpPublicKeyPinning authorizationCodeGrant crossOriginOpenerPolicy crossOriginEmbedderPolicy crossOriginResourcePolicy \
    http openidLogin";
/// What means the same in both kinds of authorization, or can be made to.
const OF_BOTH: &str = "antMatchers mvcMatchers regexMatchers requestMatchers dispatcherTypeMatchers anyRequest permitAll \
    denyAll authenticated fullyAuthenticated anonymous rememberMe hasRole hasAnyRole hasAuthority hasAnyAuthority access \
    hasIpAddress";

pub(in crate::spring) fn rule(id: &str) -> Arc<dyn Rule> {
    let meta = Meta::new(
        id,
        Safety::Review,
        "Spring Security is now configured with lambdas, and authorizes by other defaults.",
    )
    .corner("A request that is refused before authorization, as for a missing CSRF token, now gets its error page.")
    .phase(1)
    .examples(include_str!("chain.examples.yml"));
    Native::on_nodes(meta, &[JAVA], &["method_declaration"], Literals::any_word(["HttpSecurity"]), check).shared()
}

/// A configurer: the call that leads into it, and the calls on it.
struct Scope<'t> {
    opener: Node<'t>,
    calls: Vec<Node<'t>>,
    /// The last call that belongs to it, or to one inside it.
    last: Node<'t>,
    /// Whether it is a lambda already.
    is_lambda: bool,
}

#[derive(Default)]
struct Chains<'t> {
    /// The inner before the outer.
    scopes: Vec<Scope<'t>>,
    ands: Vec<Node<'t>>,
}

fn check(method: Node, context: &mut Context) {
    let is_http = |it: &Node| it.field("type").is_some_and(|written| syntax::last_name(written) == "HttpSecurity");
    let Some(http) = method.field("parameters").and_then(|all| all.named_children().find(is_http)) else { return };
    let Some(name) = method.field("name").filter(|_| method.tree().text().contains(PACKAGE)) else { return };
    let outcome = Chains::of(method, syntax::name(http)).and_then(|chains| chains.rewrite(method, context));
    if !outcome.as_ref().is_ok_and(Change::is_empty) {
        context.report(name, outcome);
    }
}

impl<'t> Chains<'t> {
    fn of(method: Node<'t>, http: &str) -> Result<Self, Refusal> {
        let mut chains = Self::default();
        let mut starts = method.descendants().filter(|node| node.text() == http && node.field_name() == "object");
        starts.try_for_each(|start| chains.read(start))?;
        Ok(chains)
    }

    fn read(&mut self, start: Node<'t>) -> Result<(), Refusal> {
        let (mut open, mut end) = (Vec::<Scope>::new(), start);
        for call in calls_on(start) {
            let (name, arguments) = (syntax::name(call), syntax::arguments(call));
            let inside = open.last().map_or("", |scope| syntax::name(scope.opener));
            end = call;
            if is_among(WITHOUT_LAMBDA, name)
                && arguments.iter().all(|it| it.kind() != "lambda_expression")
                && calls_on(call).any(|later| ["and", "disable"].contains(&syntax::name(later)))
            {
                return Err(unsure(format!("`{name}` leads into a configurer that must be given a lambda by hand")));
            }
            if name == "and" {
                self.ands.push(call);
                self.scopes
                    .push(open.pop().ok_or_else(|| unsure("it is not known what this `and()` leads back from"))?);
                continue;
            }
            open.iter_mut().for_each(|scope| scope.last = call);
            let opens = CONFIGURERS.iter().any(|(outer, inner)| *outer == inside && is_among(inner, name));
            if opens && arguments.is_empty() {
                open.push(Scope { opener: call, calls: Vec::new(), last: call, is_lambda: false });
            } else if name == OLD_RULES {
                self.scopes.push(Scope::of_lambda(call).ok_or_else(|| unsure("the rules are not one chain of calls"))?);
            } else if let Some(scope) = open.last_mut() {
                scope.calls.push(call);
                if name == "disable" || OF_ONE_CALL.contains(&inside) {
                    self.scopes.extend(open.pop());
                }
            }
        }
        if !open.is_empty() && end.parent().is_none_or(|outer| outer.kind() != "expression_statement") {
            return Err(unsure("a configurer is kept for later use; move that code into its lambda"));
        }
        self.scopes.extend(open.into_iter().rev());
        Ok(())
    }

    fn rewrite(&self, method: Node, context: &Context) -> Result<Change, Refusal> {
        let rules: Vec<_> = self.scopes.iter().filter(|scope| syntax::name(scope.opener) == OLD_RULES).collect();
        let mut edits = authorization(&rules, method, context)?;
        // By the end of a call, what follows it.
        let mut endings = std::collections::BTreeMap::<usize, String>::new();
        let is_closed = rules.iter().flat_map(|scope| &scope.calls).any(|call| syntax::name(*call) == "anyRequest");
        for scope in &self.scopes {
            let (Some(name), Some(list)) = (scope.opener.field("name"), scope.opener.field("arguments")) else {
                continue;
            };
            let is_rule = |other: Option<&&Scope>| other.is_some_and(|other| other.opener == scope.opener);
            let new_name = match name.text() {
                OLD_RULES => Some("authorizeHttpRequests"),
                "requestMatchers" => Some("securityMatchers"),
                _ => None,
            };
            edits.extend(new_name.map(|new| Edit::replace(name, new)));
            if scope.last == scope.opener {
                let defaults =
                    write(context, list, "({{org.springframework.security.config.Customizer.withDefaults}}())")?;
                edits.push(Edit::new(list.file(), list.range(), defaults));
                continue;
            }
            let first = scope.calls.first().copied();
            let gap = first.map_or(String::new(), gap_before);
            let mut head =
                if scope.is_lambda { String::new() } else { format!("({0} -> {0}", scope.parameter(method)?) };
            if is_rule(rules.first()) && is_on_boot2(context) {
                let kinds = ["FORWARD", "INCLUDE", "ASYNC", "ERROR"]
                    .map(|it| format!("{{{{jakarta.servlet.DispatcherType}}}}.{it}"));
                head += &format!("\0.dispatcherTypeMatchers({}).permitAll()", kinds.join(", "));
            }
            let range = match first.and_then(|first| first.field("object")).filter(|_| scope.is_lambda) {
                Some(parameter) => parameter.end()..parameter.end(),
                None => list.range(),
            };
            let parts = write(context, list, &head)?.into_iter().map(|part| match part {
                portwright_engine::Part::Text(text) => text.replace('\0', &gap).into(),
                symbol => symbol,
            });
            edits.push(Edit::new(list.file(), range, parts));
            let ending = endings.entry(scope.last.end()).or_default();
            if is_rule(rules.last()) && !is_closed {
                *ending += &format!("{gap}.anyRequest().permitAll()");
            }
            *ending += if scope.is_lambda { "" } else { ")" };
        }
        for and in &self.ands {
            let (Some(object), Some(dot)) = (and.field("object"), and.child_of_kind(".")) else { continue };
            let has_comment = and.children().any(Node::is_comment);
            let start = if has_comment { dot.start() } else { object.end() };
            edits.push(Edit::text(and.file(), start..and.end(), endings.remove(&start).unwrap_or_default()));
        }
        edits.extend(endings.into_iter().map(|(at, text)| Edit::text(method.file(), at..at, text)));
        Ok(edits.into_iter().collect())
    }
}

/// From Spring Boot 3 on the old authorization checks forwards and error pages too.
fn is_on_boot2(context: &Context) -> bool {
    let mut known = versions_of(context.project(), BOOT).flatten().peekable();
    known.peek().is_none() || known.any(|own| version::is_below(&own, "3"))
}

/// The line end and indentation before a call of a chain, if it starts a line.
fn gap_before(call: Node) -> String {
    let text = call.tree().text();
    let dot = call.child_of_kind(".").map(Node::start).filter(|&dot| text.starts_line(dot));
    dot.map_or(String::new(), |dot| [text.newline(dot), text.indentation(dot)].concat())
}

impl<'t> Scope<'t> {
    fn of_lambda(opener: Node<'t>) -> Option<Self> {
        let lambda = syntax::arguments(opener).pop().filter(|it| it.kind() == "lambda_expression")?;
        let body = syntax::sole_statement(lambda.field("body")?)?;
        let last = if body.kind() == "expression_statement" { body.named_child(0)? } else { body };
        let start = std::iter::successors(Some(last), |call| call.field("object")).last()?;
        let calls: Vec<_> = calls_on(start).collect();
        (start.kind() == "identifier" && !calls.is_empty()).then_some(Self { opener, calls, last, is_lambda: true })
    }

    /// A free name for the lambda's parameter, if the calls can stand in a lambda.
    fn parameter(&self, method: Node) -> Result<String, Refusal> {
        let inside =
            || method.descendants().filter(|node| node.start() >= self.opener.end() && node.end() <= self.last.end());
        let assigned =
            method.descendants().filter(|it| it.kind() == "assignment_expression").filter_map(|it| it.field("left"));
        if let Some(variable) = assigned.map(Node::text).find(|name| inside().any(|node| node.text() == *name)) {
            return Err(unsure(format!("`{variable}` is assigned again, so a lambda cannot use it")));
        }
        let siblings = method.parent().into_iter().flat_map(Node::named_children);
        let throwing: Vec<_> = siblings.filter(|it| it.child_of_kind("throws").is_some()).map(syntax::name).collect();
        let throws = |call: &Node| {
            let name = syntax::name(*call);
            call.kind() == "method_invocation"
                && call.field("object").is_none_or(|object| ["this", "super"].contains(&object.text()))
                && (throwing.contains(&name) || name.starts_with("authenticationManager"))
        };
        if let Some(call) = inside().find(throws) {
            return Err(unsure(format!(
                "`{}` throws what a lambda cannot; call it before the chain",
                syntax::name(call)
            )));
        }
        let mut name = match syntax::name(self.opener) {
            own if own.starts_with("authorize") => "requests".to_owned(),
            own => own.to_owned(),
        };
        let is_variable = |node: Node| {
            node.kind() == "identifier"
                && node.parent().is_some_and(|outer| outer.kind() != "method_invocation" || node.field_name() != "name")
        };
        while method.descendants().any(|node| node.text() == name && is_variable(node)) {
            name += "Settings";
        }
        Ok(name)
    }
}

/// Checks that the old rules of a method mean the same as new ones, and rewrites those that need a manager.
fn authorization(rules: &[&Scope], method: Node, context: &Context) -> Result<Vec<Edit>, Refusal> {
    let is_conditional = |scope: &&Scope| {
        let mut outer = scope.opener.ancestors().take_while(|outer| Some(*outer) != method.field("body"));
        outer.any(|it| !["method_invocation", "expression_statement", "return_statement"].contains(&it.kind()))
    };
    let is_passed_on = |node: Node| {
        let parameters = method.field("parameters").into_iter().flat_map(Node::named_children);
        let mut http = parameters.filter(|it| it.field("type").is_some_and(|it| it.text().ends_with("HttpSecurity")));
        syntax::call_with(node).is_some() && http.any(|it| syntax::name(it) == node.text())
    };
    // A configurer of the project's own also has a `configure`, and adds to the rules of others.
    let is_whole = super::annotation(method, "Bean").is_some();
    let are_apart = rules.len() > 1 && rules.iter().any(is_conditional);
    if !rules.is_empty() && (are_apart || !is_whole || method.descendants().any(is_passed_on)) {
        return Err(unsure(
            "the rules of authorizeRequests may be given in several places; it now also checks forwards and error pages, and authorizeHttpRequests denies what no rule matches",
        ));
    }
    if rules.iter().any(|scope| scope.calls.is_empty()) {
        return Err(unsure("authorizeRequests has no rules here"));
    }
    let (mut edits, mut seen, mut is_closed) = (Vec::new(), Vec::new(), false);
    for &call in rules.iter().flat_map(|scope| &scope.calls) {
        let (name, arguments) = (syntax::name(call), syntax::arguments(call));
        if !is_among(OF_BOTH, name) {
            return Err(unsure(format!("`{name}` has no equal in authorizeHttpRequests")));
        }
        if name == "anyRequest" || name.ends_with("Matchers") {
            let verb = arguments.first().filter(|first| is_http_method(**first)).map_or("", |first| first.text());
            let patterns: Vec<_> =
                arguments.iter().filter(|it| !is_http_method(**it)).map(|it| (verb, it.text())).collect();
            let outcome =
                syntax::call_on(call).map(|next| (syntax::name(next), next.field("arguments").map(Node::text)));
            if is_closed || seen.iter().any(|(pattern, other)| patterns.contains(pattern) && *other != outcome) {
                return Err(unsure(
                    "two rules are for the same requests; the last one counted, and now the first would",
                ));
            }
            is_closed = name == "anyRequest";
            seen.extend(patterns.into_iter().map(|pattern| (pattern, outcome)));
        }
        let (Some(own), [argument], "access" | "hasIpAddress") = (call.field("name"), &arguments[..], name) else {
            continue;
        };
        if name == "access" && syntax::string_content(*argument).is_none_or(|expression| expression.contains('@')) {
            return Err(unsure(
                "the expression may name a bean, which needs an AuthorizationManager that knows the context",
            ));
        }
        let manager = match name {
            "access" => "new {{org.springframework.security.web.access.expression.WebExpressionAuthorizationManager}}(",
            _ => "{{org.springframework.security.web.access.IpAddressAuthorizationManager}}.hasIpAddress(",
        };
        let parts = [write(context, call, manager)?, vec![(*argument).into(), ")".into()]].concat();
        edits.extend([Edit::replace(own, "access"), Edit::new(call.file(), argument.range(), parts)]);
    }
    Ok(edits)
}
