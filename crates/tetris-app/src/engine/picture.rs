//! A picture of a study, as it travels from the worker to the page.

use base64ct::{Base64, Encoding};
use serde::{Deserialize, Serialize};
use tetris_study::picture::{self, Format, Theme};
use tetris_study::slides::Slides;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub format: Format,
    base64: String,
}

impl Picture {
    /// Draws the place that a link names. Only the worker calls this, so that the page needs no encoders.
    pub fn draw(link: &str, format: Format, theme: Theme) -> Option<Picture> {
        let bytes = picture::draw(&mut Slides::read(link).ok()?, format, theme).ok()?;
        Some(Picture { format, base64: Base64::encode_string(&bytes) })
    }

    pub fn bytes(&self) -> Vec<u8> {
        Base64::decode_vec(&self.base64).unwrap_or_default()
    }
}
