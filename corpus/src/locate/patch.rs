//! Unified diffs, as far as is needed to tell where they change a file.

use anyhow::{Context, Result};
use portwright_agent::host::patch::{self, FilePatch};

/// A text after its patch. Offsets are of each changed line's first character that is no blank.
#[derive(Default)]
pub struct Patched {
    pub text: String,
    /// In the old text.
    pub removed: Vec<usize>,
    pub added: Vec<usize>,
}

/// The files that a patch edits or deletes. Those that it creates are left out.
pub fn parse(patch: &str) -> Result<Vec<FilePatch>> {
    // Trimming a patch takes the blank lines of its last context, of which git writes three.
    let whole = format!("{patch}\n\n\n\n");
    let mut files: Vec<_> = patch::unified(whole.as_bytes()).collect::<Result<_>>().context("the patch is broken")?;
    files.retain(|file| !file.is_new && !file.hunks.is_empty());
    Ok(files)
}

/// A hunk goes to the nearest place where its old lines are, as with `git apply`.
pub fn apply(patch: &FilePatch, text: &str) -> Result<Patched> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (mut patched, mut next, mut offset) = (Patched::default(), 0, 0);
    let code_start = |line: &str| line.find(|letter: char| !letter.is_whitespace());
    for hunk in &patch.hunks {
        let (first, count) = hunk.old;
        let stated = first.saturating_sub(usize::from(count > 0));
        let old =
            hunk.lines.iter().filter(|(sign, _)| *sign != '+').map(|(_, line)| line.trim_start_matches('\u{feff}'));
        let fits = |&at: &usize| {
            let mut there = lines[at..].iter();
            old.clone().all(|line| there.next().is_some_and(|there| there.trim_end() == line.trim_end()))
        };
        let start = (next..=lines.len()).filter(fits).min_by_key(|at| at.abs_diff(stated));
        let start = start.with_context(|| format!("the patch does not fit {} at line {}", patch.path, first))?;
        let before = lines[next..start].iter().map(|&line| (' ', line));
        for (sign, line) in before.chain(hunk.lines.iter().map(|(sign, line)| (*sign, line.as_str()))) {
            if sign == '+' {
                patched.added.extend(code_start(line).map(|at| patched.text.len() + at));
                patched.text.extend([line, "\n"]);
                continue;
            }
            match sign {
                '-' => patched.removed.extend(code_start(lines[next]).map(|at| offset + at)),
                _ => patched.text.push_str(lines[next]),
            }
            (offset, next) = (offset + lines[next].len(), next + 1);
        }
    }
    patched.text.push_str(&text[offset..]);
    Ok(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_that_lost_its_last_blank_lines_still_fits() {
        let files = parse("--- a/a.py\n+++ b/a.py\n@@ -1,4 +1,4 @@\n-old\n+new").unwrap();
        assert_eq!(apply(&files[0], "old\n\n\n\nrest\n").unwrap().text, "new\n\n\n\nrest\n");
        assert!(parse("--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,1 @@\n-old\n+new").is_err());
    }
}
