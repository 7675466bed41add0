//! The whole tree of an edited text, for the cost of parsing only the members that changed.

use std::ops::Range;

use super::tree::{Entry, NONE, link};
use super::{Member, Node, NodeId, Parse, Skeleton, Tree};

/// A member that is not parsed again, and its nodes in the earlier tree.
struct Scion {
    range: Range<usize>,
    earlier_start: usize,
    nodes: Range<u32>,
}

struct Choice<'a, Origin> {
    text: &'a str,
    earlier: &'a Tree,
    origin: Origin,
    scions: Vec<Scion>,
}

/// The same tree as `parse.whole()` gives, or `None` where that is not sure. `earlier` is a whole tree of the same file,
/// and `origin` guesses where an offset of the new text was in it.
pub(crate) fn reparse(parse: &Parse, earlier: &Tree, origin: impl Fn(usize) -> usize) -> Option<Tree> {
    let members = earlier.language().members(parse.masked()).filter(|_| !earlier.root().has_error())?;
    let mut choice = Choice { text: parse.masked(), earlier, origin, scions: Vec::new() };
    choice.visit(&members);
    let cuts = choice.scions.iter().map(|scion| scion.range.clone()).collect();
    let stock = parse.skeleton(&Skeleton { cuts, stubs: Vec::new() }).ok().filter(|it| !it.root().has_error())?;
    Some(parse.whole_of(graft(&stock, earlier, &choice.scions)?))
}

impl<Origin: Fn(usize) -> usize> Choice<'_, Origin> {
    fn visit(&mut self, members: &[Member]) {
        for block in members.chunk_by(|_, next| next.opens_block.is_none()) {
            // With its first and last code parsed, a block has its true extent, and its comments their true parents.
            let is_code = |member: &Member| !member.is_comment;
            let inner = block.iter().position(is_code).map_or(0, |first| first + 1)
                ..block.iter().rposition(is_code).unwrap_or(0);
            for (index, member) in block.iter().enumerate() {
                match inner.contains(&index).then(|| self.scion(member.range.clone())).flatten() {
                    Some(scion) => self.scions.push(scion),
                    None => self.visit(&member.members),
                }
            }
        }
    }

    /// If the same text was whole nodes before, with a sibling after them.
    fn scion(&self, range: Range<usize>) -> Option<Scion> {
        let start = (self.origin)(range.start);
        let end = start + range.len();
        self.earlier.masked().get(start..end).filter(|&before| *before == self.text[range.clone()])?;
        let first = first_from(self.earlier, start)?;
        let next = std::iter::successors(Some(first), |node| node.next_sibling()).find(|node| node.start() >= end)?;
        let is_whole = first != next
            && first.previous_sibling().is_none_or(|before| before.end() <= start)
            && next.previous_sibling()?.end() <= end;
        is_whole.then_some(Scion { range, earlier_start: start, nodes: first.index..next.index })
    }
}

/// The outermost of the first nodes that start at `offset` or later.
fn first_from(tree: &Tree, offset: usize) -> Option<Node<'_>> {
    let index = tree.0.entries.partition_point(|entry| (entry.start as usize) < offset);
    (index < tree.node_count()).then(|| tree.node(NodeId(index as u32)))
}

