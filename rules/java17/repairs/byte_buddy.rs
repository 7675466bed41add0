use portwright_engine::build::{Action, Coordinates, Scope};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Meta, Safety};

use super::{TestRepair, example};

pub(super) fn rule() -> TestRepair {
    let added = "dependencies {\n    runtimeOnly 'net.bytebuddy:byte-buddy:1.14.19'\n}\n";
    let meta = Meta::new("repair-byte-buddy", Safety::Review, "Use a Byte Buddy that reads the new class files.")
        .corner("It overrides the version that Mockito, Hibernate or another library brings.")
        .on(On::code("old-byte-buddy"))
        .example(example("old-byte-buddy", &[], added));
    TestRepair { meta, actions }
}

fn actions(_: &Diagnostic) -> Vec<Action> {
    let wanted = Coordinates::new("net.bytebuddy", "byte-buddy").at("1.14.19");
    vec![Action::RaiseDependency(wanted.clone()), Action::AddDependency(wanted, Scope::Runtime)]
}
