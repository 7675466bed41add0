//! The names and imports that tell which version code was written for, where its syntax does not.

use rustc_hash::FxHashSet;

use crate::python3::tokens::{Kind, Token};

/// Modules that no Python 3 has had.
#[rustfmt::skip]
const MODULES_OF_2: &[&str] = &[
    "BaseHTTPServer", "Bastion", "CGIHTTPServer", "ConfigParser", "Cookie", "DocXMLRPCServer", "HTMLParser",
    "MimeWriter", "Queue", "ScrolledText", "SimpleHTTPServer", "SimpleXMLRPCServer", "SocketServer", "StringIO",
    "Tkconstants", "Tkinter", "UserDict", "UserList", "UserString", "__builtin__", "_winreg", "anydbm", "bsddb",
    "cPickle", "cStringIO", "commands", "cookielib", "copy_reg", "dbhash", "dircache", "dumbdbm", "dummy_thread",
    "exceptions", "fpformat", "future_builtins", "gdbm", "hotshot", "htmlentitydefs", "htmllib", "httplib",
    "markupbase", "md5", "mimetools", "new", "popen2", "repr", "rfc822", "robotparser", "sets", "sha", "thread",
    "tkColorChooser", "tkFileDialog", "tkFont", "tkMessageBox", "tkSimpleDialog", "ttk", "urllib2", "urlparse",
    "webapp2", "whichdb", "xmllib", "xmlrpclib",
];

/// Modules that the library of 2.7 lacks.
#[rustfmt::skip]
const MODULES_OF_3: &[&str] = &[
    "_thread", "asyncio", "builtins", "collections.abc", "concurrent", "configparser", "contextvars", "copyreg",
    "dataclasses", "enum", "faulthandler", "graphlib", "html", "http", "importlib.abc", "importlib.machinery",
    "importlib.metadata", "importlib.resources", "importlib.util", "ipaddress", "lzma", "pathlib", "queue", "reprlib",
    "secrets", "selectors", "socketserver", "statistics", "tkinter", "tomllib", "tracemalloc", "typing",
    "unittest.mock", "urllib.error", "urllib.parse", "urllib.request", "venv", "winreg", "xmlrpc", "zoneinfo",
];

/// What code imports in order to run on both.
const BRIDGES: &[&str] = &["six", "future", "past"];

#[rustfmt::skip]
const MEMBERS_OF_2: &[(&str, &[&str])] = &[
    ("itertools", &["ifilter", "ifilterfalse", "imap", "izip", "izip_longest"]),
    ("os", &["getcwdu", "popen2", "popen3", "popen4", "tmpfile"]),
    ("string", &["atof", "atoi", "join", "letters", "lowercase", "maketrans", "split", "strip", "uppercase"]),
    ("sys", &["exc_clear", "exc_type", "exc_value", "exitfunc", "maxint", "setdefaultencoding"]),
    ("types", &[
        "BooleanType", "ClassType", "DictType", "FloatType", "InstanceType", "IntType", "ListType", "LongType",
        "StringType", "StringTypes", "TupleType", "UnicodeType",
    ]),
    ("urllib", &["quote", "quote_plus", "unquote", "unquote_plus", "urlencode", "urlopen", "urlretrieve"]),
];

#[rustfmt::skip]
const MEMBERS_OF_3: &[(&str, &[&str])] = &[
    ("abc", &["ABC"]),
    ("base64", &["decodebytes", "encodebytes"]),
    ("collections", &["ChainMap", "UserDict", "UserList", "abc"]),
    ("contextlib", &["ExitStack", "redirect_stdout", "suppress"]),
    ("datetime", &["timezone"]),
    ("functools", &["cache", "cached_property", "lru_cache", "singledispatch"]),
    ("inspect", &["getfullargspec", "signature"]),
    ("int", &["from_bytes"]),
    ("itertools", &["accumulate", "filterfalse", "zip_longest"]),
    ("math", &["gcd", "inf", "isclose", "log2"]),
    ("os", &["cpu_count", "fspath", "replace", "scandir"]),
    ("shutil", &["which"]),
    ("str", &["maketrans"]),
    ("subprocess", &["DEVNULL", "run"]),
    ("time", &["monotonic", "perf_counter"]),
    ("unittest", &["mock"]),
    ("urllib", &["error", "parse", "request"]),
];

