//! A subclass of `WebSecurityConfigurerAdapter` becomes a configuration with beans.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Project, Refusal, Rule, Safety};

use super::{annotation, sole_parameter, unsure, write};
use crate::java17::common::syntax;

const ADAPTER: &str = "WebSecurityConfigurerAdapter";
const BEAN: &str = "@{{org.springframework.context.annotation.Bean}}";
const ORDER: &str = "@{{org.springframework.core.annotation.Order}}";
const MANAGERS: [&str; 2] = ["authenticationManager", "authenticationManagerBean"];
/// The adapter's other methods, which have no equal in a plain configuration.
const OF_ADAPTER: [&str; 8] = [
    "init",
    "getHttp",
    "getApplicationContext",
    "setApplicationContext",
    "setTrustResolver",
    "setObjectPostProcessor",
    "userDetailsService",
    "userDetailsServiceBean",
];

/// Asked for late, since the configuration that it gives depends on this class.
const MANAGER_FIELD: &str = "@{{org.springframework.beans.factory.annotation.Autowired}}
private {{org.springframework.beans.factory.ObjectProvider}}<{{org.springframework.security.config.annotation.authentication.configuration.AuthenticationConfiguration}}> globalAuthentication;

";
/// `init` may throw no checked exception from Spring Security 7 on.
const AUTHENTICATION_BEAN: &str = "
public {{GLOBAL}} authenticationConfigurer() {
\treturn new {{GLOBAL}}() {
\t\t@Override
\t\tpublic void init({{org.springframework.security.config.annotation.authentication.builders.AuthenticationManagerBuilder}} builder) {
\t\t\t{{org.springframework.util.function.ThrowingConsumer}}.of(unused -> configureAuthentication(builder)).accept(builder);
\t\t}
\t};
}

";
const GLOBAL: &str =
    "org.springframework.security.config.annotation.authentication.configuration.GlobalAuthenticationConfigurerAdapter";

pub(in crate::spring) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("spring-boot3-security-adapter", Safety::Review, "Spring Security 6 is configured by beans.")
        .corner("The adapter's users and providers become those of the whole application.")
        .examples(include_str!("adapter.examples.yml"));
    Native::on_nodes(meta, &[JAVA], &["class_declaration"], Literals::any_word([ADAPTER]), check).shared()
}

fn check(class: Node, context: &mut Context) {
    if let Some(parent) =
        class.field("superclass").filter(|it| it.named_child(0).map(syntax::last_name) == Some(ADAPTER))
    {
        let outcome = Adapter { class, context, edits: Vec::new() }.rewrite(parent);
        context.report(parent, outcome);
    }
}

