//! A rule with `on`, which does nothing until the project is supplied a diagnostic that matches.

use crate::diagnostic::On;
use crate::project::File;
use crate::rule::{Around, Context};

#[derive(Clone)]
pub(super) struct Repair(pub On);

impl Around for Repair {
    /// A diagnostic that names a file triggers the rule in that file alone, unless the rule works on the build.
    fn around(&self, file: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        let mut causes = self.0.find(context.project());
        if causes.any(|cause| file.zip(cause.path.as_ref()).is_none_or(|(file, path)| file.path() == path)) {
            check(context);
        }
    }
}
