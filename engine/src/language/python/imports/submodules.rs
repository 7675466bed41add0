//! Tells a package's modules, which must be imported themselves, from its other members.

use crate::base::Answer;
use crate::language::python::{modules, standard};
use crate::project::{File, Project};

/// The standard library's packages, with the documented modules that they do not import themselves.
const STANDARD: &[(&str, &str)] = &[
    ("collections", "abc"),
    ("concurrent", "futures"),
    ("ctypes", "util wintypes"),
    ("curses", "ascii panel textpad"),
    ("dbm", "dumb gnu ndbm"),
    ("email", "charset contentmanager encoders errors feedparser generator header headerregistry iterators"),
    ("email", "message mime parser policy utils"),
    ("email.mime", "application audio base image message multipart nonmultipart text"),
    ("encodings", "idna utf_8_sig"),
    ("html", "entities parser"),
    ("http", "client cookiejar cookies server"),
    ("importlib", "abc machinery metadata resources util"),
    ("importlib.resources", "abc"),
    ("json", "tool"),
    ("logging", "config handlers"),
    ("multiprocessing", "connection dummy managers pool queues shared_memory sharedctypes synchronize util"),
    ("tkinter", "colorchooser commondialog dnd filedialog font messagebox scrolledtext simpledialog tix ttk"),
    ("unittest", "mock"),
    ("urllib", "error parse request response robotparser"),
    ("wsgiref", "handlers headers simple_server types util validate"),
    ("xml", "dom etree parsers sax"),
    ("xml.dom", "minidom pulldom"),
    ("xml.etree", "ElementInclude ElementPath ElementTree"),
    ("xml.parsers", "expat"),
    ("xml.sax", "saxutils"),
    ("xmlrpc", "client server"),
];

/// Whether `package`, as `file` would import it, has a module `name`.
pub(super) fn has(project: &Project, file: &File, package: &str, name: &str) -> Answer {
    let mut parts = package.split('.');
    let first = parts.next().unwrap_or(package);
    if package.is_empty() || standard::is_module(first) {
        return STANDARD.iter().any(|(own, names)| *own == package && names.split(' ').any(|it| it == name)).into();
    }
    match modules::top_level(project, file, first) {
        Some(top) => {
            parts.chain([name]).try_fold(top, |outer, part| modules::submodule(project, outer, part)).is_some().into()
        }
        // Classes and constants are not named as modules are.
        None if name.starts_with(char::is_uppercase) => Answer::No,
        None => Answer::Unknown(format!("{package} is not at hand")),
    }
}
