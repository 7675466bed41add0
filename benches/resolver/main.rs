//! Measures how often the Java resolver agrees with javac on a folder of sources.

mod agreement;

use std::path::PathBuf;

use agreement::Verdict;
use anyhow::Context;
use clap::Parser;
use portwright_engine::Project;
use portwright_engine::build::Repositories;
use portwright_engine::project::Options;

/// Measures how often the Java resolver agrees with javac about what a call means
#[derive(Parser)]
struct Arguments {
    /// The sources. If they have a build, its dependencies must be in the local Maven or Gradle cache
    folder: PathBuf,

    /// The JDK whose javac is asked
    #[arg(long, value_name = "FOLDER")]
    java_home: PathBuf,

    /// Keep javac's answers in this file, and take them from it if it exists
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Hide the jars from the resolver; javac still has them
    #[arg(long)]
    no_jars: bool,

    /// Also list the calls that the resolver leaves unknown
    #[arg(long)]
    unknown: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let folder =
        arguments.folder.canonicalize().with_context(|| format!("cannot open {}", arguments.folder.display()))?;
    let open = |has_jars: bool| -> anyhow::Result<Project> {
        let project = Project::open(&folder, &Options { paths: vec![folder.clone()], ..Options::default() })?;
        project.supply(if has_jars { Repositories::of_user() } else { Repositories::default() });
        Ok(project)
    };
    let answers = match &arguments.answers {
        Some(file) if file.exists() => std::fs::read_to_string(file)?,
        file => {
            let answers = agreement::ask_javac(&open(true)?, &arguments.java_home)?;
            file.iter().try_for_each(|file| std::fs::write(file, &answers))?;
            answers
        }
    };

    let (mut agree, mut differ, mut unknown, mut unjudged) = (0_u32, 0, 0, 0);
    for call in agreement::compare(&open(!arguments.no_jars)?, &answers)? {
        match call.verdict {
            Verdict::Agrees => agree += 1,
            Verdict::Differs(target) => {
                differ += 1;
                println!("{}: differs: javac {}, resolver {target}", call.place, call.javac);
            }
            Verdict::Unknown(reason) => {
                unknown += 1;
                if arguments.unknown {
                    println!("{}: unknown: {reason}; javac {}", call.place, call.javac);
                }
            }
            Verdict::Unjudged => unjudged += 1,
        }
    }
    let (answered, calls) = (agree + differ, agree + differ + unknown);
    anyhow::ensure!(answered > 0, "no call was answered by both javac and the resolver");
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
    println!(
        "{calls} calls ({unjudged} more that javac cannot resolve): {answered} answered ({:.2}%), {differ} differ ({:.4}% agree)",
        percent(answered, calls),
        percent(agree, answered),
    );
    Ok(())
}