/// How often the project's main or test code extends a class of this simple name.
fn subclasses(project: &Project, name: &str) -> usize {
    let texts = project.files().filter(|file| file.language() == Some(JAVA)).filter_map(|file| file.text().ok());
    let is_parent = |text: &str, at: usize| {
        text[..at].trim_end().ends_with("extends") && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    texts.map(|text| text.match_indices(name).filter(|(at, _)| is_parent(text, *at)).count()).sum()
}

struct Adapter<'a, 't> {
    class: Node<'t>,
    context: &'a Context<'a>,
    edits: Vec<Edit>,
}

impl<'t> Adapter<'_, 't> {
    fn rewrite(mut self, parent: Node<'t>) -> Result<Change, Refusal> {
        let (class, project) = (self.class, self.context.project());
        if syntax::has_modifier(class, "abstract") || subclasses(project, syntax::name(class)) > 0 {
            return Err(unsure("other classes extend this adapter; give each a SecurityFilterChain bean"));
        }
        let is_alone = subclasses(project, ADAPTER) == 1;
        let members: Vec<_> = class.field("body").into_iter().flat_map(Node::named_children).collect();
        let methods: Vec<_> = members.iter().copied().filter(|it| it.kind() == "method_declaration").collect();
        let configure = |kind: &str| {
            let takes = |method: &Node| sole_parameter(*method).is_some_and(|(own, _)| own == kind);
            methods.iter().copied().find(|method| syntax::name(*method) == "configure" && takes(method))
        };
        let (http, web, users) =
            (configure("HttpSecurity"), configure("WebSecurity"), configure("AuthenticationManagerBuilder"));
        if !is_alone && (users.is_some() || http.is_none()) {
            return Err(unsure(
                "of several adapters each has its own users and default rules; give its chain an AuthenticationManager",
            ));
        }
        let needs_manager = self.redirect_calls(&methods)?;
        if let Some(first) = members.first().filter(|_| needs_manager) {
            self.insert(*first, MANAGER_FIELD)?;
        }
        let name = syntax::name(class);
        let prefix = if is_alone { "security".to_owned() } else { name[..1].to_lowercase() + &name[1..] + "Http" };
        let prefix = if name.eq_ignore_ascii_case("securityFilterChain") { "http" } else { &prefix };
        http.map_or(Ok(()), |method| self.chain_bean(method, prefix, is_alone))?;
        web.map_or(Ok(()), |method| self.customizer_bean(method, prefix))?;
        if let Some(method) = users {
            let bean = BEAN.to_owned() + &AUTHENTICATION_BEAN.replace("GLOBAL", GLOBAL);
            self.retitle(method, &bean, "private void configureAuthentication")?;
        }
        for method in methods {
            match (syntax::name(method), annotation(method, "Override")) {
                ("userDetailsService", _) if annotation(method, "Bean").is_none() => {
                    return Err(unsure("the adapter's userDetailsService is no bean, and nothing would call it"));
                }
                ("authenticationManager", _)
                    if !method.text().contains("super.") && annotation(method, "Bean").is_none() =>
                {
                    return Err(unsure("the adapter has a manager of its own; pass it to http.authenticationManager"));
                }
                ("userDetailsService" | "authenticationManager" | "authenticationManagerBean", marker) => {
                    self.edits.extend(marker.map(Edit::delete));
                }
                (name, Some(_)) if OF_ADAPTER.contains(&name) => {
                    return Err(unsure(format!("`{name}` overrides the adapter's")));
                }
                _ => {}
            }
        }
        let start = parent.previous_sibling().map_or(parent.start(), Node::end);
        self.edits.push(Edit::text(class.file(), start..parent.end(), ""));
        Ok(Change::from_iter(self.edits).releasing(class.file(), ADAPTER))
    }

    fn insert(&mut self, before: Node, template: &str) -> Result<(), Refusal> {
        // The start of the line is free, where that of the node may be edited too.
        let at = before.previous_sibling().map_or(before.start(), Node::end);
        let parts = write(self.context, before, &format!("\n\n{}", template.trim_end()))?;
        self.edits.push(Edit::new(before.file(), at..at, parts));
        Ok(())
    }

    /// Rewrites the calls of the adapter's own methods. True if one asks for the `AuthenticationManager`.
    fn redirect_calls(&mut self, methods: &[Node]) -> Result<bool, Refusal> {
        let mut needs_manager = false;
        for call in self.class.descendants() {
            let (name, object) = (syntax::name(call), call.field("object").map(Node::text));
            if call.kind() == "explicit_constructor_invocation"
                && call.text().starts_with("super")
                && !syntax::arguments(call).is_empty()
            {
                return Err(unsure("the adapter is made without its defaults"));
            }
            let is_declared = methods.iter().any(|method| syntax::name(*method) == name);
            let is_inherited = object == Some("super") || matches!(object, None | Some("this")) && !is_declared;
            let owner = call.ancestor(&["class_body"]).and_then(Node::parent);
            if call.kind() != "method_invocation" || !is_inherited || object.is_some() && owner != Some(self.class) {
                continue;
            }
            let parameter = call.ancestor(&["method_declaration"]).and_then(sole_parameter);
            if MANAGERS.contains(&name) {
                needs_manager = true;
                self.edits.push(Edit::replace(call, "globalAuthentication.getObject().getAuthenticationManager()"));
            } else if name == "configure" && parameter.is_some_and(|(kind, _)| kind == "WebSecurity") {
                // The adapter's does nothing.
                self.edits.extend(call.parent().map(Edit::delete));
            } else if name == "configure" || OF_ADAPTER.contains(&name) {
                return Err(unsure(format!("the class calls the adapter's `{name}`; write out what that did")));
            }
        }
        Ok(needs_manager)
    }

    /// Replaces a method's modifiers, type and name.
    fn retitle(&mut self, method: Node, before: &str, title: &str) -> Result<(), Refusal> {
        let modifiers = method.child_of_kind("modifiers").into_iter().flat_map(Node::named_children);
        if let Some(other) = modifiers
            .into_iter()
            .find(|it| !it.is_comment() && it.text() != "@Override" && !it.text().starts_with("@SuppressWarnings"))
        {
            return Err(unsure(format!("`configure` is also marked {}", other.text())));
        }
        let end = method.field("name").map_or(method.start(), Node::end);
        let parts = write(self.context, method, &[before, title].concat())?;
        self.edits.push(Edit::new(method.file(), method.start()..end, parts));
        Ok(())
    }

    fn chain_bean(&mut self, method: Node, prefix: &str, is_alone: bool) -> Result<(), Refusal> {
        let (Some((_, http)), Some(body)) = (sole_parameter(method), method.field("body")) else { return Ok(()) };
        let own_order = annotation(self.class, "Order");
        // A class's order does not reach its beans, and an adapter's is 100.
        let order = match own_order.and_then(|order| order.field("arguments")) {
            Some(value) => format!("{ORDER}{}\n", value.text()),
            None if is_alone => String::new(),
            None => format!("{ORDER}(100)\n"),
        };
        let title = format!("public {{{{org.springframework.security.web.SecurityFilterChain}}}} {prefix}FilterChain");
        self.retitle(method, &format!("{BEAN}\n{order}"), &title)?;
        if let Some(list) = method.field("parameters").filter(|_| method.child_of_kind("throws").is_none()) {
            self.edits.push(Edit::insert_after(list, " throws Exception"));
        }
        let result = format!("return {http}.build();");
        let is_own = |node: Node| !["lambda_expression", "class_body"].contains(&node.kind());
        let returns = body.descendants_where(is_own).filter(|node| node.kind() == "return_statement");
        self.edits.extend(returns.map(|early| Edit::replace(early, result.as_str())));
        let last = body.children().filter(|it| it.end() < body.end()).last().unwrap_or(body);
        if last.kind() != "return_statement" {
            self.edits.push(Edit::new(
                body.file(),
                last.end()..last.end(),
                write(self.context, method, &format!("\n\t{result}"))?,
            ));
        }
        Ok(())
    }

    /// The method stays, and a bean refers to it.
    fn customizer_bean(&mut self, method: Node, prefix: &str) -> Result<(), Refusal> {
        let kind = "{{org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer}}";
        let bean = format!("{BEAN}\npublic {kind} {prefix}Customizer() {{\n\treturn this::configureWeb;\n}}\n\n");
        if let Some(throws) = method.child_of_kind("throws") {
            let start = throws.previous_sibling().map_or(throws.start(), Node::end);
            self.edits.push(Edit::text(method.file(), start..throws.end(), ""));
        }
        self.retitle(method, &bean, "private void configureWeb")
    }
}
