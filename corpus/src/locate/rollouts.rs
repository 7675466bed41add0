//! Groups of a model's attempts at one row, as GRPO takes them.

use anyhow::{Context, Result};
use portwright_agent::Settings;
use portwright_agent::locate::{Answer, EntryPoint, Episode, Message, Ranking, Tools, VERSION};
use portwright_agent::model::Spent;
use portwright_engine::Project;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::metrics::{Reward, advantages};
use super::{Clones, Instance, Row, Truth};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Group {
    pub version: u32,
    pub instance_id: String,
    pub truth: Truth,
    /// As chat templates take them.
    pub tools: Vec<Value>,
    pub rollouts: Vec<Rollout>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Rollout {
    #[serde(flatten)]
    pub reward: Reward,
    /// The reward's distance from the group's mean, in standard deviations.
    pub advantage: f64,
    pub answer: Answer,
    pub tool_calls: usize,
    pub successful_tool_calls: usize,
    pub spent: Spent,
    pub messages: Vec<Message>,
}

pub(super) struct Attempt {
    pub episode: Episode,
    pub spent: Spent,
}

/// Each attempt has the settings' budgets to itself.
pub(super) fn attempt(
    project: &Project,
    row: &Row,
    entry_points: &[EntryPoint],
    settings: &Settings,
    tools: &Tools,
) -> Result<Attempt> {
    let mut client = settings.model_client()?.context("rollouts need a model; give --model")?;
    let episode = Episode::run(project, &row.problem_statement, entry_points, tools, &mut client);
    Ok(Attempt { episode, spent: client.spent().clone() })
}

/// The attempts run side by side on one project. If the server fails one of them, there is no group.
pub fn group(row: &Row, clones: &Clones, settings: &Settings, tools: &Tools, size: usize) -> Result<Group> {
    let Instance { project, truth } = Instance::load(clones, row)?;
    let entry_points = Ranking::new(&project, &row.problem_statement).entry_points();
    let rollout = |_| {
        let Attempt { episode, spent } = attempt(&project, row, &entry_points, settings, tools)?;
        episode.fault().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let Episode { messages, answer, calls, successful_calls, .. } = episode;
        let reward = Reward::of(&answer, &truth, successful_calls, calls);
        Ok(Rollout {
            reward,
            advantage: 0.0,
            answer,
            tool_calls: calls,
            successful_tool_calls: successful_calls,
            spent,
            messages,
        })
    };
    let mut rollouts: Vec<_> = (0..size).into_par_iter().map(rollout).collect::<Result<_>>()?;
    let advantages = advantages(&Vec::from_iter(rollouts.iter().map(|rollout| rollout.reward.reward)));
    rollouts.iter_mut().zip(advantages).for_each(|(rollout, advantage)| rollout.advantage = advantage);
    Ok(Group { version: VERSION, instance_id: row.instance_id.clone(), truth, tools: tools.schemas(), rollouts })
}
