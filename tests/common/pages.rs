//! The files and commands that a page of the manual shows.

use super::checkout;

pub enum Step {
    /// A block with a `title=PATH`.
    File { path: String, text: String },
    /// A line that starts with `$ ` in a `console` block, and the lines after it.
    Command { line: String, output: String },
}

pub fn steps(page: &str) -> Vec<Step> {
    let (text, mut steps) = (std::fs::read_to_string(checkout(page)).unwrap(), Vec::new());
    for (info, body) in text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some((_, path)) = info.split_once(" title=") {
            steps.push(Step::File { path: path.to_owned(), text: format!("{body}\n") });
        }
        for step in format!("\n{body}").split("\n$ ").skip(1).filter(|_| info == "console") {
            let (line, output) = step.split_once('\n').unwrap_or((step, ""));
            steps.push(Step::Command { line: line.to_owned(), output: output.to_owned() });
        }
    }
    steps
}
