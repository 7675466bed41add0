//! The ways in which a batch can migrate the same repository.

use std::str::FromStr;

use anyhow::Result;
use portwright_agent::{Settings, Target};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
    Rules,
    Repairs,
    Agent,
    OpenRewrite,
    #[serde(rename = "2to3")]
    TwoToThree,
    Fissix,
    Libcst,
}

impl Arm {
    const ALL: [Self; 7] =
        [Self::Rules, Self::Repairs, Self::Agent, Self::OpenRewrite, Self::TwoToThree, Self::Fissix, Self::Libcst];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Repairs => "repairs",
            Self::Agent => "agent",
            Self::OpenRewrite => "openrewrite",
            Self::TwoToThree => "2to3",
            Self::Fissix => "fissix",
            Self::Libcst => "libcst",
        }
    }

    /// What `migrate` would do with these settings.
    pub fn default_for(settings: &Settings) -> Self {
        match settings {
            Settings { model: Some(_), .. } => Self::Agent,
            Settings { no_repairs: true, .. } => Self::Rules,
            _ => Self::Repairs,
        }
    }

    pub fn is_oracle(self) -> bool {
        self > Self::Agent
    }

    pub fn serves(self, target: &Target) -> bool {
        match self {
            Self::Rules | Self::Repairs | Self::Agent => true,
            Self::OpenRewrite => target.java_release().is_some(),
            Self::TwoToThree | Self::Fissix | Self::Libcst => target.source() == "python3",
        }
    }

    /// Turns off the stages that this arm goes without.
    pub fn restrict(self, settings: &mut Settings) -> Result<()> {
        settings.no_repairs = self == Self::Rules;
        if self != Self::Agent {
            (settings.model, settings.base_url, settings.price) = (None, None, None);
        }
        anyhow::ensure!(self != Self::Agent || settings.model.is_some(), "the arm agent needs a model; pass --model");
        Ok(())
    }
}

impl FromStr for Arm {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = || format!("the arms are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|arm| arm.name() == name).ok_or_else(known)
    }
}
