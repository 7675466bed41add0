//! A file without its layout: its tokens, and apart from them what it imports.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_agent::text::regex;
use regex::Regex;

static JAVA: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?P<import>(?m:^)[ \t]*import\s+(?P<names>[\w.*\s]+);)",
        r#"|(?P<comment>//.*|/\*(?s:.*?)\*/)|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        r"|(?:(?:java|javax|jakarta|org|com|sun|jdk)\.(?:[a-z]\w*\.)*)(?P<class>[A-Z]\w*)|\w+|\S",
    ))
});
static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?P<import>(?m:^)[ \t]*(?:from[ \t]+(?P<module>[\w.]+)[ \t]+)?import\b[ \t]*",
        r"(?P<names>\((?:[^)#]|#.*)*\)|(?:\\\r?\n|[^\n;#])+))",
        r#"|(?P<comment>#.*)|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:(?s:\\.)|[^"\\\n])*"|'(?:(?s:\\.)|[^'\\\n])*'"#,
        r"|\\\r?\n|\w+|\S",
    ))
});
static PLAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"\w+|\S"));

#[derive(Default)]
pub struct Tokens<'t> {
    pub words: Vec<&'t str>,
    /// The line of each word.
    pub lines: Vec<usize>,
    /// Each imported name as a statement of its own, with its line.
    pub imports: BTreeMap<String, usize>,
}

impl<'t> Tokens<'t> {
    pub fn of(path: &str, text: &'t str) -> Self {
        let is_python = path.ends_with(".py") || text.lines().next().is_some_and(|line| line.contains("python"));
        let lexer = match path {
            _ if path.ends_with(".java") => &JAVA,
            _ if is_python => &PYTHON,
            _ => &PLAIN,
        };
        let (mut tokens, mut line, mut counted) = (Self::default(), 1, 0);
        for found in lexer.captures_iter(text) {
            let whole = found.get_match();
            line += text[counted..whole.start()].matches('\n').count();
            counted = whole.start();
            if let Some(names) = found.name("names") {
                let module = found.name("module").map(|module| module.as_str());
                tokens.imports.extend(statements(module, names.as_str()).map(|import| (import, line)));
            } else if let Some(comment) = found.name("comment") {
                for (line, part) in (line..).zip(comment.as_str().lines()) {
                    part.split_whitespace().for_each(|word| tokens.push(word, line));
                }
            } else if !whole.as_str().ends_with('\n') {
                // A class is the same whether it is imported or written in full.
                tokens.push(found.name("class").unwrap_or(whole).as_str(), line);
            }
        }
        tokens
    }

    fn push(&mut self, word: &'t str, line: usize) {
        self.words.push(word);
        self.lines.push(line);
    }
}

fn statements(module: Option<&str>, names: &str) -> impl Iterator<Item = String> {
    let start = module.map_or("import".to_owned(), |module| format!("from {module} import"));
    let code = names.lines().filter_map(|line| line.split('#').next()).collect::<Vec<_>>().join(" ");
    let names = code.replace(['(', ')', '\\'], " ");
    let names: Vec<_> = names.split(',').map(|name| name.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    names.into_iter().filter(|name| !name.is_empty()).map(move |name| format!("{start} {name}"))
}
