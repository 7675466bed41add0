//! Each `Docket` becomes a `GroupedOpenApi` that describes the same handlers and no more, and `ApiInfo` an `OpenAPI` bean.

use std::collections::BTreeSet;
use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::unsure;
use crate::java17::common::syntax::{self, Import};
use crate::spring::code::{annotation, calls_on, is_among, write};

/// Springfox provides a bean of this class.
const ITS_BEAN: &str = "com.fasterxml.classmate.TypeResolver";
const MODELS: &str = "io.swagger.v3.oas.models";
/// Calls on a `Docket` that are carried over, or that springdoc has no need of.
const HANDLED: &str = "select build apis paths groupName apiInfo useDefaultResponseMessages forCodeGeneration securitySchemes \
                       securityContexts";
/// The names that a wildcard import of Springfox's may give.
const OF_SPRINGFOX: &str = "Docket ApiInfo ApiInfoBuilder ApiKey Contact SecurityContext SecurityReference SecurityScheme \
                            AuthorizationScope ParameterBuilder RequestParameterBuilder UiConfiguration PathSelectors";
/// The detector `spring-boot3-springfox-rest` looks for it.
const NOT_CARRIED: &str = "// Not carried over from Springfox:";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "spring-boot3-docket",
        Safety::Review,
        "Springdoc is configured by GroupedOpenApi and OpenAPI beans.",
    )
    .corner("A group is described at /v3/api-docs/NAME, and one without a name at /v3/api-docs/default.")
    .examples(include_str!("docket.examples.yml"));
    let check = |class: Node, context: &mut Context| {
        let members: Vec<_> = class.field("body").iter().flat_map(|body| body.named_children()).collect();
        let configuration = Configuration { class, members };
        if let Some(name) = configuration.dockets().next().and_then(|first| first.field("name")) {
            let outcome = configuration.rewrite(context);
            context.report(name, outcome);
        }
    };
    Native::on_nodes(meta, &[JAVA], &["class_declaration"], Literals::any_word(["Docket"]), check).shared()
}

struct Configuration<'t> {
    class: Node<'t>,
    members: Vec<Node<'t>>,
}

fn creation<'t>(within: Node<'t>, class: &str) -> Option<Node<'t>> {
    let is_it =
        |it: &Node| it.kind() == "object_creation_expression" && it.field("type").map(syntax::last_name) == Some(class);
    within.descendants().find(is_it)
}

/// Its text, if that means the same in another method of the class.
fn portable(value: Node<'_>) -> Result<&str, Refusal> {
    let declared = syntax::member_around(value).descendants();
    let mut locals = declared.filter(|it| ["variable_declarator", "formal_parameter"].contains(&it.kind()));
    match locals.any(|local| syntax::mentions(value, syntax::name(local))) || value.text().contains("{{") {
        true => Err(unsure(format!("`{}` is computed in the method; give it to springdoc by hand", value.text()))),
        false => Ok(value.text()),
    }
}

/// Each condition is a call, stands in parentheses, or is one of those with `!` before it.
fn negated(condition: String) -> String {
    condition.strip_prefix('!').map_or_else(|| format!("!{condition}"), str::to_owned)
}

