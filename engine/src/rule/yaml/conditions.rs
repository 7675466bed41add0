//! A rule's `where`: questions to the resolver about its captures.

use serde_json::{Map, Value};

use super::fix::Match;
use crate::base::Answer;
use crate::project::Project;
use crate::syntax::{Lang, Node};

/// The key under `where` for the matched node itself.
pub(super) const WHOLE_MATCH: &str = "match";

/// The nodes that a key under `where` stands for.
pub(super) fn subjects<'t>(found: &Match<'t>, name: &str) -> Vec<Node<'t>> {
    let single = if name == WHOLE_MATCH { Some(found.get_node()) } else { found.get_env().get_match(name) };
    let listed =
        found.get_env().get_multiple_matches(name).into_iter().filter(|node| node.is_named() && !node.is_extra());
    single.cloned().into_iter().chain(listed).map(|node| node.get_inner_node()).collect()
}

pub(super) enum Condition {
    /// Holds if it does for any of the arguments.
    Ask {
        question: String,
        arguments: Vec<String>,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn parse(language: Lang, value: &Value) -> Result<Self, String> {
        let questions: &Map<_, _> =
            value.as_object().ok_or("a condition is a map such as `{ type: java.lang.String }`")?;
        let conditions = questions.iter().map(|(question, argument)| {
            let arguments = argument.as_array().map_or(std::slice::from_ref(argument), Vec::as_slice).iter();
            match question.as_str() {
                "not" => Ok(Self::Not(Box::new(Self::parse(language, argument)?))),
                "any" => arguments.map(|each| Self::parse(language, each)).collect::<Result<_, _>>().map(Self::Any),
                "all" => arguments.map(|each| Self::parse(language, each)).collect::<Result<_, _>>().map(Self::All),
                known if language.semantics().questions().contains(&known) => {
                    let arguments = arguments.map(|each| each.as_str().map_or_else(|| each.to_string(), str::to_owned));
                    Ok(Self::Ask { question: question.clone(), arguments: arguments.collect() })
                }
                _ => {
                    let known = [language.semantics().questions(), &["not", "any", "all"]].concat().join(", ");
                    Err(format!("unknown question `{question}` for {}, expected one of {known}", language.name()))
                }
            }
        });
        conditions.collect::<Result<_, _>>().map(Self::All)
    }

    /// Words of which a file must hold one for the condition to hold in it.
    pub fn words_in_file(&self, language: Lang) -> Option<Vec<String>> {
        match self {
            Self::Ask { question, arguments } => {
                arguments.iter().map(|argument| language.semantics().word_in_file(question, argument)).collect()
            }
            Self::Not(_) => None,
            Self::All(conditions) => conditions.iter().find_map(|condition| condition.words_in_file(language)),
            Self::Any(conditions) => {
                Some(conditions.iter().map(|each| each.words_in_file(language)).collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    pub fn answer(&self, project: &Project, node: Node) -> Answer {
        match self {
            Self::Ask { question, arguments } => Answer::any(
                arguments
                    .iter()
                    .map(|argument| node.tree().language().semantics().ask(project, node, question, argument)),
            ),
            Self::Not(condition) => !condition.answer(project, node),
            Self::All(conditions) => Answer::all(conditions.iter().map(|condition| condition.answer(project, node))),
            Self::Any(conditions) => Answer::any(conditions.iter().map(|condition| condition.answer(project, node))),
        }
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined = |conditions: &[Self], word| conditions.iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        match self {
            Self::Ask { question, arguments } => write!(f, "{question}: {}", arguments.join(" or ")),
            Self::Not(condition) => write!(f, "not ({condition})"),
            Self::All(conditions) => f.write_str(&joined(conditions, ", and ")),
            Self::Any(conditions) => write!(f, "({})", joined(conditions, ", or ")),
        }
    }
}
