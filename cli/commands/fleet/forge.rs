use portwright_agent::{Settings, forge};

/// Where pull requests are.
#[derive(clap::Args)]
pub struct ForgeFlags {
    /// github, gitlab, gitea or forgejo, for a host of your own
    #[arg(long, value_name = "KIND", help_heading = "Forge")]
    forge: Option<forge::Kind>,

    /// The root of the forge's API [default: from the remote's address]
    #[arg(long, value_name = "URL", help_heading = "Forge")]
    forge_url: Option<String>,
}

impl ForgeFlags {
    pub fn lay_over(&self, settings: &mut Settings) {
        settings.forge = self.forge.or(settings.forge);
        settings.forge_url = self.forge_url.clone().or(settings.forge_url.take());
    }
}