fn has_member(table: &[(&str, &[&str])], module: &str, name: &str) -> bool {
    table.iter().any(|(own, names)| *own == module && names.contains(&name))
}

/// One name that a file imports.
pub(in crate::python3) struct Import {
    /// With the dots of a relative import. Of `from a import b` it is `a.b`.
    pub name: String,
    /// The variable that it binds, unless that is its package's name.
    local: Option<String>,
    /// Whether it is indented, so that the file may load without it.
    pub is_nested: bool,
}

impl Import {
    pub fn package(&self) -> &str {
        self.name.split('.').next().unwrap_or("")
    }

    /// The variable that it binds, and the dotted name of what that holds.
    pub fn binding(&self) -> (&str, &str) {
        self.local.as_ref().map_or((self.package(), self.package()), |local| (local, &self.name))
    }

    fn is_in(&self, modules: &[&str], members: &[(&str, &[&str])]) -> bool {
        let holds = |module: &&str| {
            self.name.strip_prefix(module).is_some_and(|rest| matches!(rest.get(..1), None | Some(".")))
        };
        modules.iter().any(holds)
            || self.name.split_once('.').is_some_and(|(module, name)| has_member(members, module, name))
    }

    pub fn is_of_2(&self) -> bool {
        self.is_in(MODULES_OF_2, MEMBERS_OF_2) || self.name.starts_with("google.appengine.ext.webapp")
    }

    pub fn is_of_3(&self) -> bool {
        self.is_in(MODULES_OF_3, MEMBERS_OF_3)
    }

    pub fn is_bridge(&self) -> bool {
        BRIDGES.contains(&self.package()) || self.name.split('.').any(|part| part == "six")
    }
}

#[derive(Default)]
pub(super) struct Signs {
    pub imports: Vec<Import>,
    /// The uses of names that only one version has. `true` marks those that run when the file is loaded.
    pub names_of_2: Vec<(String, bool)>,
    pub names_of_3: Vec<String>,
    /// The names that the file may bind itself, and the methods that it defines.
    pub bound: FxHashSet<String>,
    /// Whether it asks if it runs on 3.
    pub tests_version: bool,
    /// Whether it finds out by trying which names there are.
    pub probes_names: bool,
    pub has_code: bool,
}

