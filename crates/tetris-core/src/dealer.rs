//! Which piece comes next. Stored replays depend on every random draw here and on its order.

use oorandom::Rand32;

use crate::config::queue;
use crate::layout::{Deal, Randomiser};
use crate::{Config, Piece, Setup};

const MAX_PREVIEWS: usize = 5;
const LEAST_UPCOMING: usize = 100;
const BAG_SIZE: usize = 7;
const FULL_BAG: u8 = 0b111_1111;

/// A seed's independent streams of random numbers.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces,
    DigHoles,
    /// The holes of the garbage that this seat of a match receives.
    SeatHoles(usize),
}

impl Stream {
    pub(crate) fn of(self, seed: u32) -> Rand32 {
        let number = match self {
            Stream::Pieces => 0,
            Stream::DigHoles => 1,
            Stream::SeatHoles(seat) => 2 + seat as u64,
        };
        // PCG streams that share a state are correlated, so each starts from its own.
        Rand32::new_inc(number << 32 | u64::from(seed), number)
    }
}

impl Deal {
    fn piece(self, config: &Config) -> Piece {
        Piece::new(config.shapes()[usize::from(self.shape)], self.orientation, 0, 0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dealer {
    random: Rand32,
    drawn: usize,
    latest: Option<u8>,
    /// Bit n is set while shape n is still in the bag.
    bag: u8,
    shown: [Deal; MAX_PREVIEWS],
}

impl Dealer {
    pub(crate) fn new(config: &Config) -> Dealer {
        let random = Stream::Pieces.of(config.setup().seed);
        let mut dealer = Dealer { random, drawn: 0, latest: None, bag: FULL_BAG, shown: Default::default() };
        for index in 0..config.previews() {
            dealer.shown[index] = dealer.draw(config);
        }
        dealer
    }

    /// Deals the next piece, placed at the origin.
    pub(crate) fn deal(&mut self, config: &Config) -> Piece {
        let first = self.shown[0];
        self.shown.copy_within(1.., 0);
        self.shown[config.previews() - 1] = self.draw(config);
        first.piece(config)
    }

    pub(crate) fn shown<'a>(&'a self, config: &'a Config) -> impl Iterator<Item = Piece> + 'a {
        self.shown[..config.previews()].iter().map(|deal| deal.piece(config))
    }

    /// Returns the shapes that can follow the previews, as a mask with a bit for each shape.
    pub(crate) fn bag(&self, config: &Config) -> u8 {
        // A transcript's queue was dealt in bags. Any other chosen queue may not have been, so it tells nothing.
        let is_bagged = config.setup().transcript.is_some();
        match config.script().get(self.drawn - self.drawn % BAG_SIZE..self.drawn) {
            Some(taken) if is_bagged => taken.iter().fold(FULL_BAG, |bag, deal| bag & !(1 << deal.shape)),
            _ => self.bag,
        }
    }

    /// Writes a queue that begins with the piece in play, and has `count` pieces. With no count, it has the rest of the
    /// config's queue and then whole bags, a hundred pieces or more, so that a game with that queue goes on with a new bag.
    pub(crate) fn queue_from(&self, config: &Config, piece: Option<&Piece>, count: Option<usize>) -> String {
        let in_play = piece.and_then(|piece| {
            let shape = config.shapes().iter().position(|shape| shape == piece.shape())? as u8;
            Some(Deal {
                shape,
                orientation: if config.layout().deals_orientations() { piece.orientation() } else { 0 },
            })
        });
        let (mut dealer, mut deals) = (self.clone(), self.shown[..config.previews()].to_vec());
        while deals.len() < LEAST_UPCOMING || dealer.drawn < config.script().len() || dealer.bag != FULL_BAG {
            deals.push(dealer.draw(config));
        }
        deals.splice(..0, in_play);
        deals.truncate(count.unwrap_or(Setup::MAX_QUEUE));
        queue::write(&deals, config.shapes())
    }

    fn draw(&mut self, config: &Config) -> Deal {
        let deal = config.script().get(self.drawn).copied().unwrap_or_else(|| self.roll(config));
        self.drawn += 1;
        self.latest = Some(deal.shape);
        deal
    }

    fn roll(&mut self, config: &Config) -> Deal {
        let count = config.shapes().len() as u8;
        let shape = match config.layout().randomiser {
            Randomiser::Uniform | Randomiser::UniformTurned => self.below(count),
            Randomiser::Bag => self.take_from_bag(),
            Randomiser::Reroll => match self.below(count + 1) {
                first if first == count || Some(first) == self.latest => self.below(count),
                first => first,
            },
        };
        let orientations = config.shapes()[usize::from(shape)].orientations();
        Deal {
            shape,
            orientation: if config.layout().deals_orientations() { self.below(orientations) } else { 0 },
        }
    }

    fn take_from_bag(&mut self) -> u8 {
        let skipped = self.below(self.bag.count_ones() as u8);
        let shape = (0..skipped).fold(self.bag, |rest, _| rest & (rest - 1)).trailing_zeros() as u8;
        self.bag ^= 1 << shape;
        if self.bag == 0 {
            self.bag = FULL_BAG;
        }
        shape
    }

    fn below(&mut self, count: u8) -> u8 {
        self.random.rand_range(0..count.into()) as u8
    }
}
