//! Python's names, imports and types. In each source, `probe(…)` marks the expression that is asked about.

use std::sync::Arc;

use indoc::indoc;
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Resolver;
use portwright_engine::language::python::types::{Observed, Span, Types, Undecided, last_name, positional};
use portwright_engine::project::Dialect;
use portwright_engine::rule::yaml;
use portwright_engine::{File, Lang, Node, Pack, Project, run};

struct Python2;

impl Dialect for Python2 {
    fn language(&self) -> Lang {
        PYTHON
    }

    fn covers(&self, _file: &File, _input: &str) -> bool {
        true
    }

    fn mask(&self, _text: &str) -> Option<String> {
        None
    }
}

fn project(files: &[(&str, &str)]) -> Project {
    Project::in_memory(files.iter().copied()).in_dialect(Some(Arc::new(Python2)))
}

fn probes(project: &Project) -> Vec<Node<'_>> {
    let nodes = project.files().flat_map(|file| file.tree().unwrap().root().descendants());
    nodes.filter(|&node| node.kind() == "call" && last_name(node) == "probe").flat_map(positional).collect()
}

fn names(files: &[(&str, &str)]) -> Vec<String> {
    let project = project(files);
    probes(&project)
        .into_iter()
        .map(|node| Resolver::new(&project).full_name(node).unwrap_or_else(|| "?".into()))
        .collect()
}

fn types(files: &[(&str, &str)]) -> Vec<String> {
    let project = project(files);
    probes(&project).into_iter().map(|node| format!("{:?}", Types::new(&project).of(node).kinds)).collect()
}

#[test]
fn names_are_followed_through_aliases_stars_and_re_exports() {
    let main = "import os.path as p\nfrom shop import *\nj = p.join\ndef f(len):\n    probe(j, total, len, min)\n";
    let files =
        [("main.py", main), ("shop/__init__.py", "from cart import total\n"), ("shop/cart.py", "def total(): pass\n")];
    assert_eq!(names(&files), ["os.path.join", "shop.cart.total", "?", "builtins.min"]);
}

#[test]
fn a_sibling_hides_the_library_unless_imports_are_absolute() {
    let files = [
        ("p/__init__.py", ""),
        ("p/a.py", "import string\nprobe(string)\n"),
        ("p/b.py", "from __future__ import absolute_import\nimport string\nprobe(string)\n"),
        ("p/string.py", ""),
    ];
    assert_eq!(names(&files), ["p.string", "string"]);
}

#[test]
fn a_module_sees_the_builtin_until_it_binds_the_name() {
    assert_eq!(names(&[("m.py", "probe(open)\ndef open(): pass\nprobe(open)\n")]), ["builtins.open", "m.open"]);
}

#[test]
fn circular_imports_and_bases_end() {
    let a = "from b import *\nfrom b import x\nclass A(A, B): pass\nprobe(x, y, A().z)\n";
    assert_eq!(types(&[("a.py", a), ("b.py", "from a import *\nfrom a import x\n")]), ["unknown"; 3]);
}

#[test]
fn types_flow_through_calls_attributes_and_containers() {
    let shape = indoc! {"
        class Box(object):
            def __init__(self, side):
                self.sides = []
                self.sides.append(side)
            def first(self):
                return self.sides[0], 'cm'
    "};
    let main = "from shape import Box\nsize, unit = Box(2.0).first()\nprobe(size, unit, len(unit) * 2, other)\n";
    assert_eq!(types(&[("main.py", main), ("shape.py", shape)]), ["float", "native", "int", "unknown"]);
}

#[test]
fn a_loop_brings_later_values_back() {
    let source = "def f(all):\n    n = 0\n    probe(n)\n    for x in all:\n        probe(n)\n        n = n + 0.5\n";
    assert_eq!(types(&[("m.py", source)]), ["int", "int|float"]);
}

#[test]
fn isinstance_narrows() {
    let source = "def f(x):\n    if isinstance(x, float):\n        return probe(x)\n    probe(x)\nf(1), f(1.0)\n";
    assert_eq!(types(&[("m.py", source)]), ["float", "int"]);
}

#[test]
fn a_literal_that_meets_binary_data_is_bytes() {
    let files = [
        ("a.py", "MAGIC, NAME = 'PK', 'zip'\nprobe(MAGIC, NAME)\n"),
        ("b.py", "import a, struct\na.MAGIC + struct.pack('B', 1)\n"),
    ];
    assert_eq!(types(&files), ["bytes", "native"]);
}

#[test]
fn an_observed_type_stands_in_for_an_unknown_one() {
    let files = [("m.py", "def f(é, n):\n    probe(é, n)\n")];
    let first = project(&files);
    first.supply(Undecided::default());
    Types::new(&first).note_undecided(probes(&first)[1]);
    let span = Span { path: "m.py".into(), line: 2, column: 14, end_line: 2, end_column: 15 };
    assert_eq!(first.supplied::<Undecided>().unwrap().spans(), std::slice::from_ref(&span));

    let (second, mut observed) = (project(&files), Observed::default());
    observed.add(span, "long");
    second.supply(observed);
    let found: Vec<_> =
        probes(&second).into_iter().map(|node| format!("{:?}", Types::new(&second).of(node).kinds)).collect();
    assert_eq!(found, ["unknown", "int"]);
}

fn with_symbol(symbol: &str, source: &str) -> String {
    let rule = format!(
        "id: new\nlanguage: python\nmessage: New.\nsafety: safe\nrule: {{ pattern: old }}\nfix: \"{{{{{symbol}}}}}\"\n"
    );
    let pack = Pack::new("test", "", yaml::from_text("rule.yml", &rule).unwrap());
    let result = run::rewrite(&Project::in_memory([("m.py", source)]), &[pack], &run::Options::default());
    result
        .leftovers
        .first()
        .map_or_else(|| result.text_of("m.py").unwrap().to_string(), |leftover| leftover.code.to_string())
}

#[test]
fn imports_are_reused_added_in_place_or_refused() {
    assert_eq!(with_symbol("functools.reduce", "import functools as ft\nold\n"), "import functools as ft\nft.reduce\n");
    assert_eq!(
        with_symbol("io.open", "import abc\r\nimport os\r\nold\r\n"),
        "import abc\r\nimport io\r\nimport os\r\nio.open\r\n"
    );
    assert_eq!(
        with_symbol("io#BytesIO", "from io import StringIO\nold\n"),
        "from io import StringIO, BytesIO\nBytesIO\n"
    );
    assert_eq!(
        with_symbol("functools#reduce", "'Doc.'\nfrom __future__ import division\n\nold\n"),
        "'Doc.'\nfrom __future__ import division\n\nfrom functools import reduce\n\nreduce\n"
    );
    assert_eq!(with_symbol("sys.intern", "def f(sys, intern):\n    old\n"), "name-clash");
}
