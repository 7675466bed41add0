//! A unified diff that `git apply` takes, in the file's own bytes.

use rustc_hash::FxHashSet;
use similar::algorithms::{Capture, DiffHook, Replace};
use similar::{Algorithm, ChangeTag, DiffOp};

use crate::run::ChangedFile;

const CONTEXT_LINES: usize = 3;

/// The diff of `file`, which is called `path` in it.
pub fn diff(file: &ChangedFile, path: &str) -> Vec<u8> {
    // `path` is Unicode, so where it is the end of the file's own path, the system's spelling of that is taken.
    let parts: Vec<_> = file.native_path.iter().map(|part| part.as_encoded_bytes()).collect();
    let native = parts[parts.len().saturating_sub(path.split('/').count())..].join(&b'/');
    let name = if String::from_utf8_lossy(&native) == path { &native } else { path.as_bytes() };
    diff_bytes(file.bytes_before().as_deref(), (!file.is_removed).then(|| file.bytes_after()).as_deref(), name)
}

/// `before` is `None` for a new file, and `after` for one that is deleted.
pub(crate) fn diff_bytes(before: Option<&[u8]>, after: Option<&[u8]>, path: &[u8]) -> Vec<u8> {
    let (old_name, new_name) = (quoted(&[b"a/", path].concat()), quoted(&[b"b/", path].concat()));
    // After a name with a blank git writes a tab, so that `patch` knows where the name ends.
    let end = if path.contains(&b' ') && !new_name.starts_with('"') { "\t" } else { "" };
    let origin = if before.is_some() { format!("--- {old_name}{end}") } else { "--- /dev/null".to_owned() };
    let result = if after.is_some() { format!("+++ {new_name}{end}") } else { "+++ /dev/null".to_owned() };
    // An empty file has no hunk, so only git's own header can say that it comes or goes. A blank line ends it.
    if before.xor(after).is_some_and(<[u8]>::is_empty) {
        let fate = if after.is_some() { "new" } else { "deleted" };
        return format!("diff --git {old_name} {new_name}\n{fate} file mode 100644\n\n").into_bytes();
    }
    // Without a `diff --git` line, git takes the paths from the working folder and not from the repository's top.
    let mut output = format!("{origin}\n{result}\n").into_bytes();

    // Only a line feed ends a line for git, whatever else does in the file.
    let [old, new] = [before.unwrap_or_default(), after.unwrap_or_default()]
        .map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    for hunk in similar::group_diff_ops(operations(&old, &new), CONTEXT_LINES) {
        output.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            output.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            output.extend(change.value());
            if !change.value().ends_with(b"\n") {
                output.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    output
}

/// The search costs the square of the lines that differ, so those that only one side has are kept out of it.
fn operations(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    let shared = |own: &[&[u8]], other: &[&[u8]]| {
        let other: FxHashSet<_> = other.iter().collect();
        (0..own.len()).filter(|&at| other.contains(&own[at])).collect::<Vec<_>>()
    };
    let (old_places, new_places) = (shared(old, new), shared(new, old));
    let [old_shared, new_shared] = [(old, &old_places), (new, &new_places)]
        .map(|(lines, places)| Vec::from_iter(places.iter().map(|&at| lines[at])));
    let found = similar::capture_diff_slices(Algorithm::Patience, &old_shared, &new_shared);
    let equal = found.iter().filter(|operation| matches!(operation, DiffOp::Equal { .. }));
    let pairs = equal.flat_map(|run| run.old_range().zip(run.new_range())).map(|(a, b)| (old_places[a], new_places[b]));
    let mut hook = Replace::new(Capture::new());
    let (mut old_from, mut new_from) = (0, 0);
    for (old_at, new_at) in pairs.chain([(old.len(), new.len())]) {
        if old_from < old_at {
            let Ok(()) = hook.delete(old_from, old_at - old_from, new_from);
        }
        if new_from < new_at {
            let Ok(()) = hook.insert(old_at, new_from, new_at - new_from);
        }
        let Ok(()) = if old_at < old.len() { hook.equal(old_at, new_at, 1) } else { hook.finish() };
        (old_from, new_from) = (old_at + 1, new_at + 1);
    }
    hook.into_inner().into_ops()
}

/// A name as git writes one that holds quotes, control characters or bytes that are not UTF-8.
fn quoted(name: &[u8]) -> String {
    let is_special = |byte: &u8| byte.is_ascii_control() || matches!(byte, b'"' | b'\\');
    if let Some(plain) = str::from_utf8(name).ok().filter(|_| !name.iter().any(is_special)) {
        return plain.to_owned();
    }
    let escaped = name.iter().map(|byte| {
        if is_special(byte) || !byte.is_ascii() { format!("\\{byte:03o}") } else { char::from(*byte).to_string() }
    });
    format!("\"{}\"", escaped.collect::<String>())
}
