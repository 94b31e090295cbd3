//! Progress on long work.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, counting `unit`s. It shows only on a terminal, and wipes itself when dropped.
pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left {msg}")
        .expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear)
}
