//! Asks the forge what has become of the pull requests of stored results, and notes it beside them.

use anyhow::Result;
use portwright_agent::forge::{Action, PullState};
use portwright_agent::host::process;
use portwright_agent::secrets::Secrets;
use portwright_agent::{Settings, files};

use super::{Receipt, patiently, publishers};
use crate::results::{RECEIPT, Stored};

/// `warn` hears of each that the forge could not tell, which keeps what was noted earlier.
pub fn ask(stored: &[Stored], settings: &Settings, warn: &dyn Fn(String)) -> Result<()> {
    let published = stored
        .iter()
        .filter_map(|stored| Some((stored, stored.outcome.as_ref()?, Receipt::of(stored)?, stored.remote()?)));
    let is_final = |receipt: &Receipt| receipt.fate.as_ref().is_some_and(|fate| fate.state == PullState::Merged);
    let asked: Vec<_> = published.filter(|(_, _, receipt, _)| !is_final(receipt)).collect();
    let publishers = publishers(asked.iter().map(|(.., remote)| remote), settings, "name the results of each apart")?;
    for ((stored, outcome, receipt, _), publisher) in asked.into_iter().zip(publishers) {
        let fate = publisher.and_then(|publisher| patiently(|| publisher.fate(outcome), warn));
        process::check_interrupt()?;
        match fate {
            Ok(fate) => files::write_json(&stored.folder.join(RECEIPT), &Receipt { fate: Some(fate), ..receipt })?,
            Err(error) => {
                let cause = Secrets::of_environment().mask(&format!("{error:#}"));
                warn(format!("the state of {} is not current: {cause}", receipt.url));
            }
        }
    }
    Ok(())
}

impl Receipt {
    /// That of the commit which is stored, whether `publish` or `migrate --pr` sent it.
    pub fn of(Stored { folder, outcome, .. }: &Stored) -> Option<Self> {
        let outcome = outcome.as_ref()?;
        let noted = crate::results::read::<Self>(&folder.join(RECEIPT)).ok().filter(|it| it.head == outcome.head);
        let sent = |url| Self { version: 1, head: outcome.head.clone(), action: Action::Opened, url, fate: None };
        noted.or(outcome.pull_request.clone().map(sent))
    }
}
