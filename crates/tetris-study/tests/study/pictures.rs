//! The pictures, read back by decoders.

use std::io::Cursor as Bytes;

use tetris_core::Kind;
use tetris_study::picture::palette::Colour;
use tetris_study::picture::{self, Format, Theme};
use tetris_study::slides::Slides;
use tetris_study::{Chapter, Cursor, Fault, Step, Study};

use crate::support::chapter;

fn draw(study: impl Into<Study>, step: usize, format: Format) -> Result<Vec<u8>, Fault> {
    let mut slides = Slides::of_study(study.into(), Cursor { chapter: 0, step });
    picture::draw(&mut slides, format, Theme::Dark).map_err(|error| error.fault)
}

#[test]
fn a_png_has_each_cell_in_its_colour() {
    let bytes = draw(chapter("S........X", "", &[]), 0, Format::Png).unwrap();
    let mut reader = png::Decoder::new(Bytes::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((info.width, info.height), (504, 216));
    let in_bottom_row = |x: usize| Colour(pixels[180 * 504 + 36 + 48 * x]);
    let letter = |letter| Colour::of(Kind::from_letter(letter).unwrap());
    assert_eq!([0, 1, 9].map(in_bottom_row), [letter('S'), Colour::WELL, letter('X')]);
}

#[test]
fn a_gif_has_a_frame_for_each_step_from_its_start() {
    let bytes = draw(chapter("", "", &["IIII", "IIII/.", "I/I/I/I/./."]), 1, Format::Gif).unwrap();
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.height)), [312; 3]);
    assert_ne!(frames[0].buffer, frames[1].buffer);
    let mut long = Chapter::default();
    (0..picture::MAX_FRAMES).for_each(|parent| _ = long.add(parent, Step::default()));
    assert_eq!(draw(long, 0, Format::Gif), Err(Fault::TooManyFrames));
}

#[test]
fn words_stay_text_in_an_svg() {
    let mut chapter = Chapter::default();
    (chapter.title, chapter.step_mut(0).comment) = ("</title><script>".into(), "a & b\u{1}]]>".into());
    let svg = String::from_utf8(draw(chapter, 0, Format::Svg).unwrap()).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;</title><desc>a &amp; b]]&gt;</desc>"), "{svg}");
}

#[test]
fn the_colours_are_those_of_the_page() {
    let style_sheet = include_str!("../../../../styles/theme.css");
    for [red, green, blue] in [Theme::Dark, Theme::Light].map(|theme| theme.palette()[..12].to_vec()).concat()
    {
        assert!(style_sheet.contains(&format!(": #{red:02x}{green:02x}{blue:02x};")));
    }
}
