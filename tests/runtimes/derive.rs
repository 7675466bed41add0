//! Rules derived from two releases of made-up libraries.

use std::path::Path;
use std::process::Command;

use indoc::indoc;
use portwright_engine::api::java::JavaIndex;
use portwright_engine::api::link::{Linkage, broken_links};
use portwright_engine::api::python::PythonIndex;
use portwright_engine::api::typescript::TypeScriptIndex;
use portwright_engine::api::{Index, Indexed, Usage, rules_text};
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::yaml;
use portwright_engine::{Pack, Project, output, run};

use crate::common::{Folder, Ran};
use crate::migrate::server::Server;
use crate::program;

/// One line for each finding between the folders `1` and `2`. The rules must load.
fn findings<I: Index>(releases: &Folder, read: impl Fn(&Path) -> I) -> Vec<String> {
    let [old, new] = ["1", "2"].map(|it| Indexed { version: it.to_owned(), index: read(&releases.path().join(it)) });
    let findings = I::difference(&[&old], &new);
    yaml::from_text("rules.yml", &rules_text("lib", "lib 2", I::LANGUAGE, &findings)).unwrap();
    let line = |finding: &portwright_engine::api::Finding| match &finding.remedy {
        Some(remedy) => {
            format!("{} -> {} ({:?}, {})", finding.old, remedy.to, finding.evidence.kind, remedy.safety.name())
        }
        None => finding.old.clone(),
    };
    let mut lines: Vec<_> = findings.iter().map(line).collect();
    lines.sort();
    lines
}

/// Compiles the files beside themselves.
fn compile(releases: &Folder, arguments: &str) {
    let mut javac = releases.command(program("jdk17", "javac"));
    Ran::of(javac.args(["--release", "11"]).args(arguments.split(' '))).exits(0);
}

#[test]
fn java_rules_follow_from_bodies_notices_and_moves() {
    let kept = "public long total(int a, String b, boolean c) { return a; } public void setEnabled(boolean on) {}
                public int count() { return 1; } public void pause(long millis) {} int secret() { return 7; }";
    let old = format!(
        r#"package a; public final class Bill {{ {kept}
        public long sum(int a) {{ return total(a, "x", true); }}
        public int size() {{ return count(); }}
        public int hidden() {{ return secret(); }}
        /** @deprecated Use {{@link #count()}} instead. */ public int length() {{ return 2; }}
        /** @deprecated Use {{@link #setEnabled(boolean)}} instead. */ public void setDisabled(boolean off) {{}}
        /** @deprecated Use {{@link #pause}} instead. */ public void sleep(long s) {{ pause(s * 1000); }}
        public void close() {{}} }}"#
    );
    let new =
        format!("package a; public final class Bill {{ {kept} public void close() throws java.io.IOException {{}} }}");
    let tax = |package| format!("package {package}; public class Tax {{ public void rate() {{}} }}");
    let releases = Folder::new([
        ("1/a/Bill.java", old),
        ("2/a/Bill.java", new),
        ("1/a/Tax.java", tax("a")),
        ("1/a/Key.java", "package a; public class Key { public Key() { this(1); } public Key(int a) {} }".into()),
        ("2/a/Key.java", "package a; public abstract class Key { public Key(int a) {} }".into()),
        ("2/b/Tax.java", tax("b")),
        ("1/a/Util.java", "package a; public class Util { public void read() {} }".into()),
        ("2/b/Util.java", "package b; public class Util { public void write() {} }".into()),
        ("user/u/User.java", "package u; class User { int use(a.Bill b) { new a.Tax(); return b.size(); } }".into()),
    ]);
    compile(&releases, "1/a/Bill.java 1/a/Key.java 1/a/Tax.java 1/a/Util.java user/u/User.java");
    compile(&releases, "2/a/Bill.java 2/a/Key.java 2/b/Tax.java 2/b/Util.java");
    assert_eq!(
        findings(&releases, |folder| JavaIndex::read(folder, Some(folder)).unwrap()),
        [
            "a.Bill close()",
            "a.Bill hidden()",
            "a.Bill length() -> count (Named, review)",
            "a.Bill setDisabled(boolean)",
            "a.Bill size() -> count (Forwards, safe)",
            "a.Bill sleep(long)",
            r#"a.Bill sum(int) -> $this.total($1, "x", true) (Forwards, safe)"#,
            "a.Key new()",
            "a.Key new(int)",
            "a.Tax -> b.Tax (Same, review)",
            "a.Util",
        ]
    );

    let [user, old, new] = ["user", "1", "2"].map(|folder| Linkage::read(&releases.path().join(folder)).unwrap());
    assert_eq!((broken_links(&[&user, &old]), old.java_level()), (Vec::new(), Some(11)));
    let broken = broken_links(&[&user, &new]);
    let broken: Vec<_> =
        broken.iter().map(|it| (it.from, it.holder, it.class.as_str(), it.member.as_deref())).collect();
    assert_eq!(broken, [(0, Some(1), "a.Bill", Some("size()I")), (0, Some(1), "a.Tax", None)]);
}

