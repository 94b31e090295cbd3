//! A knockout's bracket: where each player comes from, and where they go.

use super::log::{EntrantId, FixtureId};
use super::state::Fixture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Winners,
    Losers,
    /// Its second round is played only if the player from the losers' bracket wins the first.
    GrandFinal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Seed(usize),
    Winner(usize),
    Loser(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// An earlier match has yet to say who.
    Unknown,
    Bye,
    Player(EntrantId),
}

/// The place of one match in the bracket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub section: Section,
    /// From 0, within the section.
    pub round: usize,
    pub occupants: [Occupant; 2],
    pub fixture: Option<FixtureId>,
    sources: [Source; 2],
    winner: Occupant,
    loser: Occupant,
}

impl Slot {
    /// The two players, if both are known and they have yet to be paired.
    pub fn due(&self) -> Option<[EntrantId; 2]> {
        let [Occupant::Player(first), Occupant::Player(second)] = self.occupants else { return None };
        self.fixture.is_none().then_some([first, second])
    }

    pub fn is_bye(&self) -> bool {
        self.occupants.contains(&Occupant::Bye)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    seeds: Vec<EntrantId>,
    /// A slot comes after those that feed it, and the slots of one round are together.
    slots: Vec<Slot>,
}

/// Lists the seeds from the top of the bracket down, so that the better two are, the later they can meet.
fn draw(size: usize) -> Vec<Source> {
    let mut order = vec![0];
    while order.len() < size {
        order = order.iter().flat_map(|&seed| [seed, 2 * order.len() - 1 - seed]).collect();
    }
    order.into_iter().map(Source::Seed).collect()
}

impl Bracket {
    /// `seeds` has two or more players, from the best.
    pub(super) fn new(seeds: Vec<EntrantId>, is_double: bool) -> Bracket {
        let (mut winners, mut dropped) = (draw(seeds.len().next_power_of_two()), Vec::new());
        let mut bracket = Bracket { seeds, slots: Vec::new() };
        while winners.len() > 1 {
            let slots = bracket.add_round(Section::Winners, &winners);
            winners = slots.clone().map(Source::Winner).collect();
            dropped.push(slots.map(Source::Loser).collect());
        }
        if is_double {
            let survivor = bracket.add_losers(dropped);
            let first = bracket.add_round(Section::GrandFinal, &[winners[0], survivor]).start;
            bracket.add_round(Section::GrandFinal, &[Source::Winner(first), Source::Loser(first)]);
        }
        bracket.resolve(&[]);
        bracket
    }

    /// Pairs neighbours, and returns their slots.
    fn add_round(&mut self, section: Section, players: &[Source]) -> std::ops::Range<usize> {
        let round = self.slots.last().filter(|last| last.section == section).map_or(0, |last| last.round + 1);
        let (first, unknown) = (self.slots.len(), Occupant::Unknown);
        self.slots.extend(players.as_chunks().0.iter().map(|&sources| Slot {
            section,
            round,
            occupants: [unknown; 2],
            fixture: None,
            sources,
            winner: unknown,
            loser: unknown,
        }));
        first..self.slots.len()
    }

    /// Takes the losers of each round of the winners' bracket, and returns the one who outlasts the rest.
    fn add_losers(&mut self, mut dropped: Vec<Vec<Source>>) -> Source {
        let mut survivors = dropped.remove(0);
        for (round, mut newcomers) in dropped.into_iter().enumerate() {
            // Coming in from the other end keeps players from meeting again at once.
            if round % 2 == 0 {
                newcomers.reverse();
            }
            let halved = self.add_round(Section::Losers, &survivors).map(Source::Winner);
            let players: Vec<_> = newcomers.into_iter().zip(halved).flat_map(<[Source; 2]>::from).collect();
            survivors = self.add_round(Section::Losers, &players).map(Source::Winner).collect();
        }
        survivors[0]
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn seeds(&self) -> &[EntrantId] {
        &self.seeds
    }

    pub(super) fn seed_of(&self, player: EntrantId) -> Option<usize> {
        self.seeds.iter().position(|&seed| seed == player)
    }

    pub fn champion(&self) -> Option<EntrantId> {
        if let Occupant::Player(champion) = self.slots.last()?.winner { Some(champion) } else { None }
    }

    pub fn is_out(&self, player: EntrantId) -> bool {
        self.eliminated().any(|(other, _)| other == player)
    }

    /// Lists the players who are out, each with a number that is higher the further they got.
    pub(super) fn eliminated(&self) -> impl Iterator<Item = (EntrantId, usize)> {
        let is_double = self.slots.last().is_some_and(|last| last.section == Section::GrandFinal);
        self.slots
            .iter()
            .filter_map(move |slot| match (slot.loser, slot.section) {
                (_, Section::Winners) if is_double => None,
                (Occupant::Player(loser), Section::GrandFinal) => {
                    self.champion().map(|_| (loser, self.slots.len()))
                }
                (Occupant::Player(loser), _) => Some((loser, slot.round)),
                _ => None,
            })
            .filter(|&(loser, _)| Some(loser) != self.champion())
    }

    pub(super) fn assign(&mut self, slot: usize, fixture: FixtureId) {
        if let Some(slot) = self.slots.get_mut(slot) {
            slot.fixture = Some(fixture);
        }
    }

    /// Works out who is in each slot, from the results so far.
    pub(super) fn resolve(&mut self, fixtures: &[Fixture]) {
        for index in 0..self.slots.len() {
            let occupants = self.occupants_of(index);
            let slot = &mut self.slots[index];
            let decided = slot.fixture.and_then(|id| Some((fixtures[id].winner()?, &fixtures[id])));
            (slot.winner, slot.loser) = match (occupants, decided) {
                ([other, Occupant::Bye] | [Occupant::Bye, other], _) => (other, Occupant::Bye),
                (_, Some((winner, fixture))) => {
                    (Occupant::Player(winner), Occupant::Player(fixture.opponent_of(winner)))
                }
                (_, None) => (Occupant::Unknown, Occupant::Unknown),
            };
            slot.occupants = occupants;
        }
    }

    fn occupants_of(&self, index: usize) -> [Occupant; 2] {
        let slot = &self.slots[index];
        if (slot.section, slot.round) == (Section::GrandFinal, 1)
            && let Slot { winner: winner @ Occupant::Player(_), occupants, .. } = self.slots[index - 1]
            && winner == occupants[0]
        {
            return [winner, Occupant::Bye];
        }
        slot.sources.map(|source| match source {
            Source::Seed(seed) => self.seeds.get(seed).map_or(Occupant::Bye, |&id| Occupant::Player(id)),
            Source::Winner(earlier) => self.slots[earlier].winner,
            Source::Loser(earlier) => self.slots[earlier].loser,
        })
    }
}
