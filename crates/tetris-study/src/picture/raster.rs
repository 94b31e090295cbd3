//! Scenes as PNG and as GIF.

use super::Theme;
use super::scene::Scene;

/// A picture has this many pixels to each of the scene's, so that it is sharp on a dense screen.
const SCALE: usize = 2;
/// An animation of a higher scene is not enlarged, since it is of a whole game and has many frames.
const HIGHEST_ENLARGED: usize = 300;
/// How long a frame stays, in hundredths of a second.
const DELAY: u16 = 50;
const LONG_DELAY: u16 = 150;

/// Returns an index into the palette for each pixel.
fn pixels(scene: &Scene, scale: usize) -> Vec<u8> {
    let mut pixels = vec![0; scene.width * scene.height * scale * scale];
    for area in &scene.rectangles {
        for row in pixels.chunks_mut(scene.width * scale).skip(area.top * scale).take(area.height * scale) {
            row[area.left * scale..][..area.width * scale].fill(area.colour.0);
        }
    }
    pixels
}

pub(super) fn png(scene: &Scene, theme: Theme) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, (scene.width * SCALE) as u32, (scene.height * SCALE) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(theme.palette().concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels(scene, SCALE)).and(writer.finish()).map(|()| bytes)
}

/// Takes scenes of one size, each with whether to dwell on it. The last is dwelt on too.
pub(super) fn gif(
    scenes: impl Iterator<Item = (Scene, bool)>,
    theme: Theme,
) -> Result<Vec<u8>, gif::EncodingError> {
    let mut scenes = scenes.peekable();
    let (width, height) = scenes.peek().map_or((1, 1), |(scene, _)| (scene.width, scene.height));
    let scale = if height <= HIGHEST_ENLARGED { SCALE } else { 1 };
    let [width, height] = [width, height].map(|size| (size * scale) as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &theme.palette().concat())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    while let Some((scene, dwells)) = scenes.next() {
        let delay = if dwells || scenes.peek().is_none() { LONG_DELAY } else { DELAY };
        encoder.write_frame(&gif::Frame {
            delay,
            ..gif::Frame::from_indexed_pixels(width, height, pixels(&scene, scale), None)
        })?;
    }
    encoder.into_inner()
}
