//! Parallel work over a project, in memory that does not grow with all that its resolver has read.

use rayon::prelude::*;

use crate::project::{File, Project};

/// Up to this many files, all analyses are kept, since making one again costs time.
const MOST_FILES_KEPT: usize = 20_000;
const BATCH: usize = 4096;

/// What `work` gives for each of `items`, in their order. It must read only the project that it is given.
pub(super) fn map<T: Sync, R: Send>(project: &Project, items: &[T], work: impl Fn(&Project, &T) -> R + Sync) -> Vec<R> {
    let size = if project.files().len() > MOST_FILES_KEPT { BATCH } else { usize::MAX };
    in_batches(project, items, size, work)
}

fn in_batches<T: Sync, R: Send>(
    project: &Project,
    items: &[T],
    size: usize,
    work: impl Fn(&Project, &T) -> R + Sync,
) -> Vec<R> {
    // Files differ a thousandfold in cost, so threads take them one at a time.
    let run = |project: &Project, items: &[T]| -> Vec<R> {
        items.par_iter().with_max_len(1).map(|item| work(project, item)).collect()
    };
    if size == usize::MAX {
        return run(project, items);
    }
    // The other resolvers point into the trees, and so may what a rule has prepared.
    let can_be_read_again = |file: &File| {
        file.language().is_some_and(|it| !it.semantics().resolves_from_whole_trees()) && file.kept_tree().is_none()
    };
    let (mut copy, mut results) = (project.clone(), Vec::with_capacity(items.len()));
    for batch in items.chunks(size) {
        copy.forget_since(project, can_be_read_again);
        results.extend(run(&copy, batch));
    }
    results
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::java::Resolver;

    #[test]
    fn batches_give_the_same_answers_and_keep_no_tree() {
        let paths = ["A.java", "B.java", "C.java"];
        let texts = ["class A { int f() { return 1; } }", "class B extends A { Object o = f(); }"];
        let project =
            Project::in_memory(paths.into_iter().zip(texts.into_iter().chain(["class C extends B { long n = f(); }"])));
        let callee = |project: &Project, path: &&str| {
            let kept = project.files().filter(|file| file.kept_tree().is_some()).count();
            let root = project.find(path).unwrap().tree().unwrap().root();
            let call = root.descendants().find(|node| node.kind() == "method_invocation").unwrap();
            (kept, Resolver::new(project).target(call).unwrap().to_string())
        };
        assert_eq!(in_batches(&project, &paths[1..], 1, callee), [(0, "A.f()".to_owned()), (0, "A.f()".to_owned())]);
        assert!(project.files().all(|file| file.kept_tree().is_none()));
    }
}
