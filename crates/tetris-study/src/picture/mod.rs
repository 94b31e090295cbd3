//! Pictures of slides: one moment as SVG or PNG, or a whole line as an animated GIF.

pub mod palette;
mod raster;
mod scene;
mod svg;

use serde::{Deserialize, Serialize};

pub use self::palette::Theme;
use self::scene::Scene;
use crate::slides::Slides;
use crate::{Error, Fault};

pub const MAX_FRAMES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Svg, Format::Png, Format::Gif];

    pub fn extension(self) -> &'static str {
        ["svg", "png", "gif"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        ["image/svg+xml", "image/png", "image/gif"][self as usize]
    }

    /// Takes a file name's extension, in either case.
    pub fn parse(extension: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }
}

/// Draws the place that the slides are at. An animation goes on from there to the end of the line.
pub fn draw(slides: &mut Slides, format: Format, theme: Theme) -> Result<Vec<u8>, Error> {
    let still = |slides: &Slides| {
        let boards = slides.boards();
        Scene::new(&boards, boards.iter().map(|slide| slide.height()).max().unwrap_or(0))
    };
    let written = match format {
        Format::Svg => svg::write(&still(slides), theme, &title(slides), slides.comment()).ok(),
        Format::Png => raster::png(&still(slides), theme).ok(),
        Format::Gif => {
            let start = slides.at().step;
            let steps: Vec<_> = slides.line().into_iter().skip_while(|&step| step != start).collect();
            if steps.len() > MAX_FRAMES {
                return Err(Error::new(Fault::TooManyFrames, &[&MAX_FRAMES]));
            }
            let scene = |step| {
                slides.go(step);
                (Scene::new(&slides.boards(), slides.rows()), !slides.comment().is_empty())
            };
            raster::gif(steps.into_iter().map(scene), theme).ok()
        }
    };
    Ok(written.expect("a scene is never empty, and is written to memory"))
}

fn title(slides: &Slides) -> String {
    let titles =
        slides.study().map(|study| &study.title).into_iter().chain(slides.chapter().map(|it| &it.title));
    let names = slides.players().iter().map(|player| &player.name);
    titles.chain(names).map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
