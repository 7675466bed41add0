//! The report for an issue or a wiki. Whatever comes from a repository stands in code spans.

use portwright_agent::forge::{Fate, PullState, code, code_block};
use portwright_agent::outcome::Fixes;

use super::causes::{ExampleDiff, Failure};
use super::figures::Parity;
use super::kinds::Kind;
use super::{Figures, Rate, Report, Spread};
use crate::Arm;
use crate::oracle::Usage;

const MOST_LISTED: usize = 15;

pub fn markdown(report: &Report) -> String {
    let title = report.title.replace(char::is_control, " ");
    let warnings = report.warnings.iter().map(|warning| format!("> **Incomplete:** {}", code(warning)));
    let arms = report.arms.iter().flat_map(|figures| sections(report, figures));
    let parts: Vec<_> =
        [format!("# {title}")].into_iter().chain(warnings).chain([overview(&report.arms)]).chain(arms).collect();
    parts.join("\n\n") + "\n"
}

fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
    };
    let head =
        [line(header.iter().map(|&name| name.to_owned()).collect()), format!("|{}", "---|".repeat(header.len()))];
    head.into_iter().chain(rows.into_iter().map(line)).collect::<Vec<_>>().join("\n")
}

fn overview(arms: &[Figures]) -> String {
    type Cell = fn(&Figures) -> Option<String>;
    let rows: [(&str, Cell); 18] = [
        ("Repositories", |arm| Some(arm.funnel.repositories.to_string())),
        ("Working baseline", |arm| Some(arm.funnel.baseline.to_string())),
        ("Pass after the rules", |arm| (!arm.arm.is_oracle()).then(|| arm.funnel.rules.to_string())),
        ("Pass after the repairs", |arm| {
            matches!(arm.arm, Arm::Repairs | Arm::Agent).then(|| arm.funnel.repairs.to_string())
        }),
        ("Pass after the agent", |arm| (!arm.models.is_empty()).then(|| arm.funnel.agent.to_string())),
        ("**pass@1** by our gate", |arm| Some(arm.pass_at_1.to_string())),
        ("Of those with a baseline", |arm| Some(arm.pass_with_baseline.to_string())),
        ("Java, by our gate", |arm| {
            arm.java_gate.filter(|java| java.of < arm.pass_at_1.of).as_ref().map(Rate::to_string)
        }),
        ("Java, by MigrationBench's minimal criterion", |arm| arm.java_minimal.as_ref().map(Rate::to_string)),
        ("Java, by MigrationBench's maximal criterion", |arm| arm.java_maximal.as_ref().map(Rate::to_string)),
        ("Changed lines by written rules, derived rules, repairs, agent", shares),
        ("Pull requests", |arm| arm.pull_requests.map(|pulls| pulls.to_string())),
        ("Cost", |arm| Some(format!("${:.2}", arm.cost_usd))),
        ("Cost per passing repository", |arm| arm.cost_per_pass_usd.map(|cost| format!("${cost:.2}"))),
        ("Coverage change in points, median and worst", |arm| {
            arm.coverage_change.map(|Spread { p50, min, .. }| format!("{p50:+.1}, {min:+.1}"))
        }),
        ("Lint regressions", |arm| Some(arm.lint_regressions.to_string())),
        ("The agent's lines, before and after the minimal diff", |arm| {
            arm.minimal_diff.as_ref().map(|saving| format!("{}, {}", saving.before, saving.after))
        }),
        ("Time to the first green build, p50 and p90", |arm| {
            arm.seconds_to_green.map(|Spread { p50, p90, .. }| format!("{p50:.0} s, {p90:.0} s"))
        }),
    ];
    let rows = rows.into_iter().filter(|(_, cell)| arms.iter().any(|arm| cell(arm).is_some())).map(|(name, cell)| {
        [name.to_owned()].into_iter().chain(arms.iter().map(|arm| cell(arm).unwrap_or_default())).collect()
    });
    let header: Vec<_> = [""].into_iter().chain(arms.iter().map(|arm| arm.arm.name())).collect();
    table(&header, rows) + "\n\nIntervals are Wilson's, at 95%."
}

fn shares(arm: &Figures) -> Option<String> {
    let lines = [arm.fixes.rules, arm.fixes.derived, arm.fixes.repairs, arm.fixes.shared + arm.fixes.agent];
    let total: usize = lines.iter().sum();
    let share = |part: usize| format!("{part} ({:.1}%)", part as f64 * 100.0 / total as f64);
    (total > 0 && !arm.arm.is_oracle()).then(|| lines.map(share).join(", "))
}