impl Signs {
    pub fn read(&mut self, statement: &[Token], is_nested: bool) {
        match statement[0].text {
            "import" | "from" => self.read_import(statement, is_nested),
            _ => self.has_code |= statement[0].kind != Kind::String,
        }
        let is_import = matches!(statement[0].text, "import" | "from");
        for (index, pair) in statement.windows(2).enumerate().filter(|(_, pair)| pair[0].kind == Kind::Name) {
            let before = |back: usize| index.checked_sub(back).map_or("", |at| statement[at].text);
            let (name, next) = (pair[0].text, pair[1].text);
            let is_member = before(1) == ".";
            let is_of_2 = match name {
                "xrange" | "unicode" | "basestring" | "raw_input" | "unichr" | "long" | "StandardError" => !is_member,
                "execfile" | "cmp" | "reduce" | "apply" | "file" | "intern" | "reload" => !is_member && next == "(",
                "iteritems" | "itervalues" | "iterkeys" => {
                    is_member && next == "(" && statement.get(index + 2).is_some_and(|close| close.text == ")")
                }
                "has_key" => is_member || before(1) == "def",
                "__metaclass__" => index == 0 && statement.get(2).is_some_and(|value| value.text != "type"),
                "encode" | "decode" => statement.get(index + 2).is_some_and(|codec| {
                    is_member
                        && matches!(codec.text.trim_matches(['"', '\'']), "hex" | "base64" | "string_escape")
                        && codec.kind == Kind::String
                        && before(2) != "codecs"
                }),
                _ => is_member && before(3) != "." && has_member(MEMBERS_OF_2, before(2), name),
            };
            let is_of_3 = match name {
                "open" if !is_member && next == "(" => {
                    let inside = statement[index + 2..].iter().take_while(|token| token.depth > pair[0].depth);
                    inside
                        .filter(|token| token.depth == pair[0].depth + 1)
                        .any(|token| matches!(token.text, "encoding" | "newline"))
                }
                "FileNotFoundError" | "FileExistsError" | "PermissionError" | "ModuleNotFoundError" => !is_member,
                _ => is_member && before(3) != "." && has_member(MEMBERS_OF_3, before(2), name),
            };
            let binds = is_import
                || matches!(before(1), "def" | "class" | "as" | "for" | "lambda")
                || statement[0].text == "def"
                || (next == "=" && name != "__metaclass__");
            match (binds, is_of_2, is_of_3) {
                (true, ..) if is_of_2 || is_of_3 || matches!(before(1), "def" | "import" | ",") || index == 0 => {
                    self.bound.insert(name.to_owned());
                }
                // Libraries for Python 3 have such methods too, and a stray `__metaclass__` is no error there.
                (false, true, _) => {
                    let is_weak = name.starts_with("iter") || matches!(name, "has_key" | "__metaclass__");
                    self.names_of_2.push((name.to_owned(), !is_nested && !is_weak));
                }
                (false, _, true) => self.names_of_3.push(name.to_owned()),
                _ => {}
            }
            self.probes_names |= name == "NameError" && statement[0].text == "except";
            self.tests_version |= tests_for_3(name, &statement[index..]);
        }
    }

    fn read_import(&mut self, statement: &[Token], is_nested: bool) {
        let Some(keyword) = statement.iter().position(|token| token.text == "import") else { return };
        let mut from: String = statement[..keyword].iter().skip(1).map(|token| token.text).collect();
        if !from.is_empty() && !from.ends_with('.') {
            from.push('.');
        }
        for entry in statement[keyword + 1..statement.len() - 1].split(|token| token.text == ",") {
            let parts = entry.iter().map(|token| token.text).take_while(|part| *part != "as");
            let name = parts.filter(|part| !matches!(*part, "(" | ")")).fold(from.clone(), |name, part| name + part);
            let is_renamed = !from.is_empty() || entry.iter().any(|token| token.text == "as");
            let local = entry.iter().rfind(|token| token.kind == Kind::Name).filter(|_| is_renamed);
            self.imports.push(Import { name, local: local.map(|token| token.text.to_owned()), is_nested });
        }
    }
}

/// Whether the tokens from `name` on ask for the major version.
fn tests_for_3(name: &str, tokens: &[Token]) -> bool {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    match name {
        "version_info" | "version" | "hexversion" => {
            let mut rest =
                tokens.iter().take(12).skip_while(|token| !matches!(token.text, "<" | ">" | "<=" | ">=" | "==" | "!="));
            let major = rest.find(|token| matches!(token.kind, Kind::Number | Kind::String));
            let is_major_alone = text(2) == "major" || (text(2) == "0" && text(3) == "]");
            major.is_some_and(|major| match name {
                "version_info" => major.text == "3" || (major.text == "2" && is_major_alone),
                "hexversion" => major.text.starts_with("0x03") || major.text.starts_with("0x3"),
                _ => matches!(major.text.trim_matches(['"', '\'']), "3" | "3.0") && major.kind == Kind::String,
            })
        }
        "str" | "bytes" => matches!(text(1), "is" | "==") && matches!(text(2), "str" | "bytes") && text(2) != name,
        _ if name.len() > 12 || !name.contains(['2', '3']) => false,
        _ => matches!(
            name.to_ascii_lowercase().trim_start_matches('_').trim_start_matches("is_"),
            "py2" | "py3" | "py3k" | "python2" | "python3"
        ),
    }
}
