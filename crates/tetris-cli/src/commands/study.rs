//! `fangkuai study`: a study as a link or as a fumen diagram.

use serde_json::json;
use tetris_study::fumen::{self, Export, Loss};
use tetris_study::{Cursor, Study};

use crate::{failure::Failure, input, output::Output};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Fumen,
    Link,
}

#[derive(clap::Args)]
pub struct Args {
    /// A study's link or code, a fumen diagram, or - for standard input
    text: String,
    /// The form to write
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Form,
    /// Write this chapter alone, counted from 1
    #[arg(long, value_name = "N")]
    chapter: Option<usize>,
    /// The game's address, which a link begins with [default: none, so the link begins with #]
    #[arg(long, value_name = "ADDRESS")]
    site: Option<String>,
}

fn describe(loss: Loss) -> &'static str {
    match loss {
        Loss::Chapters => "chapters (their pages follow one another)",
        Loss::Variations => "variations (their pages follow one another)",
        Loss::Titles => "titles",
        Loss::Marks => "marked cells",
        Loss::Tasks => "tasks",
        Loss::Garbage => "waiting garbage",
    }
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut study = Study::read(&input::study_text(args.text)?)?;
    if let Some(number) = args.chapter {
        let count = study.chapters.len();
        let chapter = number.checked_sub(1).and_then(|index| study.chapters.get(index));
        let missing = || Failure::bad_input(format!("chapter is {number}, but must be from 1 to {count}"));
        study.chapters = vec![chapter.ok_or_else(missing)?.clone()];
    }
    let (text, losses) = match args.to {
        Form::Link => {
            let site = args.site.unwrap_or_default();
            let page = site.trim().split('#').next().unwrap_or_default();
            (format!("{page}#{}", study.fragment(Cursor::default())), Vec::new())
        }
        Form::Fumen => fumen::export(&study).map(|Export { code, losses }| (code, losses))?,
    };
    if !losses.is_empty() {
        let losses: Vec<_> = losses.iter().copied().map(describe).collect();
        eprintln!("fangkuai: a fumen diagram cannot hold this study's {}", losses.join(", "));
    }
    let lost: Vec<_> = losses.into_iter().map(Loss::name).collect();
    output.show(|| json!({ "text": text, "lost": lost }), || text.clone())
}
