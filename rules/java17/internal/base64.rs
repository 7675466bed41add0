//! `sun.misc.BASE64Encoder` and `BASE64Decoder`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{
    Answer, Change, Context, Edit, File, FileId, Literals, Meta, Node, Project, Refusal, Rule, Safety,
};

use super::base64_proofs;
use crate::java17::common::helper_class::{HelperClass, SourceSet, User};
use crate::java17::common::rule::{java_files_where, on_files};
use crate::java17::common::{syntax, variables};

struct Codec {
    class: &'static str,
    superclass: &'static str,
    helper: HelperClass,
    /// The nested class, the factory and the method of `java.util.Base64`.
    plain: [&'static str; 3],
    is_plain_the_same: fn(Resolver, Node) -> bool,
    /// Whether the helper has this call among its usual members.
    is_usual: fn(Resolver, Node) -> bool,
}

const CODECS: [Codec; 2] = [
    Codec {
        class: "BASE64Encoder",
        superclass: "CharacterEncoder",
        helper: HelperClass { name: "LegacyBase64Encoder", source: include_str!("LegacyBase64Encoder.java") },
        plain: ["Encoder", "getEncoder", "encodeToString"],
        is_plain_the_same: base64_proofs::leaves_no_line_break,
        is_usual: |java, call| syntax::name(call) == "encode" && base64_proofs::sole_bytes(java, call).is_some(),
    },
    Codec {
        class: "BASE64Decoder",
        superclass: "CharacterDecoder",
        helper: HelperClass { name: "LegacyBase64Decoder", source: include_str!("LegacyBase64Decoder.java") },
        plain: ["Decoder", "getDecoder", "decode"],
        is_plain_the_same: base64_proofs::decodes_well_formed_text,
        is_usual: |_, call| syntax::name(call) == "decodeBuffer",
    },
];

pub fn rule() -> Arc<dyn Rule> {
    let message = "sun.misc.BASE64Encoder and BASE64Decoder are gone. java.util.Base64 takes their place where it \
     provably gives the same; elsewhere a small class, added once to the module, keeps their line \
     breaks and their leniency.";
    let meta =
        Meta::new("sun-base64", Safety::Safe, message).joins_groups().examples(include_str!("base64.examples.yml"));
    on_files(meta, Literals::any_word(CODECS.iter().map(|codec| codec.class)), check)
}

/// Mentions of a codec's class that change together.
struct Usage<'t> {
    /// The type of the variable that holds the instance, if one does.
    declared: Option<Node<'t>>,
    mention: Node<'t>,
    /// Every call on the instance; `None` if the instance or the type may reach other code.
    calls: Option<Vec<Node<'t>>>,
}

impl<'t> Usage<'t> {
    fn types(&self) -> impl Iterator<Item = Node<'t>> {
        self.declared.into_iter().chain([self.mention])
    }

    fn all_calls(&self, java: Resolver, test: fn(Resolver, Node) -> bool) -> bool {
        self.calls.as_ref().is_some_and(|calls| calls.iter().all(|call| test(java, *call)))
    }

    fn is_plain(&self, java: Resolver, codec: &Codec) -> bool {
        self.all_calls(java, codec.is_plain_the_same) && !self.mention.parent().is_some_and(syntax::has_comment)
    }
}

/// The whole of a dotted name that ends in `name`.
fn whole_name(name: Node) -> Node {
    let is_dotted = |parent: &Node| matches!(parent.kind(), "scoped_type_identifier" | "field_access");
    name.parent().filter(|parent| is_dotted(parent) && parent.end() == name.end()).unwrap_or(name)
}

fn usages<'t>(java: Resolver, root: Node<'t>, codec: &Codec) -> Vec<Usage<'t>> {
    let is = |node: Node, class: &str| {
        syntax::last_name(node) == class && java.resolves(node, &format!("sun.misc.{class}")) == Answer::Yes
    };
    let names = syntax::code(root).filter(|node| syntax::is_name(*node) && node.text() == codec.class);
    let mentions =
        names.filter(|name| name.field_name() != "name").map(whole_name).filter(|node| is(*node, codec.class));
    let usage = |mention: Node<'t>| {
        let creation = mention.parent().filter(|parent| parent.kind() == "object_creation_expression");
        let creation = creation.filter(|creation| creation.child_of_kind("class_body").is_none());
        if let Some(call) = creation.and_then(syntax::call_on) {
            return Usage { declared: None, mention, calls: Some(vec![call]) };
        }
        let held = creation.and_then(variables::initialised_by).and_then(|declarator| {
            let declared =
                declarator.parent()?.field("type").filter(|it| is(*it, codec.class) || is(*it, codec.superclass))?;
            Some((declared, variables::sole_calls(java, declarator)?))
        });
        let (declared, calls) = held.unzip();
        Usage { declared, mention, calls }
    };
    let mut usages: Vec<_> = mentions.map(usage).collect();
    let declared: Vec<_> = usages.iter().filter_map(|usage| usage.declared).collect();
    usages.retain(|usage| !declared.contains(&usage.mention));
    usages
}

