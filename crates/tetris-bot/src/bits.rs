//! Sets of small numbers, a bit for each.

pub(crate) struct Bits(Vec<u32>);

impl Bits {
    /// An empty set, with room for the numbers below `end`.
    pub fn new(end: u32) -> Self {
        Self(vec![0; end.div_ceil(32) as usize])
    }

    pub fn has(&self, number: u32) -> bool {
        self.0[number as usize / 32] >> (number % 32) & 1 == 1
    }

    pub fn insert(&mut self, number: u32) {
        self.0[number as usize / 32] |= 1 << (number % 32);
    }

    pub fn insert_all(&mut self, other: &SparseBits) {
        other.0.iter().for_each(|&(index, word)| self.0[index as usize] |= word);
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Only the words that are not zero, each after its index.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SparseBits(Box<[(u32, u32)]>);

impl SparseBits {
    pub fn new(words: &[u64]) -> Self {
        let pairs = (0..).zip(words).filter(|&(_, &word)| word != 0);
        let halves =
            pairs.flat_map(|(index, &word)| [(2 * index, word as u32), (2 * index + 1, (word >> 32) as u32)]);
        Self(halves.filter(|&(_, word)| word != 0).collect())
    }

    pub fn words(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn first(&self) -> Option<u32> {
        self.0.first().map(|(index, word)| 32 * index + word.trailing_zeros())
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|(_, word)| word.count_ones()).sum()
    }

    /// How many of its numbers `other` lacks.
    pub fn count_outside(&self, other: &Bits) -> u32 {
        self.0.iter().map(|&(index, word)| (word & !other.0[index as usize]).count_ones()).sum()
    }
}

/// The positions of a word's set bits, from the lowest.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
