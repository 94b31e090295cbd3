//! A progress bar for long work.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Makes a bar on standard error that counts `unit`s. It shows only on a terminal, and erases itself when dropped.
pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left {msg}")
        .expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear)
}

/// Like [`bar`], for work whose length is not known.
pub fn counter(unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} {prefix}").expect("the template is well formed");
    ProgressBar::no_length().with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear)
}