impl<'t> Configuration<'t> {
    fn dockets(&self) -> impl Iterator<Item = Node<'t>> {
        let is_docket =
            |it: &Node| it.kind() == "method_declaration" && it.field("type").map(syntax::last_name) == Some("Docket");
        self.members.iter().copied().filter(is_docket)
    }

    fn rewrite(&self, context: &Context) -> Result<Change, Refusal> {
        let is_switch = |it: &Node| it.kind().ends_with("annotation") && syntax::name(*it).starts_with(['P', 'C']);
        let mut switches = self.class.descendants().filter(is_switch).map(syntax::name);
        if switches.any(|name| name == "Profile" || name.starts_with("Conditional"))
            || self.class.text().contains(".enable(")
        {
            return Err(unsure(
                "the description is served only on some condition; set springdoc.api-docs.enabled to match",
            ));
        }
        let imports: Vec<_> = Import::all(self.class.tree().root()).collect();
        let imports: Vec<_> = imports
            .iter()
            .filter(|it| it.name.starts_with("springfox.") && !it.name.contains(".annotations") || it.name == ITS_BEAN)
            .collect();
        let has_wildcard = imports.iter().any(|it| it.is_wildcard);
        let is_old = |name: &str| {
            imports.iter().any(|it| it.simple_name() == name) || has_wildcard && is_among(OF_SPRINGFOX, name)
        };
        let needs_it =
            |it: &Node| it.descendants().any(|name| name.kind().ends_with("identifier") && is_old(name.text()));
        let dockets: Vec<_> = self.dockets().collect();
        let on_class = self.class.child_of_kind("modifiers").into_iter().flat_map(|it| it.named_children());
        let gone: Vec<_> =
            on_class.chain(self.members.iter().copied()).filter(|it| needs_it(it) && !dockets.contains(it)).collect();

        let mut change = imports.iter().map(|it| Edit::delete(it.node)).fold(Change::default(), Change::and);
        change = gone.iter().fold(change, |all, it| all.and(Edit::delete(*it)).releasing_names_in(*it));
        let is_other_bean = |it: &&Node| {
            annotation(**it, "Bean").is_some() && it.field("type").map(syntax::last_name) != Some("ApiInfo")
        };
        let mut lost: BTreeSet<_> = gone.iter().filter(is_other_bean).map(|it| syntax::name(*it)).collect();
        lost.extend(["BasicAuth", "OAuth", "OAuthBuilder"].into_iter().filter(|it| creation(self.class, it).is_some()));
        let groups: Vec<_> = dockets.iter().map(|docket| self.group(*docket, &mut lost)).collect::<Result<_, _>>()?;
        for (docket, mut text) in dockets.iter().zip(groups) {
            if docket == &dockets[0] {
                let note = (!lost.is_empty())
                    .then(|| format!("{NOT_CARRIED} {}\n", Vec::from_iter(lost.iter().copied()).join(", ")));
                text = note.unwrap_or_default() + &text + &self.description()?;
            }
            change = change
                .and(Edit::new(docket.file(), docket.range(), write(context, *docket, &text)?))
                .releasing_names_in(*docket);
        }
        Ok(change)
    }

    fn group(&self, method: Node<'t>, lost: &mut BTreeSet<&'t str>) -> Result<String, Refusal> {
        let start = creation(method, "Docket").filter(|_| annotation(method, "Bean").is_some());
        let calls: Vec<_> = start.into_iter().flat_map(calls_on).collect();
        let is_returned = calls
            .last()
            .or(start.as_ref())
            .and_then(|it| it.parent())
            .is_some_and(|it| it.kind() == "return_statement");
        if !is_returned {
            return Err(unsure("this is no bean that returns one chain of calls on a new Docket"));
        }
        let (mut group, mut steps) = ("\"default\"", Vec::new());
        for call in calls {
            match (syntax::name(call), &syntax::arguments(call)[..]) {
                ("groupName", [name]) => group = portable(*name)?,
                ("apis", [selector]) => steps.extend(self.handlers(self.inlined(*selector))?),
                ("paths", [selector]) => {
                    let test = Some(self.path_test(*selector)?).filter(|test| test != "true");
                    let removal = |test| {
                        format!(
                            "addOpenApiCustomizer(api -> api.getPaths().keySet().removeIf(path -> {}))",
                            negated(test)
                        )
                    };
                    steps.extend(test.map(removal));
                }
                ("pathMapping", [path]) if path.text() == "\"/\"" => {}
                (name, _) => lost.extend((!is_among(HANDLED, name)).then_some(name)),
            }
        }
        // The builder refuses a group that selects nothing.
        steps.extend(steps.is_empty().then(|| "pathsToMatch(\"/**\")".to_owned()));
        let steps: String = steps.iter().map(|step| format!("\n\t\t\t.{step}")).collect();
        let class = "{{org.springdoc.core.models.GroupedOpenApi}}";
        Ok(format!(
            "@Bean\npublic {class} {}() {{\n\treturn {class}.builder()\n\t\t\t.group({group}){steps}\n\t\t\t.build();\n}}",
            syntax::name(method)
        ))
    }

    /// What a call of one of the class's methods returns, if that is all that the method does.
    fn inlined(&self, value: Node<'t>) -> Node<'t> {
        let is_own = value.kind() == "method_invocation"
            && value.field("object").is_none()
            && syntax::arguments(value).is_empty();
        let method = self.members.iter().find(|it| is_own && syntax::name(**it) == syntax::name(value));
        let statement = method.and_then(|it| it.field("body")).and_then(syntax::sole_statement);
        statement.filter(|it| it.kind() == "return_statement").and_then(|it| it.named_child(0)).unwrap_or(value)
    }

    fn handlers(&self, selector: Node) -> Result<Option<String>, Refusal> {
        let marker = |class: Node| match portable(class)? {
            "Api.class" => Ok("{{io.swagger.v3.oas.annotations.tags.Tag}}.class".to_owned()),
            "ApiOperation.class" => Ok("{{io.swagger.v3.oas.annotations.Operation}}.class".to_owned()),
            other => Ok::<_, Refusal>(other.to_owned()),
        };
        let filter = |of: &str, class| {
            Ok::<_, Refusal>(format!(
                "addOpenApiMethodFilter(method -> method{of}.isAnnotationPresent({}))",
                marker(class)?
            ))
        };
        Ok(Some(match (syntax::name(selector), &syntax::arguments(selector)[..]) {
            ("any", []) => return Ok(None),
            ("basePackage", [package]) => format!("packagesToScan({})", portable(*package)?),
            ("withClassAnnotation", [class]) => filter(".getDeclaringClass()", *class)?,
            ("withMethodAnnotation", [class]) => filter("", *class)?,
            _ => return Err(unsure(format!("it is not known which handlers `{}` selects", selector.text()))),
        }))
    }

    /// A selector as a condition on `path`.
    fn path_test(&self, selector: Node<'t>) -> Result<String, Refusal> {
        let selector = self.inlined(selector);
        let receiver = selector.field("object").filter(|it| it.kind() == "method_invocation");
        let operands: Vec<_> =
            receiver.into_iter().chain(syntax::arguments(selector)).filter(|it| !it.is_comment()).collect();
        let joined = |operator| {
            Ok::<_, Refusal>(
                operands.iter().map(|it| self.path_test(*it)).collect::<Result<Vec<_>, _>>()?.join(operator),
            )
        };
        Ok(match (syntax::name(selector), &operands[..]) {
            ("any", []) => "true".to_owned(),
            ("regex", [pattern]) => format!("path.matches({})", portable(*pattern)?),
            ("ant", [pattern]) => {
                format!("new {{{{org.springframework.util.AntPathMatcher}}}}().match({}, path)", portable(*pattern)?)
            }
            ("not" | "negate", [_]) => negated(joined("")?),
            ("or", [_, ..]) => format!("({})", joined(" || ")?),
            ("and", [_, ..]) => format!("({})", joined(" && ")?),
            _ => return Err(unsure(format!("it is not known which paths `{}` selects", selector.text()))),
        })
    }

    /// The `OpenAPI` bean with the title, the contact and the key in a header; empty if the class states none.
    fn description(&self) -> Result<String, Refusal> {
        let by_place = |class: &str, names: &'static str| {
            let values = creation(self.class, class).map(syntax::arguments).unwrap_or_default();
            Vec::from_iter(names.split(' ').zip(values))
        };
        let built = creation(self.class, "ApiInfoBuilder").into_iter().flat_map(calls_on);
        let built = built.filter_map(|call| Some((syntax::name(call), *syntax::arguments(call).first()?)));
        let facts: Vec<_> = built
            .chain(by_place("ApiInfo", "title description version termsOfServiceUrl contact license licenseUrl"))
            .collect();
        let setters = |facts: &[(&str, Node)], table: &str| {
            let rows = table.split(' ').map(|row| row.split_once('=').unwrap_or((row, row)));
            let found = rows.filter_map(|(old, new)| Some((new, facts.iter().find(|(name, _)| *name == old)?.1)));
            found.map(|(new, value)| Ok(format!(".{new}({})", portable(value)?))).collect::<Result<Vec<_>, Refusal>>()
        };
        let part = |name: &str, class: &str, setters: Vec<String>| {
            (!setters.is_empty()).then(|| format!(".{name}(new {{{{{MODELS}.info.{class}}}}}(){})", setters.concat()))
        };
        let mut info = setters(&facts, "title description version termsOfServiceUrl=termsOfService")?;
        info.extend(part("contact", "Contact", setters(&by_place("Contact", "name url email"), "name url email")?));
        info.extend(part("license", "License", setters(&facts, "license=name licenseUrl=url")?));
        let mut steps =
            Vec::from_iter(part("info", "Info", info.iter().map(|it| format!("\n\t\t\t\t\t{it}")).collect()));
        if let [(_, name), (_, header), _] = by_place("ApiKey", "name header place")[..] {
            let (name, header, scheme) =
                (portable(name)?, portable(header)?, format!("{{{{{MODELS}.security.SecurityScheme}}}}"));
            let key = format!(
                "new {scheme}()\n\t\t\t\t\t.type({scheme}.Type.APIKEY)\n\t\t\t\t\t.in({scheme}.In.HEADER)\n\t\t\t\t\t.name({header})"
            );
            steps.push(format!(".schemaRequirement({name}, {key})"));
            steps
                .push(format!(".addSecurityItem(new {{{{{MODELS}.security.SecurityRequirement}}}}().addList({name}))"));
        }
        let (class, steps) =
            (format!("{{{{{MODELS}.OpenAPI}}}}"), String::from_iter(steps.iter().map(|it| format!("\n\t\t\t{it}"))));
        Ok(if steps.is_empty() {
            steps
        } else {
            format!("\n\n@Bean\npublic {class} openApi() {{\n\treturn new {class}(){steps};\n}}")
        })
    }
}
