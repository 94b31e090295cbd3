//! The replay format's numbers, most significant bit first.

use super::altered;
use crate::Error;

/// The order of the Exp-Golomb code. At 6, the gaps between a person's key events take 7 to 11 bits.
const ORDER: u32 = 6;

#[derive(Default)]
pub(super) struct Writer {
    pub(super) bytes: Vec<u8>,
    position: usize,
}

impl Writer {
    pub(super) fn flag(&mut self, bit: bool) {
        if self.position.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.position / 8] |= u8::from(bit) << (7 - self.position % 8);
        self.position += 1;
    }

    pub(super) fn fixed(&mut self, value: u32, width: u32) {
        for bit in (0..width).rev() {
            self.flag(value >> bit & 1 == 1);
        }
    }

    /// Writes a number, which must be below 2³¹.
    pub(super) fn number(&mut self, value: u32) {
        let shifted = value + (1 << ORDER);
        self.fixed(0, shifted.ilog2() - ORDER);
        self.fixed(shifted, shifted.ilog2() + 1);
    }

    pub(super) fn optional(&mut self, value: Option<u32>) {
        self.number(value.map_or(0, |value| value + 1));
    }

    pub(super) fn octets(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    pub(super) fn ascii(&mut self, text: &str) {
        self.number(text.len() as u32);
        for byte in text.bytes() {
            self.fixed(byte.into(), 7);
        }
    }
}

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Reader<'_> {
    pub(super) fn new(bytes: &[u8]) -> Reader<'_> {
        Reader { bytes, position: 0 }
    }

    pub(super) fn is_at_last_byte(&self) -> bool {
        self.position.div_ceil(8) == self.bytes.len()
    }

    pub(super) fn flag(&mut self) -> Result<bool, Error> {
        Ok(self.fixed(1)? == 1)
    }

    pub(super) fn fixed(&mut self, width: u32) -> Result<u32, Error> {
        let end = self.position + width as usize;
        let bytes = self.bytes.get(self.position / 8..end.div_ceil(8)).ok_or_else(altered)?;
        let window = bytes.iter().fold(0, |window, &byte| window << 8 | u64::from(byte));
        self.position = end;
        Ok((window >> (end.next_multiple_of(8) - end) & ((1 << width) - 1)) as u32)
    }

    pub(super) fn number(&mut self) -> Result<u32, Error> {
        for width in ORDER..32 {
            if self.flag()? {
                return Ok((1 << width | self.fixed(width)?) - (1 << ORDER));
            }
        }
        Err(altered())
    }

    pub(super) fn optional(&mut self) -> Result<Option<u32>, Error> {
        Ok(self.number()?.checked_sub(1))
    }

    /// Reads a count. A count greater than `most` means that the replay is damaged.
    pub(super) fn count(&mut self, most: usize) -> Result<u32, Error> {
        Some(self.number()?).filter(|&count| count as usize <= most).ok_or_else(altered)
    }

    pub(super) fn octets<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], Error> {
        let mut bytes = [0; COUNT];
        for byte in &mut bytes {
            *byte = self.fixed(8)? as u8;
        }
        Ok(bytes)
    }

    pub(super) fn ascii(&mut self, most: usize) -> Result<String, Error> {
        let mut text = String::new();
        for _ in 0..self.count(most)? {
            text.push(char::from(self.fixed(7)? as u8));
        }
        Ok(text)
    }
}
