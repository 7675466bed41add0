//! Since Java 9 the clock gives more than milliseconds, which a `Date`, a format or a database then loses.

use std::sync::Arc;

use portwright_engine::diagnostic::On;
use portwright_engine::language::java::Resolver;
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, File, Literals, Meta, Node, Rule, Safety};

use super::rule::{diagnostic, holds_test};
use crate::java17::common::rule::on_files;
use crate::java17::common::syntax;

const CODE: &str = "clock-precision";
const CLASSES: [&str; 5] = ["Instant", "LocalDateTime", "LocalTime", "OffsetDateTime", "ZonedDateTime"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let before = "import java.time.*;\n\nclass CartTest { Object time = Instant.now(), day = LocalDate.now(); }";
    let after = "import java.time.*;\nimport java.time.temporal.ChronoUnit;\n\n\
                 class CartTest { Object time = Instant.now().truncatedTo(ChronoUnit.MILLIS), day = LocalDate.now(); }";
    let meta =
        Meta::new("repair-clock-precision", Safety::Review, "Give the test the milliseconds that Java 8's clock gave.")
            .corner("Only the test changes. The code that it tests still loses the finer part of a time.")
            .on(On::code(CODE))
            .example(Example::rewrites(before, after).at("src/test/java/CartTest.java").reported(diagnostic(CODE, &[])))
            .example(Example::unchanged(before).at("src/test/java/OtherTest.java").reported(diagnostic(CODE, &[])));
    let on = On::code(CODE);
    on_files(meta, Literals::any_word(["now"]), move |file, context| {
        if on.find(context.project()).any(|cause| holds_test(file, cause)) {
            check(file, context);
        }
    })
}

fn check(file: &File, context: &mut Context) {
    let Ok(tree) = file.tree() else { return };
    let java = Resolver::new(context.project());
    let reads_clock = |call: &Node| {
        call.kind() == "method_invocation"
            && syntax::name(*call) == "now"
            && CLASSES.iter().any(|class| java.resolves(*call, &format!("java.time.{class}.now")) == Answer::Yes)
            && syntax::call_on(*call).is_none_or(|next| syntax::name(next) != "truncatedTo")
    };
    for call in tree.root().descendants().filter(reads_clock) {
        let template = "$NOW.truncatedTo({{java.time.temporal.ChronoUnit}}.MILLIS)";
        let change = context.fill(call, template, &[("NOW", call.into())]);
        context.report(call, change);
    }
}
