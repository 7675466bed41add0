use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::PYTHON;
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Rule, Safety};

use crate::python3::packaging::requirements::{listed_in, may_list, package};
use crate::python3::packaging::site;

const CODE: &str = "missing-requirement";

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |example: Example| {
        let details = [("requirement".to_owned(), "sphinx".to_owned())].into();
        example.at("requirements.txt").reported(Diagnostic { code: CODE.into(), details, ..Default::default() })
    };
    let meta = Meta::new(
        "repair-pinned-requirement",
        Safety::Review,
        "Allow later releases of a requirement whose pinned one does not install.",
    )
    .corner("The requirement is no longer pinned. Pin the release that the tests ran with.")
    .on(On::code(CODE))
    .example(failing(Example::rewrites("ply==3.4\nSphinx==1.2b3\n", "ply==3.4\nSphinx>=1.2b3\n")))
    .example(failing(Example::unchanged("Sphinx==1.2 --hash=sha256:ab\n")));
    Native::on_files(meta.language(PYTHON), may_list, Literals::any_text(["=="]), check).shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (Ok(text), on) = (file.text(), On::code(CODE)) else { return };
    let failed: Vec<_> =
        on.find(context.project()).filter_map(|cause| cause.field("requirement")).map(package).collect();
    for (requirement, _) in listed_in(file, text) {
        // A marker after `;` has comparisons of its own, and a hash is that of one release.
        let written = text[requirement.clone()].split(';').next().unwrap_or("");
        let is_failing = failed.contains(&package(written)) && !written.contains("--hash") && !written.contains('*');
        if let Some(at) = written.find("==").filter(|_| is_failing).map(|at| requirement.start + at) {
            context.rewrite(site(file, text, requirement), Edit::text(file.id(), at..at + 1, ">"));
        }
    }
}