fn sections(report: &Report, figures: &Figures) -> Vec<String> {
    let (arm, mut parts) = (figures.arm.name(), Vec::new());
    if !figures.arm.is_oracle() {
        parts.extend([format!("## Who did the work: {arm}"), kinds(&figures.kinds)]);
    }
    let pulls = report.runs.iter().filter(|run| run.arm == figures.arm).filter_map(|run| {
        Some(vec![code(&run.repository), fate(run.fate.as_ref()?), code(run.pull_request.as_ref()?)])
    });
    if figures.pull_requests.is_some() {
        parts.extend([format!("## Pull requests: {arm}"), table(&["Repository", "State", "Address"], pulls)]);
    }
    if !figures.classes.is_empty() {
        parts.push(format!("## Failures: {arm}"));
        parts.extend(figures.classes.iter().map(|each| failure(report, each)));
    }
    if !figures.next_rules.is_empty() && !figures.arm.is_oracle() {
        let rows = figures.next_rules.iter().take(MOST_LISTED).map(|blocker| {
            let source = blocker.examples.iter().find_map(|site| site.code.as_deref()).map(code).unwrap_or_default();
            vec![
                code(&blocker.name),
                blocker.runs.len().to_string(),
                blocker.sites.to_string(),
                code(&blocker.example),
                source,
            ]
        });
        let header = ["Leftover or diagnostic", "Failed repositories", "Sites", "Example", "Code"];
        parts.extend([format!("## Rules to write next: {arm}"), table(&header, rows)]);
    }
    if !figures.saved_by_agent.is_empty() {
        let names: Vec<_> = figures.saved_by_agent.iter().map(|&run| code(&report.runs[run].repository)).collect();
        parts.extend(["## Saved only by the agent".to_owned(), names.join(", ")]);
    }
    parts.extend(figures.parity.iter().map(|each| format!("## Parity: {arm}\n\n{}", parity(each))));
    parts
}

fn kinds(kinds: &[Kind]) -> String {
    let header = [
        "Migration",
        "Passed",
        "Written rules",
        "Derived rules",
        "Repairs",
        "Agent",
        "Its commits that were rules",
        "Its fixes that became rules",
    ];
    let parts = |Fixes { rules, derived, repairs, shared, agent }| [rules, derived, repairs, shared + agent];
    let rows = kinds.iter().map(|kind| {
        let passed = format!("{} of {}", parts(kind.passes).iter().sum::<usize>(), kind.repositories);
        let shares =
            parts(kind.passes).into_iter().zip(parts(kind.lines)).map(|(passes, lines)| format!("{passes} ({lines})"));
        [code(&kind.name), passed]
            .into_iter()
            .chain(shares)
            .chain([format!("{} of {}", kind.became_rules, kind.agent_fixes)])
            .chain([kind.learned.map_or("–".to_owned(), |it| format!("{} of {}", it.became_rules, it.fixes))])
            .collect()
    });
    table(&header, rows)
        + "\n\nEach pass counts for the last of the four whose edits it needed. In brackets are the lines that each wrote on the branches that passed. The last column is that of `rule learn --results`."
}

fn fate(Fate { state, red, stale, .. }: &Fate) -> String {
    let state = match state {
        PullState::Open => "open",
        PullState::Merged => "merged",
        PullState::Closed => "closed",
    };
    [Some(state), red.then_some("red"), stale.then_some("stale")].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn failure(report: &Report, failure: &Failure) -> String {
    let name = |run: usize| code(&report.runs[run].repository);
    let evidence = failure.evidence.iter().map(|evidence| {
        let others = if evidence.alike > 1 { format!(" and {} more", evidence.alike - 1) } else { String::new() };
        format!("\n- {}{others}: {}", name(evidence.run), code(&evidence.text))
    });
    let diff = failure.example_diff.iter().map(|ExampleDiff { run, path, hunk }| {
        let lines: Vec<_> =
            hunk.lines.iter().map(|line| line.replace(|each: char| each.is_control() && each != '\t', " ")).collect();
        format!(
            "\n\nIt fails in this edit of {} in {}:\n\n{}",
            code(path),
            name(*run),
            code_block("diff", &lines.join("\n"))
        )
    });
    format!(
        "### `{}`: {}\n\n{}\n{}",
        failure.class,
        failure.count,
        failure.meaning,
        evidence.chain(diff).collect::<String>()
    )
}

fn parity(Parity { tool, runs, sites, unparsed, ours, theirs }: &Parity) -> String {
    let row = |name: String, usage: &Usage| {
        let cpu = usage.cpu_seconds.map_or(String::new(), |seconds| format!("{seconds:.1} s"));
        vec![
            name,
            format!("{:.1} s", usage.seconds),
            cpu,
            usage.peak_mib.map_or(String::new(), |peak| format!("{peak} MiB")),
        ]
    };
    format!(
        "Repositories: {runs}. Sites: {} the same, {} ours only, {} theirs only, {} different. Files not parsed: {unparsed}.\n\n{}",
        sites.same,
        sites.ours_only,
        sites.theirs_only,
        sites.different,
        table(&["", "Time", "CPU", "Peak memory"], [row("Portwright".to_owned(), ours), row(code(tool), theirs)])
    )
}
