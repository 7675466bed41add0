//! Whatever a rule says, code that compiled still does afterwards. Rules and captures are drawn from a seeded
//! generator, and the languages' own compilers judge.

use std::collections::BTreeSet;

use crate::common::{Folder, Ran, checkout, contents};
use crate::program;

const SITES: usize = 1500;

/// In `places`, `@` stands for the call that is matched.
struct Material {
    language: &'static str,
    extension: &'static str,
    fixes: &'static [&'static str],
    captures: &'static [&'static str],
    places: &'static [&'static str],
}

/// Knuth's generator for MMIX.
struct Seeded(u64);

impl Seeded {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }
}

/// `refused` gives a line for each file of the folder that does not compile, which starts with its name and a colon.
fn check(material: &Material, refused: impl Fn(&Folder) -> Ran) {
    let Material { language, extension, fixes, captures, places } = material;
    let mut random = Seeded(std::env::var("PORTWRIGHT_SEED").map_or(1, |seed| seed.parse().unwrap()));
    let folder = Folder::new((0..SITES).map(|number| {
        let gap = random.pick(&[" ", " ", "\n        "]);
        let call =
            format!("old{}({},{gap}{})", random.below(fixes.len()), random.pick(captures), random.pick(captures));
        (
            format!("S{number}.{extension}"),
            random.pick(places).replace("CLASS", &format!("S{number}")).replace('@', &call),
        )
    }));
    let rule = |(number, fix)| {
        let pattern = serde_json::json!({ "pattern": format!("old{number}($A, $B)") });
        serde_json::json!({ "id": format!("r{number}"), "language": language, "rule": pattern, "fix": fix }).to_string()
    };
    folder.write("rules.yml", fixes.iter().enumerate().map(rule).collect::<Vec<_>>().join("\n---\n"));
    let names = |report: &str| report.lines().filter_map(|line| Some(line.split_once(':')?.0.to_owned())).collect();
    let (before, broken): (_, BTreeSet<_>) = (contents(folder.path()), names(&refused(&folder).exits(0).text()));
    assert!(broken.len() < SITES / 4, "{} of the inputs do not compile", broken.len());
    broken.iter().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());

    folder.portwright("rewrite --rules rules.yml --write").exits(0);
    let rewritten = contents(folder.path()).iter().filter(|(path, text)| before[*path] != **text).count();
    assert!(rewritten > SITES / 3, "only {rewritten} sites were rewritten");
    let report = refused(&folder).exits(0).text();
    let shown = report.lines().map(|line| format!("{line}\n{}", folder.text(line.split(':').next().unwrap())));
    assert!(report.is_empty(), "{}", shown.collect::<String>());
}

#[test]
fn python() {
    #[rustfmt::skip]
    let material = Material {
        language: "python",
        extension: "py",
        fixes: &[
            "assert $A", "assert $A, $B", "assert $A == $B", "return $A", "raise $A from $B", "del $A", "await $A",
            "yield $A", "yield from $A", "$A = $B", "$A += $B", "$A + $B", "not $A", "$A.new($B)", "$A[$B]", "$A",
            "new($B, $A)", "new(key=$A, key=$B)", "new(key=$A, *$B)", "new(**$A, key=$B)", "lambda: $A", "*$A",
            "[$A for each in $B]", "$A if $B else None", "(x := $A)", "if $A:\n    new($B)", "break", "x = $A\ny = $B",
            "with $A as $B:\n    pass", "for each in $A:\n    new($B)", "async with $A:\n    new($B)", "f\"{$A}\"",
            "{{os.path.join}}($A, $B)", "from {{os.path}} import sep", "from os import {{os.path.sep}}", "$A, $B",
        ],
        captures: &[
            "a", "a.b", "a[0]", "1", "None", "f(a)", "a or b", "a +\n    b", "a  # why\n    and b", "a\n    .b()",
            "'a'\n    'b'", "lambda: 0", "a if b else c", "(a, b)", "x := 1", "-a", "\"\"\"a\nb\"\"\"", "not a",
        ],
        places: &[
            "@\n", "x = @\n", "def f():\n    @\n", "async def f():\n    @\n", "class C:\n    @\n", "g = lambda: @\n",
            "def f():\n    for i in j:\n        @\n        i()\n", "if c: @\n", "def f():\n    return @.x\n",
            "def f():\n    [@ for i in j]\n", "p(@, 1)\n", "def f():\n    a; @; b\n", "while @:\n    pass\n",
        ],
    };
    check(&material, |folder| Ran::of(folder.command(program("py312", "python")).arg(compiler("compile.py"))));
}

