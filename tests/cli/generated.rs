//! The generated pages of the manual are current. `UPDATE_DOCS=1 cargo test --test cli generated` writes them anew.

use crate::common::{Folder, checkout};

/// What `portwright schema` takes.
pub fn schema_kinds() -> Vec<String> {
    let complaint = Folder::new::<&str, &str>([]).portwright("schema ?").exits(2).stderr;
    let listed = complaint.split_once("[possible values:").and_then(|(_, rest)| rest.split_once(']')).unwrap().0;
    listed.split(',').map(|kind| kind.trim().to_owned()).collect()
}

#[test]
fn pack_pages_and_schemas_are_current() {
    let packs = portwright_rules::names()
        .map(|pack| (format!("docs/packs/{pack}.md"), format!("rule list --pack {pack} --format markdown")));
    let folder = Folder::new::<&str, &str>([]);
    let schemas =
        schema_kinds().into_iter().map(|kind| (format!("docs/schemas/{kind}.json"), format!("schema {kind}")));
    for (page, command) in packs.chain(schemas) {
        let generated = folder.portwright(&command).exits(0).stdout;
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(checkout(&page), &generated).unwrap();
        }
        assert!(
            std::fs::read(checkout(&page)).is_ok_and(|stored| stored == generated),
            "{page} is stale; see the top of {}",
            file!()
        );
    }
}
