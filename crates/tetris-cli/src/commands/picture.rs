//! `fangkuai picture`: a diagram, a study, a replay or a match as an image.

use std::path::PathBuf;

use serde_json::json;
use tetris_study::Cursor;
use tetris_study::picture::{self, Format, Theme};
use tetris_study::slides::{Slides, Unreadable};

use crate::{failure::Failure, input, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// A link or a code of a fumen diagram, a study, a replay or a match, or - for standard input
    text: String,
    /// The file to write. It ends in .svg or .png for one moment, or in .gif for all from there on
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Which chapter or round, counted from 1 [default: what the link says, or the first]
    #[arg(long, visible_alias = "round", value_name = "N")]
    chapter: Option<usize>,
    /// How many moves in [default: what the link says, or the start; a still of a game shows its end]
    #[arg(long = "move", value_name = "N")]
    step: Option<usize>,
    /// Draw in the light theme's colours
    #[arg(long)]
    light: bool,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let format = args.out.extension().and_then(|extension| Format::parse(extension.to_str()?));
    let format =
        format.ok_or_else(|| Failure::bad_input("the file's name must end in .svg, .png or .gif"))?;
    let mut slides = Slides::read(&input::study_text(args.text)?).map_err(|error| match error {
        Unreadable::Study(error) => Failure::from(error),
        Unreadable::Game(error) => error.into(),
    })?;
    if let Some(number) = args.chapter {
        if !(1..=slides.sections()).contains(&number) {
            return Err(Failure::bad_input(format!(
                "chapter is {number}, but must be from 1 to {}",
                slides.sections()
            )));
        }
        slides.open(Cursor { chapter: number - 1, step: 0 });
    }
    match args.step {
        Some(step) => slides.go(step),
        None if slides.study().is_none() && slides.at().step == 0 && format != Format::Gif => {
            slides.go(usize::MAX)
        }
        None => {}
    }
    let bytes = picture::draw(&mut slides, format, if args.light { Theme::Light } else { Theme::Dark })?;
    let name = args.out.display().to_string();
    std::fs::write(&args.out, &bytes)
        .map_err(|error| Failure::bad_input(format!("cannot write {name}: {error}")))?;
    output.show(|| json!({ "file": name, "bytes": bytes.len() }), || format!("Wrote {name}"))
}