#[test]
fn javascript() {
    #[rustfmt::skip]
    let material = Material {
        language: "javascript",
        extension: "js",
        fixes: &[
            "return $A", "throw $A", "await $A", "yield $A", "$A = $B", "$A++", "$A + $B", "$A ** $B", "$A ?? $B",
            "$A || $B", "-$A", "$A.make($B)", "new $A($B)", "$A`t`", "$A", "() => $A", "({ a: $A })", "...$A", "break",
            "const x = $A", "let x = $A, y = $B", "if ($A) make($B)", "make($A);\nmake($B)", "$A ? $B : 0", "$A, $B",
            "{{node:fs#rm}}($A, $B)", "for await (const each of $A) make($B)", "typeof $A",
        ],
        captures: &[
            "a", "a.b", "a?.b", "a[0]", "1", "null", "f(a)", "a || b", "a ?? b", "a +\n  b", "a // why\n  && b", "-a",
            "() => 0", "{ a }", "function () {}", "a ? b : c", "a = 1", "new A", "`a\nb`", "class {}", "[a]",
        ],
        places: &[
            "@;\n", "const x = @;\n", "function f(x) {\n  @;\n}\n", "async function f() {\n  @\n}\n", "g(() => @);\n",
            "function* f() {\n  for (;;) {\n    @;\n  }\n}\n", "if (c) @;\nelse d();\n", "a\n@\nb\n", "p(@, 1);\n",
            "class C {\n  field = @;\n}\n", "function f() {\n  return @.x;\n}\n", "x = @ ** 2 || 3;\n",
        ],
    };
    check(&material, |folder| Ran::of(folder.command(program("node22", "node")).arg(compiler("compile.cjs"))));
}

#[test]
fn java() {
    // Every value is an `int`, so that no fix fails by its types alone.
    #[rustfmt::skip]
    let material = Material {
        language: "java",
        extension: "java",
        fixes: &[
            "$A + $B", "$A - $B", "-$A", "$A++", "$A = $B", "$A += $B", "$A", "(int) $A", "$A > 0 ? $B : 0", "$A * $B",
            "{{java.lang.Math.max}}($A, $B)", "{{java.util.Objects}}.hash($A, $B)", "int x = $A", "assert $A > $B",
            "new int[] {$A}[$B]", "if ($A > 0) old0($B, 0)", "old0($A, 0);\nold0($B, 0)", "return", "continue",
            "throw new Error(\"\" + $A)",
        ],
        captures: &[
            "a", "this.a", "b[0]", "1", "-a", "a + 1", "a +\n    1", "a // why\n    * 2", "a > 0 ? 1 : 2", "a = 1", "a++",
            "(int) 1L", "old0(a, a)",
        ],
        places: &[
            "class CLASS extends Base { void f() {\n    @;\n} }\n",
            "class CLASS extends Base { int f(int x) {\n    @;\n    return x;\n} }\n",
            "class CLASS extends Base { void f() {\n    if (a > 0) @;\n    else a++;\n} }\n",
            "class CLASS extends Base { void f() {\n    while (a > 0) {\n        @;\n    }\n} }\n",
            "class CLASS extends Base { void f() {\n    for (; a > 0; @) {}\n} }\n",
            "class CLASS extends Base {\n    int field = @ * 2;\n}\n",
            "class CLASS extends Base { int f() {\n    return -@;\n} }\n",
        ],
    };
    let count = material.fixes.len().to_string();
    check(&material, |folder| {
        Ran::of(folder.command(program("jdk17", "java")).arg(compiler("Compile.java")).arg(&count))
    });
}

fn compiler(script: &str) -> std::path::PathBuf {
    checkout("tests/runtimes/fixer").join(script)
}
