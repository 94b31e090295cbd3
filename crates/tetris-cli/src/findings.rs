//! What the finder's commands share: their limit of work, their progress, and how solutions are shown.

use serde_json::{Value, json};
use tetris_bot::finder::{self, Findings, Solution};
use tetris_bot::perfect::Error;
use tetris_core::modern::Tetromino;

use crate::{draw, failure::Failure, progress};

const MILLION: u64 = 1_000_000;

/// The default of `--limit`.
pub const MILLIONS: u64 = finder::DEFAULT_STEPS / MILLION;

/// This many drawings fit in 80 columns.
const ABREAST: usize = 5;

const TEXT_WIDTH: usize = 80;

/// The steps that `--limit` allows.
pub fn steps(millions: u64) -> u64 {
    if millions == 0 { u64::MAX } else { millions.saturating_mul(MILLION) }
}

pub fn refusal(error: Error) -> Failure {
    match error {
        Error::OutOfSteps { .. } => {
            Failure::bad_input(format!("{error}; raise it with --limit MILLIONS, or lift it with --limit 0"))
        }
        _ => Failure::bad_input(error),
    }
}

/// Runs a search, and shows its progress on a terminal.
pub fn search(run: impl FnOnce(&dyn Fn(u64, u64)) -> Result<Findings, Error>) -> Result<Findings, Failure> {
    let bar = progress::bar(100, "percent");
    run(&|done, total| bar.set_position(100 * done / total)).map_err(refusal)
}

pub fn json(findings: &Findings) -> Value {
    let each = |value: fn(&Solution) -> Value| findings.solutions.iter().map(value).collect::<Value>();
    json!({
        "solved": findings.solved,
        "total": findings.total,
        "solutions": each(|solution| solution.rows().join("/").into()),
        "queues": each(|solution| solution.queues.into()),
        "fewest": findings.fewest,
        "fewestProven": findings.is_fewest_proven,
        "failed": failed(findings),
    })
}

/// The queues that fail, each as its letters.
pub fn failed(findings: &Findings) -> Vec<String> {
    let letters = |queue: &Vec<Tetromino>| queue.iter().map(|piece| piece.letter()).collect();
    findings.failed.iter().map(letters).collect()
}

pub fn percent(part: u64, total: u64) -> String {
    format!("{:.2}%", 100.0 * part as f64 / total as f64)
}

/// Draws solutions side by side under a heading, each above its share of the queues. With none, it draws nothing.
pub fn gallery(heading: &str, solutions: &[&Solution], total: u64) -> String {
    let drawing = |solution: &&Solution| {
        let rows = solution.rows().into_iter().map(|row| format!("|{row}|"));
        rows.chain(["+----------+".to_owned(), format!(" {}", percent(solution.queues, total))]).collect()
    };
    let shelf =
        |shelf: &[&Solution]| draw::side_by_side(&shelf.iter().map(drawing).collect::<Vec<_>>()) + "\n";
    if solutions.is_empty() {
        return String::new();
    }
    format!("{heading} ({}):\n{}", solutions.len(), solutions.chunks(ABREAST).map(shelf).collect::<String>())
}

/// Lists the queues that fail under a heading. With none, it lists nothing.
pub fn failures(findings: &Findings) -> String {
    let (queues, count) = (failed(findings), findings.total - findings.solved);
    let Some(first) = queues.first() else { return String::new() };
    let cut =
        if queues.len() as u64 == count { String::new() } else { format!("the first {} of ", queues.len()) };
    let lines = queues.chunks((TEXT_WIDTH / (first.len() + 1)).max(1)).map(|line| line.join(" ") + "\n");
    format!("Queues that fail ({cut}{count}):\n{}\n", lines.collect::<String>())
}
