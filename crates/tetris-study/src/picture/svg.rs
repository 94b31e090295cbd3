//! A scene as SVG.

use std::io;

use quick_xml::Writer;
use quick_xml::events::BytesText;

use super::Theme;
use super::scene::{Rectangle, Scene};

/// XML has no way to write the other control characters, or U+FFFE and U+FFFF.
fn is_allowed(symbol: &char) -> bool {
    matches!(symbol, '\n' | '\t' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// The words are the picture's title and description, for screen readers and for search.
pub(super) fn write(scene: &Scene, theme: Theme, title: &str, comment: &str) -> io::Result<Vec<u8>> {
    let (mut writer, palette) = (Writer::new(Vec::new()), theme.palette());
    let [width, height] = [scene.width, scene.height].map(|size| size.to_string());
    let root = writer.create_element("svg").with_attributes([
        ("xmlns", "http://www.w3.org/2000/svg"),
        ("width", &width),
        ("height", &height),
        ("viewBox", &format!("0 0 {width} {height}")),
        ("role", "img"),
        ("shape-rendering", "crispEdges"),
    ]);
    root.write_inner_content(|writer| {
        for (name, words) in
            [("title", title), ("desc", comment)].into_iter().filter(|(_, words)| !words.is_empty())
        {
            let words: String = words.chars().filter(is_allowed).collect();
            writer.create_element(name).write_text_content(BytesText::new(&words))?;
        }
        for &Rectangle { left, top, width, height, colour } in &scene.rectangles {
            let [red, green, blue] = palette[usize::from(colour.0)];
            let outline = format!("M{left} {top}h{width}v{height}h-{width}z");
            let fill = format!("#{red:02x}{green:02x}{blue:02x}");
            writer
                .create_element("path")
                .with_attributes([("d", &*outline), ("fill", &*fill)])
                .write_empty()?;
        }
        Ok(())
    })?;
    Ok(writer.into_inner())
}