/// The nodes of `stock`, with each scion before the sibling that follows it. `None` if one had another kind of parent.
fn graft(stock: &Tree, earlier: &Tree, scions: &[Scion]) -> Option<Vec<Entry>> {
    let grafted: usize = scions.iter().map(|scion| scion.nodes.len()).sum();
    let mut entries: Vec<Entry> = Vec::with_capacity(stock.node_count() + grafted);
    let mut new_index = Vec::with_capacity(stock.node_count());
    let mut scions = scions.iter().peekable();
    for entry in &stock.0.entries {
        let parent = new_index.get(entry.parent as usize).copied().unwrap_or(NONE);
        while let Some(Scion { range, earlier_start, nodes }) =
            scions.next_if(|it| it.range.end <= entry.start as usize)
        {
            let earlier_parent = earlier.node(NodeId(nodes.start)).parent()?;
            entries.get(parent as usize).filter(|parent| parent.kind == earlier_parent.kind_id())?;
            let (base, moved) = (entries.len() as u32, |at: u32| at - *earlier_start as u32 + range.start as u32);
            entries.extend(earlier.0.entries[nodes.start as usize..nodes.end as usize].iter().map(|old| {
                let parent = old.parent.checked_sub(nodes.start).map_or(parent, |inside| base + inside);
                Entry { start: moved(old.start), end: moved(old.end), parent, ..*old }
            }));
        }
        new_index.push(entries.len() as u32);
        entries.push(Entry { parent, ..*entry });
    }
    link(&mut entries);
    scions.next().is_none().then_some(entries)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{FileId, Limits};
    use crate::source::Text;
    use crate::syntax::{JAVA, Lang, PYTHON};

    /// Replaces each line in each of these ways, where `@` is the line, and gives how many texts were grafted.
    fn agreeing(language: Lang, text: &str, ways: &[&str]) -> usize {
        let earlier = Tree::parse(language, text).unwrap();
        assert!(!earlier.root().has_error());
        let (mut start, mut grafted) = (0, 0);
        for line in text.split_inclusive('\n') {
            let dedented = line.strip_prefix("    ").unwrap_or(line).to_owned();
            for new in ways.iter().map(|way| way.replace('@', line)).chain([dedented]) {
                let edited = Text::from([&text[..start], &new, &text[start + line.len()..]].concat());
                let parse = Parse::new(language, &edited, FileId::NONE, Limits::default().depth, None);
                let origin = |at: usize| if at < start + new.len() { at } else { at + line.len() - new.len() };
                if let Some(tree) = reparse(&parse, &earlier, origin) {
                    assert_eq!(tree.0.entries, parse.whole().unwrap().0.entries, "{}", &*edited);
                    grafted += 1;
                }
            }
            start += line.len();
        }
        grafted
    }

    #[test]
    fn python_gives_the_tree_of_a_whole_parse() {
        let text = indoc::indoc! {r#"
            # head
            import os
            x = 1; y = [
                2,
            ]
            class A:
                # first
                "doc"
                @property
                def f(self):
                    a = 1
                    if a:
                        b = 2
                        c = 3
                        d = 4
                        # inner
                    # outer
                    else:
                        e = """
            f = 5
            """
                    g = 6
            # far left
                    return g
                    # last
                # between
                def h(self): pass
                i = 7
            # after
            j = 8
            k = 9
        "#};
        let ways = [
            "",
            "@@",
            "    @",
            "@z = 0\n",
            "@    z = 0\n",
            "@        z = 0\n",
            "@    # c\n",
            "if z:\n    @",
            "'''\n@'''\n",
        ];
        assert!(agreeing(PYTHON, text, &ways) > 150);
        assert!(agreeing(PYTHON, &text.replace('\n', "\r\n"), &ways) > 150);
    }

    #[test]
    fn java_gives_the_tree_of_a_whole_parse() {
        let text = indoc::indoc! {"
            package a;
            import b.C;
            /** doc */
            class A {
                // first
                int f;
                ;
                // line
                void g() { h(); }
                enum E {
                    X, Y;
                    int i;
                    /* block */
                    int j;
                    int k;
                    // last
                }
                static { }
                A() { }
            }
            interface B {}
        "};
        let ways = ["", "@@", "@int z;\n", "/*\n@*/\n", "class Z {\nint y;\n@int z;\n}\n", "void z() {\n@}\n"];
        assert!(agreeing(JAVA, text, &ways) > 80);
    }

    #[test]
    fn a_member_is_parsed_again_if_it_is_masked_otherwise() {
        let text = Text::from("a\nprint (b), c\nd\n");
        let parse = |mask: Option<&str>| Parse::new(PYTHON, &text, FileId::NONE, 100, mask.map(str::to_owned));
        let (plain, masked) = (parse(None), parse(Some("a\nNone, (b), c\nd\n")));
        for (before, after) in [(&plain, &masked), (&masked, &plain)] {
            let tree = reparse(after, &before.whole().unwrap(), |at| at).unwrap();
            assert_eq!(tree.0.entries, after.whole().unwrap().0.entries);
        }
    }
}
