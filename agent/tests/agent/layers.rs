use std::path::Path;

use portwright_agent::files;
use portwright_agent::text::regex;

#[test]
fn what_the_gate_builds_on_does_not_import_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let forbidden = [
        ("outcome", "gate|diagnosis|model"),
        ("code", "gate|diagnosis|toolchain"),
        ("toolchain", "gate"),
        ("diagnosis", "gate"),
        ("gate", "migration"),
    ];
    for (module, others) in forbidden {
        let import = regex(&format!(r"crate::(?:\{{[^;]*?\b)?(?:{others})\b"));
        let paths: Vec<_> = files::list(&source).into_iter().filter(|path| path.starts_with(module)).collect();
        assert!(!paths.is_empty(), "there is no module {module}");
        for path in paths {
            assert_eq!(import.find(&files::read_lossy(source.join(&path)).unwrap()), None, "in {path}");
        }
    }
}
