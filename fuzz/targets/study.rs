//! A study's link, and a study's body behind a right checksum. One that is read can be written, shown and played from.
#![no_main]

use tetris_core::envelope::{self, Label};
use tetris_core::{Mode, Setup};
use tetris_study::picture::{self, Format, Theme};
use tetris_study::slides::Slides;
use tetris_study::{Cursor, Study, fumen};

const LABEL: Label = Label { name: "fs", parameter: "study=", newest: 1 };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Slides::read(&String::from_utf8_lossy(bytes));
    let code = envelope::seal(&LABEL, 1, &miniz_oxide::deflate::compress_to_vec(bytes, 0));
    let Ok(mut study) = Study::read(&code) else { return };
    assert_eq!(Study::read(&study.encode()).as_ref(), Ok(&study));
    _ = (fumen::export(&study), study.tasks().count());
    let last = study.chapters[0].steps().len() - 1;
    study.chapters[0].position_after(last).to_game(Setup::new(Mode::Practice, 0)).unwrap();
    study.chapter_mut(0).mirror();
    study.chapter_mut(0).promote(last);
    study.check().unwrap();
    picture::draw(&mut Slides::of_study(study, Cursor { chapter: 0, step: last }), Format::Svg, Theme::Dark)
        .unwrap();
});