#[test]
fn python_rules_follow_from_aliases_tables_and_decorators() {
    let old = indoc! {r#"
        import warnings
        from builtins import float
        def total(a, b=0): return a + b
        add = total
        def plus(a, b=0):
            warnings.warn("plus is deprecated", DeprecationWarning)
            return total(a, b=b)
        def minus(a, b=0):
            warnings.warn("Use `total` instead.", DeprecationWarning)
            return total(a, -b)
        @deprecate_kwarg("verify", "check")
        def get(url, verify=None, check=None, retries=0): ...
        def wait(delay=None, length=None, old=None, fresh=None):
            if delay is not None:
                warnings.warn("'delay' is renamed to 'length'.", DeprecationWarning)
                length = delay * 1000
            if old is not None:
                warnings.warn("'old' is renamed to 'fresh'.", DeprecationWarning)
                fresh = old
        @deprecate_nonkeyword_arguments(allowed_args=["url"])
        def put(url): ...
        @deprecated("Use `put` instead.")
        def send(socket): ...
        def lazy(): ...
        HUGE = 1
        class Bill:
            def count(self): ...
            def size(self): return self.count()
    "#};
    let new = indoc! {r#"
        def total(a, b=0): return a + b
        def get(url, check=None): ...
        def wait(length=None, fresh=None): ...
        def put(url): ...
        LARGE = 1
        class Bill:
            def count(self): ...
        _expired = {name: f"Use `lib.{to}` instead." for name, to in [("HUGE", "LARGE"), ("run", "os.system")]}
        def __getattr__(name):
            if name == "lazy":
                return make()
            if name in _expired:
                raise AttributeError(_expired[name])
            raise AttributeError(name)
    "#};
    let releases = Folder::new([
        ("1/lib/__init__.py", old),
        ("2/lib/__init__.py", new),
        ("1/lib/listed.py", "def stale(): ..."),
        ("2/lib/listed.py", "__all__ = ['stale']"),
        ("1/lib/made.py", "def there(): ..."),
        ("2/lib/made.py", "globals().update(load())"),
    ]);
    assert_eq!(
        findings(&releases, |folder| PythonIndex::read(folder, false).unwrap()),
        [
            "lib.Bill.size -> count (Forwards, review)",
            "lib.HUGE -> lib.LARGE (Stated, review)",
            "lib.add -> lib.total (Stated, safe)",
            "lib.float -> builtins.float (Stated, safe)",
            "lib.get retries",
            "lib.get verify -> check (Stated, review)",
            "lib.get() -> _, verify, check, retries (Same, review)",
            "lib.listed.stale",
            "lib.minus",
            "lib.plus -> lib.total (Forwards, review)",
            "lib.run",
            "lib.send",
            "lib.wait delay",
            "lib.wait old -> fresh (Named, review)",
            "lib.wait() -> delay, length, old, fresh (Same, review)",
        ]
    );
}

/// What the rules that are derived for this very project make of `shop.py`, after a build that reported `causes`.
fn adapted(old: &str, new: &str, shop: &str, causes: &[(usize, &str)]) -> (String, Vec<usize>) {
    let kept = "def check(name):\n    print('It needs a plotting library:', name, sep=', ', end='.', flush=True)\n";
    let (old, files) =
        (format!("{old}{kept}"), [("2/lib/__init__.py", new), ("2/lib/_checks.py", kept), ("app/shop.py", shop)]);
    let folder = Folder::new(files.into_iter().chain([("1/lib/__init__.py", &*old)]));
    let read = |it: &str| Indexed {
        version: it.to_owned(),
        index: PythonIndex::read(&folder.path().join(it), false).unwrap(),
    };
    let project = Project::open(&folder.path().join("app"), &Default::default()).unwrap();
    let cause = |&(line, message): &(usize, &str)| Diagnostic {
        message: message.to_owned(),
        path: Some("shop.py".to_owned()),
        line: Some(line),
        ..Diagnostic::default()
    };
    project.supply(Diagnostics(causes.iter().map(cause).collect()));
    let findings = PythonIndex::difference_for(&[&read("1")], &read("2"), &Usage::of(&project));
    let rules = yaml::from_text("rules.yml", &rules_text("lib", "lib 2", "python", &findings)).unwrap();
    let mut rewrite = run::rewrite(&project, &[Pack::new("lib", "", rules)], &Default::default());
    output::write(&mut rewrite).unwrap();
    let mut lines: Vec<_> = rewrite.leftovers.iter().map(|it| it.line).collect();
    lines.dedup();
    (std::fs::read_to_string(folder.path().join("app/shop.py")).unwrap(), lines)
}

#[test]
fn python_rules_write_out_expressions_name_arguments_and_follow_unoffered_names() {
    let old = indoc! {"
        from os import getcwd
        def scalar(a): return a.item()
        def wipe(path): return getcwd().join(path)
        def fit(x, y, weight=None, seed=0): ...
        class Field:
            def __init__(self, default=None, dump_default=None):
                if default is not None:
                    warn('`default` is deprecated. Use `dump_default` instead.')
                    if dump_default is None:
                        dump_default = default
        class Number(Field):
            def __init__(self, places=0, **kwargs): super().__init__(**kwargs)
    "};
    let new = indoc! {"
        def fit(x, y, *, seed=0, weight=None): ...
        class Field:
            def __init__(self, dump_default=None): ...
        class Number(Field):
            def __init__(self, places=0, **kwargs): super().__init__(**kwargs)
    "};
    let shop = indoc! {"
        import lib
        from lib import getcwd, check
        total = lib.scalar(a + b)
        lib.fit(a, b, w, seed=1), lib.fit(a, b)
        lib.Number(default=1)
        map(lib.scalar, rows)
        lib.wipe(path)
        lib.fit(*rows)
    "};
    let after = indoc! {"
        import lib
        from os import getcwd
        from lib._checks import check
        total = (a + b).item()
        lib.fit(a, b, weight=w, seed=1), lib.fit(a, b)
        lib.Number(dump_default=1)
        map(lib.scalar, rows)
        lib.wipe(path)
        lib.fit(*rows)
    "};
    assert_eq!(adapted(old, new, shop, &[]), (after.to_owned(), vec![6, 7, 8]));
}

#[test]
fn a_keyword_that_a_method_lost_is_not_taken_for_an_attribute() {
    let [old, new] = ["self, names=None", "self"].map(|it| format!("class Index:\n    def copy({it}): ...\n"));
    let shop = "import lib\ndef f(index):\n    print(index.names)\n    return index.copy(names=1)\n";
    assert_eq!(adapted(&old, &new, shop, &[]).1, [4]);
}

#[test]
fn a_module_that_python_has_itself_gets_no_rules() {
    let (kept, shim) = ("def text(): ...\n", "from lib import text\n");
    let releases = Folder::new([("1/lib.py", kept), ("1/builtins.py", shim), ("1/shim.py", shim), ("2/lib.py", kept)]);
    let found = findings(&releases, |path| PythonIndex::read(path, false).unwrap());
    assert!(!found.is_empty() && found.iter().all(|it| it.starts_with("shim")), "{found:?}");
}

#[test]
fn a_failing_test_shows_the_class_of_one_receiver_and_of_no_other() {
    let kept = "class Book:\n    def __getitem__(self, name): ...\n";
    let old = format!("{kept}    def sheet(self, name): return self[name]\n");
    let shop = indoc! {"
        def first(book, other):
            a = book.sheet('a')
            return book.sheet('b'), other.sheet('c')
        def second(book):
            return book.sheet('d')
        import lib
    "};
    assert_eq!(adapted(&old, kept, shop, &[]).0, shop);
    let after = shop.replace(".sheet('a')", "['a']").replace(".sheet('b')", "['b']");
    let causes = [(2, "AttributeError: 'Book' object has no attribute 'sheet'")];
    assert_eq!(adapted(&old, kept, shop, &causes), (after, vec![3, 5]));
}

#[test]
fn typescript_rules_follow_from_aliases_and_notices() {
    let kept = "export declare function fetch(url: string): void;\n";
    let old = indoc! {"
        export * from './core.js';
        export { fetch as get } from './core';
        /** @deprecated Use {@link fetch} instead. */
        export declare function load(address: string): void;
        /** @deprecated Use {@link fetch} instead. */
        export declare function open(port: number): void;
    "};
    let manifest = r#"{ "exports": { ".": { "types": "./main.d.ts" } } }"#;
    let releases = Folder::new([
        ("1/package/package.json", manifest),
        ("1/package/main.d.ts", old),
        ("1/package/core.d.ts", kept),
        ("2/package/package.json", r#"{ "types": "all.d.ts" }"#),
        ("2/package/all.d.ts", &format!("declare module 'lib' {{ {} }}", kept.replace("export declare", ""))),
    ]);
    assert_eq!(
        findings(&releases, |folder| TypeScriptIndex::read(folder, "lib").unwrap()),
        ["lib#get -> lib#fetch (Stated, review)", "lib#load -> lib#fetch (Named, review)", "lib#open"]
    );
}

#[test]
fn the_command_finds_a_notice_between_two_releases_and_its_pack_rewrites() {
    let forward = "def old(a):\n    return fresh(a)\ndef fresh(a): return 1\n";
    let folder = Folder::new([
        ("lib-1.0/lib.py", "def old(a): return 0\ndef lost(): ...\n"),
        ("lib-1.5/lib.py", forward),
        ("lib-2.0/lib.py", "def fresh(a): return 1\n"),
        ("app/main.py", "import lib\nlib.old(1)\nlib.lost()\n"),
    ]);
    let mut index = "<html>".to_owned();
    for release in ["lib-1.0", "lib-1.5", "lib-2.0"] {
        Ran::of(Command::new("tar").current_dir(folder.path()).args(["czf", &format!("{release}.tar.gz"), release]))
            .exits(0);
        index += &format!(r#"<a href="/{release}.tar.gz">{release}.tar.gz</a>"#);
    }
    let root = folder.path().to_owned();
    let server = Server::start(move |request| {
        (200, std::fs::read(root.join(&request.path[1..])).unwrap_or(index.clone().into()))
    });
    let derive = |rest: &str| {
        folder.portwright(&format!("rule derive pypi:lib {rest} --cache cache --registry {}", server.url()))
    };

    let derived = derive("1.0 2.0 --out pack --format json").exits(0).json();
    assert_eq!([&derived["between"][0], &derived["findings"][1]["evidence"]["release"]], ["1.5", "1.5"]);
    assert_eq!([&derived["removed"], &derived["covered"]], [2, 1]);
    let ran = folder.portwright("rewrite app --pack pack --write");
    let rewritten = ran.text() + &ran.stderr;
    assert_eq!(folder.text("app/main.py"), "import lib\nlib.fresh(1)\nlib.lost()\n");
    assert!(rewritten.contains("lib.lost: It is gone in 2.0."), "{rewritten}");

    let asked = server.requests().len();
    derive("1.0 2.0 --out again").exits(0);
    assert_eq!((server.requests().len(), folder.text("again/rules.yml")), (asked, folder.text("pack/rules.yml")));
    for (rest, message) in [
        ("1.0 2.0 --out pack", "pack is already there"),
        ("1.0 1.7 --out none", "lib has no release 1.7; nearest to it: 1.5 and 2.0"),
        ("2.0 1.0 --out none", "1.0 is not a later release"),
    ] {
        let text = derive(rest).exits(2).stderr;
        assert!(text.contains(message), "{text}");
    }
}

#[test]
fn the_rows_of_a_method_and_of_its_overrider_make_one_edit() {
    let rows = "- rename-method: { of: java.util.List size, to: count }\n- rename-method: { of: java.util.ArrayList size, to: count }";
    let source = "class A { int use(java.util.ArrayList<A> all) { return all.size(); } }\n";
    let folder = Folder::new([("rules.yml", format!("operations:\n{rows}\n").as_str()), ("app/A.java", source)]);
    folder.portwright("rewrite app --rules rules.yml --write").exits(0);
    assert_eq!(folder.text("app/A.java"), source.replace("size", "count"));
}

#[test]
fn an_unwritten_call_of_super_gets_the_new_arguments() {
    let rules = r#"operations: [change-arguments: { of: "a.Base new()", to: "new {{a.Options}}()" }]"#;
    let source = indoc! {"
        import a.Base;
        class A extends Base {
            A() {
                run();
            }
            A(int a) { this(); }
        }
        class B extends Base {}
    "};
    let folder = Folder::new([("rules.yml", rules), ("app/A.java", source)]);
    let ran = folder.portwright("rewrite app --rules rules.yml --write");
    let expected = source.replace("run();", "super(new Options());\n        run();");
    assert_eq!(folder.text("app/A.java"), expected.replace("a.Base;", "a.Base;\nimport a.Options;"));
    assert!((ran.text() + &ran.stderr).contains("this class calls `super()` unwritten"));
}

#[test]
fn a_class_that_became_an_empty_subclass_and_a_function_with_a_compiled_twin_get_rules() {
    let folder = Folder::new::<&str, &str>([]);
    for (releases, row) in [
        ("org.mockito:mockito-core 1.9.5 4.11.0", r#""org.mockito.Matchers": "org.mockito.ArgumentMatchers""#),
        ("markupsafe 2.0.1 2.1.5", r#""markupsafe.soft_unicode": "markupsafe.soft_str""#),
    ] {
        folder.portwright(&format!("rule derive {releases} --cache cache --out {}", &releases[..3])).exits(0);
        assert!(folder.text(&format!("{}/rules.yml", &releases[..3])).contains(row), "{row}");
    }
}