/// What the whole project does with one codec.
#[derive(Default)]
struct Survey {
    users: Vec<User>,
    /// The files that have the class in a signature that other modules can see.
    exposers: Vec<FileId>,
}

fn is_exposed(mention: Node) -> bool {
    let member = syntax::member_around(mention);
    let is_inside = member.field("body").is_some_and(|body| body.contains(mention))
        || mention.ancestor(&["variable_declarator", "block"]).is_some();
    !is_inside && ["public", "protected"].iter().any(|modifier| syntax::has_modifier(member, modifier))
}

fn surveys(project: &Project) -> &[Survey; 2] {
    project.memo(|| {
        let java = Resolver::new(project);
        let mut surveys = <[Survey; 2]>::default();
        for tree in java_files_where(project, |text| text.contains("BASE64")).filter_map(|file| file.tree().ok()) {
            for (codec, survey) in CODECS.iter().zip(&mut surveys) {
                for usage in usages(java, tree.root(), codec).iter().filter(|usage| !usage.is_plain(java, codec)) {
                    let needs_rarer_members = !usage.all_calls(java, codec.is_usual);
                    survey.users.push(User { file: tree.file(), needs_rarer_members });
                    survey.exposers.extend(is_exposed(usage.mention).then_some(tree.file()));
                }
            }
        }
        for survey in &mut surveys {
            survey.users.sort_by_key(|user| (user.file, !user.needs_rarer_members));
            survey.users.dedup_by_key(|user| user.file);
            survey.exposers.dedup();
        }
        surveys
    })
}

fn check(file: &File, context: &mut Context) {
    let Ok(tree) = file.tree() else { return };
    let java = Resolver::new(context.project());
    let found = CODECS.iter().enumerate().flat_map(|(index, codec)| {
        usages(java, tree.root(), codec).into_iter().map(move |usage| (index, codec, usage))
    });
    // A group takes in all that is reported after it is joined, so the usages that stand alone go first.
    let (alone, shared): (Vec<_>, Vec<_>) = found.partition(|(_, _, usage)| usage.calls.is_some());
    for (index, codec, usage) in alone.into_iter().chain(shared) {
        if usage.calls.is_none() {
            context.join(format!("sun.misc.{}", codec.class));
        }
        let change = if !context.wants_changes() {
            Ok(Change::default())
        } else if usage.is_plain(java, codec) {
            to_plain(context, codec, &usage)
        } else {
            to_helper(context, codec, &usage, &surveys(context.project())[index])
        };
        let released = [codec.class, codec.superclass].map(|class| format!("sun.misc.{class}"));
        let change =
            change.map(|change| released.iter().fold(change, |change, name| change.releasing(file.id(), name)));
        context.report(usage.mention, change);
    }
}

fn to_plain(context: &Context, codec: &Codec, usage: &Usage) -> Result<Change, Refusal> {
    let [class, factory, method] = codec.plain;
    let base64 = context.symbol(usage.mention, "java.util.Base64")?;
    let write = |node: Node, suffix: String| Edit::new(node.file(), node.range(), [base64.clone(), suffix.into()]);
    let declared = usage.declared.map(|declared| write(declared, format!(".{class}")));
    let created = usage.mention.parent().map(|creation| write(creation, format!(".{factory}()")));
    let names = usage.calls.iter().flatten().filter_map(|call| call.field("name"));
    Ok(declared.into_iter().chain(created).chain(names.map(|name| Edit::replace(name, method))).collect())
}

fn to_helper(context: &Context, codec: &Codec, usage: &Usage, survey: &Survey) -> Result<Change, Refusal> {
    let class = codec.class;
    let is_extended = |parent: Node| {
        parent.kind() == "superclass"
            || (parent.kind() == "object_creation_expression" && parent.child_of_kind("class_body").is_some())
    };
    if usage.mention.parent().is_some_and(is_extended) {
        let reason =
            format!("sun.misc.{class} is gone, and this extends it; write the subclass anew on java.util.Base64");
        return Err(Refusal::new("base64-subclass", reason));
    }
    let project = context.project();
    let module = SourceSet::of(project, project.file(usage.mention.file())).module;
    let mut foreign =
        survey.exposers.iter().map(|&id| project.file(id)).filter(|it| SourceSet::of(project, it).module != module);
    let is_used_here =
        |other: &&File| syntax::mentions(usage.mention.tree().root(), other.name().trim_end_matches(".java"));
    if let Some(other) = foreign.find(is_used_here).filter(|_| usage.calls.is_none()) {
        let reason = format!("sun.misc.{class} is gone, and it passes between this module and {}", other.path());
        return Err(Refusal::new("base64-across-modules", reason));
    }
    let mut changes = usage.types().map(|node| codec.helper.replace(context, node, "", &survey.users));
    changes.try_fold(Change::default(), |all, next| Ok(all.and(next?)))
}
