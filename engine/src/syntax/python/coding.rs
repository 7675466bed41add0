//! The coding line of PEP 263.

/// The encoding that a comment on the first or second line names.
pub(super) fn declared(bytes: &[u8]) -> Option<&str> {
    let newline = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(|&byte| byte == newline).take(2).map(<[u8]>::trim_ascii_start);
    lines.filter(|line| line.starts_with(b"#")).find_map(|comment| {
        memchr::memmem::find_iter(comment, b"coding").find_map(|at| {
            let [b':' | b'=', rest @ ..] = &comment[at + "coding".len()..] else { return None };
            let mut words =
                rest.trim_ascii_start().split(|byte| !byte.is_ascii_alphanumeric() && !b"-_.".contains(byte));
            str::from_utf8(words.next()?).ok().filter(|name| !name.is_empty())
        })
    })
}
