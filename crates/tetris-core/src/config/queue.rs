//! Parses and writes a config's `queue`.

use super::find_shape;
use crate::layout::Deal;
use crate::{Error, Fault, Setup, Shape};

/// This leaves room for an orientation and separators after every letter.
const MAX_BYTES: usize = Setup::MAX_QUEUE * 5;

pub(super) fn parse(text: &str, shapes: &[Shape], with_orientations: bool) -> Result<Vec<Deal>, Error> {
    let too_long = || Error::new(Fault::WrongCount, &[&"queue", &0, &Setup::MAX_QUEUE]);
    if text.len() > MAX_BYTES {
        return Err(too_long());
    }
    let mut script = Vec::new();
    let mut symbols = text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',').peekable();
    while let Some(letter) = symbols.next() {
        let index = find_shape("queue", letter, shapes)?;
        let digit = symbols.next_if(|symbol| with_orientations && symbol.is_ascii_digit());
        let orientation = digit.map_or(0, |digit| digit as u8 - b'0');
        let last = shapes[index].orientations() - 1;
        if orientation > last {
            return Err(Error::new(
                Fault::BadOrientation,
                &[&letter, &u32::from(orientation), &u32::from(last)],
            ));
        }
        script.push(Deal { shape: index as u8, orientation });
    }
    if script.len() > Setup::MAX_QUEUE { Err(too_long()) } else { Ok(script) }
}

pub(crate) fn write(script: &[Deal], shapes: &[Shape]) -> String {
    let mut text = String::new();
    for deal in script {
        text.push(shapes[usize::from(deal.shape)].kind().letter());
        if deal.orientation > 0 {
            text.push(char::from(b'0' + deal.orientation));
        }
    }
    text
}
