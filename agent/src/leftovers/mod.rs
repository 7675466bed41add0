//! The cheap step: leftovers go to the model with the code round them, and its answers may change only that code.

mod answer;
mod forms;
mod region;
mod rule;

use std::collections::{BTreeMap, VecDeque};

use portwright_engine::run::{self, Leftover, Rewrite};
use portwright_engine::{FileId, Pack, Project};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::Settings;
use crate::model::{Client, Conversation, Flaw, Provider, Reply, Spent, Stop};
use crate::outcome::Asked;
use answer::Answer;
use forms::Form;
use region::Region;
pub use rule::LibraryChange;

/// What the model made of the leftovers.
#[derive(Default)]
pub struct Answers {
    answers: Vec<Answer>,
    pub asked: Asked,
    /// Why not every region was sent.
    pub stop: Option<Stop>,
    /// The last refusal. It concerns one call's regions, so the others were still sent.
    pub refusal: Option<Stop>,
}

impl Answers {
    /// A pack that makes the model's edits in the project that was asked about.
    pub fn pack(&self) -> Pack {
        answer::pack(self.answers.clone())
    }

    /// Why the model changed this file, as far as it said.
    pub fn reasons(&self, file: FileId) -> impl Iterator<Item = &str> {
        self.answers
            .iter()
            .filter(move |answer| answer.file == file && !answer.why.is_empty())
            .map(|answer| &*answer.why)
    }
}

/// The schema of an object with just these fields. A constrained model writes them in this order.
fn object<K: Into<String>>(fields: impl IntoIterator<Item = (K, Value)>) -> Value {
    let (required, schemas): (Vec<String>, Vec<_>) =
        fields.into_iter().map(|(name, schema)| (name.into(), schema)).unzip();
    let properties: Map<_, _> = required.iter().cloned().zip(schemas).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// The first JSON object of this kind in a reply, which may have words or a fence round it.
fn json_in<T: DeserializeOwned>(reply: &str) -> Option<T> {
    let from = |(start, _)| serde_json::Deserializer::from_str(&reply[start..]).into_iter().next()?.ok();
    reply.match_indices('{').find_map(from)
}

/// Asks about each leftover, which now stands on the given line of `project`. `call` reaches the model.
pub fn ask(
    project: &Project,
    leftovers: &[(&Leftover, usize)],
    packs: &[Pack],
    settings: &Settings,
    call: &mut dyn FnMut(&mut Conversation) -> Result<Reply, Stop>,
) -> Answers {
    let mut goal: Vec<_> = packs.iter().map(|pack| format!("{} ({})", pack.name, pack.description)).collect();
    goal.extend(goal.is_empty().then(|| "later releases of libraries".to_owned()));
    let is_local = settings.model.as_ref().is_some_and(|model| model.provider == Provider::Local);
    let form = if is_local { Form::Lines } else { Form::WholeText };
    // A reply repeats its regions, at about three bytes a token, and may reason first.
    let mut calls =
        batches(region::all(project, leftovers), form.most_regions(), settings.max_reply_tokens as usize * 3 / 2);
    let mut result = Answers::default();
    while let Some(mut batch) = calls.pop_front() {
        if result.asked.calls == settings.max_leftover_calls {
            return Answers { stop: Some(Stop::Calls), ..result };
        }
        let mut conversation = form.conversation(&batch);
        let regions: Vec<_> =
            (1..).zip(&batch).map(|(id, region)| region.question(project, id, &form.shown(region))).collect();
        conversation.say(format!("The migration: {}.\n\n{}", goal.join("; "), regions.join("\n\n")));
        let (reply, is_too_long) = match call(&mut conversation) {
            Ok(reply) => {
                result.asked.calls += 1;
                (reply.text, reply.flaw == Some(Flaw::CutOff))
            }
            Err(Stop::ContextFull) => (String::new(), true),
            Err(refusal @ Stop::Refused(_)) => {
                result.asked.calls += 1;
                result.refusal = Some(refusal);
                (String::new(), false)
            }
            Err(stop) => return Answers { stop: Some(stop), ..result },
        };
        if is_too_long && batch.len() > 1 {
            calls.push_front(batch.split_off(batch.len() / 2));
            calls.push_front(batch);
            continue;
        }
        for (id, region) in (1..).zip(&batch) {
            let answer = form.read(&reply, id, region).and_then(|proposal| Answer::check(proposal, region));
            result.asked.sent += region.sites.len();
            result.asked.changed += answer.as_ref().map_or(0, |answer| answer.closed.len());
            result.answers.extend(answer);
        }
    }
    result
}

/// Like regions go together, with at most `most` of them and `room` bytes of code in a call.
fn batches(regions: Vec<Region>, most: usize, room: usize) -> VecDeque<Vec<Region>> {
    let mut alike = BTreeMap::<_, Vec<Vec<Region>>>::new();
    for region in regions {
        let (first, _) = region.sites[0];
        let calls = alike.entry((first.rule.clone(), first.code.clone())).or_default();
        let size = |batch: &[Region]| batch.iter().chain([&region]).map(|each| each.range.len()).sum::<usize>();
        match calls.last_mut().filter(|batch| batch.len() < most && size(batch) <= room) {
            Some(batch) => batch.push(region),
            None => calls.push(vec![region]),
        }
    }
    alike.into_values().flatten().collect()
}

/// What the model did for a `rewrite`.
#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub struct Report {
    pub name: String,
    #[serde(flatten)]
    pub spent: Spent,
    pub leftovers: Asked,
    /// Why not every leftover was sent.
    pub stopped: Option<String>,
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}, cost ${:.2}", self.name, self.leftovers, self.spent.cost_usd)?;
        self.stopped.iter().try_for_each(|reason| write!(f, "; stopped: {reason}"))
    }
}

/// `rewrite` with the model's edits too, and without the leftovers whose lines those change. Nothing is built.
pub fn amend(mut rewrite: Rewrite, packs: &[Pack], settings: &Settings, client: &mut Client) -> (Rewrite, Report) {
    // What the model reads and writes is in the new dialect.
    rewrite.project = rewrite.project.in_dialect(None);
    let place = |leftover| Some((leftover, present_line(&rewrite, leftover)?));
    let placed: Vec<_> = rewrite.leftovers.iter().filter_map(place).collect();
    let answers = ask(&rewrite.project, &placed, packs, settings, &mut |conversation| client.ask(conversation));
    rewrite.leftovers.retain(|leftover| answers.answers.iter().all(|answer| !answer.closed.contains(leftover)));
    let (name, spent) = (client.model().to_string(), client.spent().clone());
    let stopped = answers.stop.as_ref().or(answers.refusal.as_ref()).map(Stop::to_string);
    let report = Report { name, spent, leftovers: answers.asked, stopped };
    (run::amend(rewrite, &answers.pack()), report)
}

/// The line that a leftover has after the rules' edits.
fn present_line(rewrite: &Rewrite, leftover: &Leftover) -> Option<usize> {
    let Some(changed) = rewrite.files.iter().find(|file| file.path == leftover.path) else {
        return Some(leftover.line);
    };
    let (file, before) = (rewrite.project.find(&leftover.path)?, changed.before.as_ref()?);
    let holds = |line: std::ops::Range<usize>| {
        let input = file.input_range(line);
        let last = before.floor_char_boundary(input.end.saturating_sub(1));
        !input.is_empty() && (before.position(input.start).line..=before.position(last).line).contains(&leftover.line)
    };
    region::lines(&changed.after).position(holds).map(|index| index + 1)
}
