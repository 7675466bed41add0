//! Code that a runner or a rule ran before all of a class's fixtures.

use super::{Outcome, add_member, insert};

use crate::junit5::model::names::BEFORE;
use crate::junit5::model::{TestClass, syntax};

pub struct Prologue<'a> {
    /// Of the method or field that is added for it.
    pub name: &'a str,
    /// A statement without its semicolon, as a template. `$0` is `value`, and `$1` is the test's `Method`.
    pub statement: &'a str,
    pub value: &'a str,
}

impl Prologue<'_> {
    /// Jupiter gives the fixtures of one class no order, so where there are others an extension runs it.
    pub fn add_to(&self, class: TestClass) -> Outcome {
        let name = class.free_name(self.name, |_| false);
        let (statement, takes_test) = (self.statement, self.statement.contains("$1"));
        let inherits_fixtures = class.lineage().skip(1).any(|above| !above.methods_with(BEFORE).is_empty());
        match class.methods_with(BEFORE)[..] {
            [] if !inherits_fixtures && !class.is_junit3() => {
                let parameter = if takes_test { "{{org.junit.jupiter.api.TestInfo}} test" } else { "" };
                let method = format!(
                    "@{{{{org.junit.jupiter.api.BeforeEach}}}}\npublic void $2({parameter}) {{\n\t{statement};\n}}"
                );
                return add_member(class, &method, &[self.value, "test.getTestMethod().get()", &name]);
            }
            [only] if !inherits_fixtures && !takes_test && !class.is_overridden(only) && !class.calls(only) => {
                if let Some(first) = only.field("body").and_then(|body| body.children().nth(1))
                    && !syntax::statements(only).is_empty()
                    && first.tree().text().starts_line(first.start())
                {
                    return insert(class.source, first, first.start(), &format!("{statement};\n"), &[self.value]);
                }
            }
            _ => {}
        }

        let field = "@{{org.junit.jupiter.api.extension.RegisterExtension}}\n\
            final {{org.junit.jupiter.api.extension.BeforeEachCallback}} $2 = context -> ";
        add_member(class, &format!("{field}{statement};"), &[self.value, "context.getRequiredTestMethod()", &name])
    }
}
