//! Operations find every spelling of a name, and `when` keeps a rule to where it applies.

use indoc::indoc;
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::{Choice, yaml};
use portwright_engine::syntax::language;
use portwright_engine::{Project, run};

use crate::{pack, rewrite};

const LIBRARY: (&str, &str) = (
    "lib/Sum.java",
    "package lib; public class Sum { public static int ZERO; public Sum(int a) {} public int sum() { return 0; } \
     public int sum(int a) { return a; } public static int add(String a, int b) { return b; } }",
);

/// The first file's new text, and the codes of its leftovers. A second run must change nothing.
pub fn after(operations: &str, files: &[(&str, &str)]) -> (String, Vec<String>) {
    let language = language::of_file(files[0].0.as_ref(), || None).map_or("text", |language| language.name());
    let rule = || pack(&format!("{{ language: {language}, operations: [{operations}] }}"));
    let result = rewrite(rule(), files);
    let texts: Vec<_> = files.iter().map(|(path, _)| (*path, result.text_of(path).unwrap().to_owned())).collect();
    let again = rewrite(rule(), &texts.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>());
    assert_eq!(again.text_of(files[0].0).unwrap(), texts[0].1, "a second run changes it");
    (
        texts[0].1.clone(),
        result.leftovers.iter().filter(|it| it.path == files[0].0).map(|it| it.code.to_string()).collect(),
    )
}

#[track_caller]
pub fn becomes(operations: &str, path: &str, before: &str, expected: &str) {
    assert_eq!(after(operations, &[(path, before), LIBRARY]), (expected.to_owned(), Vec::new()));
}

#[track_caller]
pub fn is_left(operations: &str, path: &str, text: &str, code: &str) {
    assert_eq!(after(operations, &[(path, text), LIBRARY]), (text.to_owned(), vec![code.to_owned()]));
}

#[test]
fn a_package_moves_wherever_it_is_named() {
    let moved = "{ move-package: { from: a.lang, to: a.lang3 } }";
    let text = indoc! {r#"
        import a.NEW.Words;
        import a.NEW.math.*;
        import static a.NEW.Words.trim;
        import a.language.Other;
        /** See {@link a.NEW.Words}. */
        class A { a.NEW.Pair<Words> p = a.NEW.Pair.of("x\na.NEW.Words$Inner", "b.a.lang.Words", "La/NEW/Words;"); }
    "#};
    becomes(moved, "A.java", &text.replace("NEW", "lang"), &text.replace("NEW", "lang3"));
    let data = "<a><groupId>a.lang</groupId><b class=\"a.NEW.Words\" jar=\"a.lang-2.jar\" scan=\"a.NEW\"/></a>";
    becomes(moved, "beans.xml", &data.replace("NEW", "lang"), &data.replace("NEW", "lang3"));
    let variable = "class A { int f(B a) { return a.lang.length; } }";
    becomes(moved, "A.java", variable, variable);
    is_left(moved, "A.java", "package a.lang; class A {}", "in-moved-package");
}

#[test]
fn a_renamed_type_is_imported_or_written_in_full() {
    let moved = "{ move-type: { from: a.old.Invoice, to: a.Bill } }";
    let body = "\n/** {@link NAME#EMPTY} */\nclass A { NAME f() { return NAME.EMPTY; } }\n";
    for import in ["import a.old.Invoice;\n", "import a.old.*;\n"] {
        let (text, leftovers) = after(moved, &[("A.java", &format!("{import}{}", body.replace("NAME", "Invoice")))]);
        assert!(
            text.contains("import a.Bill;")
                && text.ends_with(&body.replace("NAME#", "a.Bill#").replace("NAME", "Bill")),
            "{text}"
        );
        assert!(!text.contains("Invoice") && leftovers.is_empty(), "{text}");
    }
    let clash = after(moved, &[("A.java", "import a.old.Invoice;\nimport b.Bill;\nclass A { Invoice i; Bill b; }\n")]);
    assert_eq!(clash.0, "import b.Bill;\nclass A { a.Bill i; Bill b; }\n");
    let other = "import b.Invoice;\nimport a.old.*;\nclass A { Invoice i; }\n";
    becomes(moved, "A.java", other, other);
}

#[test]
fn a_method_is_renamed_in_calls_references_overriders_and_links() {
    let text = indoc! {"
        import lib.Sum;
        /** {@link Sum#NAME()}, not {@link Sum#sum(int)} */
        class A extends Sum {
            A() { super(1); }
            @Override public int NAME() { return super.NAME() + sum(2); }
            java.util.function.IntSupplier f(Sum s, B b) { b.sum(); return s::NAME; }
        }
        class B { void sum() {} }
    "};
    let renamed = "{ rename-method: { of: 'lib.Sum sum()', to: total } }";
    becomes(renamed, "A.java", &text.replace("NAME", "sum"), &text.replace("NAME", "total"));
    is_left(renamed, "A.java", "class A { void f(b.B b) { b.get().sum(); } }", "unknown-type");
}

#[test]
fn a_static_import_follows_its_member_and_its_class() {
    let operations = "{ move-type: { from: a.Old, to: a.New } }, { rename-method: { of: 'a.New zero(..)', to: none } }";
    let before = "import static a.Old.zero;\n\nclass A { void f() { zero(1); } }\n";
    becomes(operations, "A.java", before, &before.replace("Old", "New").replace("zero", "none"));
    let field = "import static lib.Sum.ZERO;\n\nclass A { int f(int z) { return ZERO + lib.Sum.ZERO; } int g(int ZERO) { return ZERO; } }\n";
    becomes("{ rename-field: { of: lib.Sum ZERO, to: NONE } }", "A.java", field, &field.replacen("ZERO", "NONE", 3));
}

#[test]
fn arguments_and_attributes_change() {
    let swapped = "{ change-arguments: { of: 'lib.Sum add(String, int)', to: '$2 * 2, $1, true' } }";
    let call = |arguments: &str| format!("class A {{ int f(int n) {{ return lib.Sum.add({arguments}); }} }}");
    let once = |operations: &str, text: &str| {
        let result = rewrite(pack(&format!("operations: [{operations}]")), &[("A.java", text), LIBRARY]);
        result.text_of("A.java").unwrap().to_owned()
    };
    assert_eq!(once(swapped, &call("\"a\", n + 1")), call("(n + 1) * 2, \"a\", true"));
    is_left(swapped, "A.java", &call("toString(), n++"), "side-effects");
    let added = "{ change-arguments: { of: 'lib.Sum new(int)', to: '$1, 0' } }";
    assert_eq!(once(added, "class A { Object s = new lib.Sum(1); }"), "class A { Object s = new lib.Sum(1, 0); }");
    let attribute = "{ rename-attribute: { of: a.Tag value, to: name } }";
    let tagged = |first: &str, second: &str| {
        format!("import a.Tag; @Tag({first}\"a\") class A {{ @Tag({second} = \"b\") @b.Tag(value = 1) int f; }}")
    };
    becomes(attribute, "A.java", &tagged("", "value"), &tagged("name = ", "name"));
}

#[test]
fn python_names_move_in_imports_attributes_and_patch_targets() {
    let moved = "{ move-name: { mock: unittest.mock, collections.Mapping: collections.abc.Mapping } }";
    for (before, expected) in [
        (
            "import mock\nmock.patch('mock.call')\nopen('mock.txt')\n",
            "from unittest import mock\nmock.patch('unittest.mock.call')\nopen('mock.txt')\n",
        ),
        ("import os, mock as m\n", "from unittest import mock as m\nimport os\n"),
        ("from mock import (patch,  # why\n    call)\n", "from unittest.mock import (patch,  # why\n    call)\n"),
        (
            "if a:\n    from collections import deque, Mapping\n",
            "if a:\n    from collections.abc import Mapping\n    from collections import deque\n",
        ),
        ("from . import mock\n", "from . import mock\n"),
    ] {
        becomes(moved, "a.py", before, expected);
    }
    let (text, _) = after(moved, &[("a.py", "import collections as c\nx = c.Mapping\n")]);
    assert!(text.contains("import collections.abc\n") && text.ends_with("x = collections.abc.Mapping\n"), "{text}");
    is_left(moved, "a.py", "from collections import *\nx = Mapping\n", "star-import");
    let (renamed, before) = ("{ move-name: { net.get: net.fetch } }", "from net import get\nget(get)\n");
    becomes(renamed, "a.py", before, "from net import fetch\nfetch(fetch)\n");
    for other in ["from a import get\n", "patch('shop.a.get')\n"] {
        assert_eq!(after(renamed, &[("a.py", before), ("b.py", other)]).0, "from net import fetch as get\nget(get)\n");
    }
    let keyword = "{ rename-keyword: { of: net.get verify, to: check } }";
    becomes(
        keyword,
        "a.py",
        "from net import get\nget(verify=1)\ndict(verify=1)\n",
        "from net import get\nget(check=1)\ndict(verify=1)\n",
    );
}

#[test]
fn a_key_is_renamed_in_any_spelling() {
    let moved = "{ rename-key: { app.redis: app.data.redis, app.max-size: app.limit, old.only: fresh.only } }";
    let properties = "app.redis.host=a\r\napp.maxSize = ${app.max_size:1}\r\napp.redistribute=\\\r\n  app.redis\r\n";
    becomes(
        moved,
        "a.properties",
        properties,
        "app.data.redis.host=a\r\napp.limit = ${app.limit:1}\r\napp.redistribute=\\\r\n  app.redis\r\n",
    );
    let java = "class A { @Value(\"${KEY.port}\") int p; @Properties(\"KEY\") int q; }";
    becomes(moved, "A.java", &java.replace("KEY", "app.redis"), &java.replace("KEY", "app.data.redis"));
    for (before, expected) in [
        ("app:\n  maxSize: 1 # why\n", "app:\n  limit: 1 # why\n"),
        ("app.redis.host: a\n", "app.data.redis.host: a\n"),
        (
            "app:\n  # cache\n  redis:\n    host: a\n  name: b\n",
            "app:\n  data:\n    # cache\n    redis:\n      host: a\n  name: b\n",
        ),
        (
            "app:\n  redis:\n    host: a\n  data:\n    redis:\n      port: 1\n",
            "app:\n  data:\n    redis:\n      port: 1\n      host: a\n",
        ),
        (
            "old:\n  only: |\n    text\n---\nlist:\n  - old:\n      only: 1\n",
            "fresh:\n  only: |\n    text\n---\nlist:\n  - old:\n      only: 1\n",
        ),
    ] {
        becomes(moved, "a.yml", before, expected);
    }
    is_left(moved, "a.yml", "app:\n  redis: &r\n    host: a\nb: *r\n", "yaml-shape");
    is_left(moved, "a.yml", "app:\n  redis: [a\n", "yaml-shape");
    is_left(moved, "a.properties", "app.max-size=1\napp.limit=2\n", "key-taken");
    is_left(moved, "Dockerfile", "ENV APP_REDIS_HOST=a\n", "variable");
}

fn pom(version: &str) -> String {
    format!(
        "<project><groupId>g</groupId><artifactId>m{}</artifactId><version>1</version><dependencies><dependency>\
         <groupId>a</groupId><artifactId>lib</artifactId><version>{version}</version></dependency></dependencies></project>",
        version.len()
    )
}

#[test]
fn a_precondition_is_asked_of_each_module_before_the_pack_changes_it() {
    let rules = indoc! {"
        { id: raise, language: build, build: [{ raise-dependency: 'a:lib:2.1' }] }
        ---
        { id: move, phase: 1, when: { depends-on: 'a:* <2' }, operations: [{ move-package: { from: a.old, to: a.fresh } }] }
        ---
        { id: never, when: { not: { file-exists: '**/pom.xml' } }, operations: [{ move-package: { from: a.old, to: b } }] }
    "};
    let (source, poms) = ("import a.old.B;\n", ["1.9", "2.0.1", "${unknown}"].map(pom));
    let paths =
        ["old", "new", "open"].map(|folder| [format!("{folder}/src/main/java/A.java"), format!("{folder}/pom.xml")]);
    let files: Vec<_> =
        paths.iter().zip(&poms).flat_map(|([code, build], pom)| [(&**code, source), (&**build, &**pom)]).collect();
    let result = rewrite(pack(rules), &files);
    assert_eq!(
        paths.each_ref().map(|[code, _]| result.text_of(code).unwrap()),
        ["import a.fresh.B;\n", source, source]
    );
    let doubts: Vec<_> =
        result.leftovers.iter().filter(|it| &*it.code == "unknown-precondition").map(|it| &it.path).collect();
    assert_eq!(doubts, [&paths[2][0]]);
}

#[test]
fn a_repair_writes_the_details_of_its_diagnostics() {
    let repair =
        pack("{ id: r, language: python, on: { code: gone }, rule: { pattern: <<name>>($A) }, fix: new_<<name>>($A) }");
    let project = Project::in_memory([("a.py", "f(1); g(2); h(3)\n")]);
    let gone = |name: &str| Diagnostic {
        code: "gone".into(),
        details: [("name".into(), name.into())].into(),
        ..Default::default()
    };
    project.supply(Diagnostics(vec![gone("f"), gone("h"), gone("f")]));
    let choice = Choice { only: vec!["r".into()], ..Default::default() };
    let result = run::rewrite(&project, &[repair], &run::Options { choice, ..Default::default() });
    assert_eq!(result.text_of("a.py").unwrap(), "new_f(1); g(2); new_h(3)\n");
}

#[test]
fn a_wrong_operation_is_refused_with_its_cause() {
    for (rule, cause) in [
        ("operations: [{ move-type: { from: Bare, to: a.B } }]", "lacks its package"),
        ("operations: [{ move-type: { from: a.B } }]", "`from` and `to`"),
        ("operations: [{ rename-method: { of: sum, to: total } }]", "names no member"),
        ("operations: [{ change-arguments: { of: 'a.B f(int)', to: $2 } }]", "`$2` is no argument"),
        ("{ since: '2', operations: [{ move-name: { a: b } }] }", "`since` needs"),
        ("{ when: { depends-on: 'a:b ^2' }, operations: [{ move-name: { a: b } }] }", "no range"),
    ] {
        let error = yaml::from_text("rule.yml", rule).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
