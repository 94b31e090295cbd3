//! An event's table, bracket and matches, as they are shown.

use tetris_net::event::{
    Basis, EntrantId, EntrantStatus, Event, FixtureId, Occupant, Section, Slot, Standing,
};
use tetris_net::room::RoomPhase;
use tetris_play::words::{Message, text};

use super::EventScreen;
use crate::stats::places::PlaceRow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchState {
    /// It has a place in the bracket, but not yet its two players.
    Awaited,
    Live(FixtureId),
    Played(FixtureId),
    Walkover,
    Ruled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchSide {
    pub name: Option<Message>,
    pub rounds: Option<u8>,
    pub has_won: bool,
    pub is_own: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchRow {
    pub sides: [MatchSide; 2],
    pub state: MatchState,
    /// The fixture, if the player is the organiser and may set its result.
    pub open_to_ruling: Option<FixtureId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BracketRound {
    pub is_for_losers: bool,
    pub title: Message,
    /// A bye is `None`.
    pub matches: Vec<Option<MatchRow>>,
}

/// `after` is the number of rounds that follow it in its section.
fn name_round(Slot { section, round, .. }: &Slot, after: usize, is_double: bool) -> Message {
    match (section, after) {
        (Section::GrandFinal, _) if *round == 0 => text::EVENT_GRAND_FINAL.into(),
        (Section::GrandFinal, _) => text::EVENT_DECIDER.into(),
        (Section::Winners, 0) if is_double => text::EVENT_WINNERS_FINAL.into(),
        (Section::Winners, 0) => text::EVENT_FINAL.into(),
        (Section::Winners, 1) => text::EVENT_SEMI_FINALS.into(),
        (Section::Winners, 2) => text::EVENT_QUARTER_FINALS.into(),
        (Section::Winners, _) => text::EVENT_LAST.with([Message::number(2_usize << after)]),
        (Section::Losers, 0) => text::EVENT_LOSERS_FINAL.into(),
        (Section::Losers, _) => text::EVENT_LOSERS_ROUND.with([Message::number(round + 1)]),
    }
}

impl EventScreen {
    pub fn name_of(&self, id: EntrantId) -> Message {
        match self
            .event()
            .and_then(|event| event.entrants().get(id))
            .filter(|entrant| !entrant.name.is_empty())
        {
            Some(entrant) if entrant.is_program => text::ROOM_PROGRAM.with([entrant.name.as_str().into()]),
            Some(entrant) => entrant.name.as_str().into(),
            None => text::ROOM_DELETED.into(),
        }
    }

    fn place_row(&self, event: &Event, row: &Standing) -> PlaceRow {
        let (phase, is_arena) = (event.phase(), event.kind().is_arena());
        let (is_on, has_left) =
            (phase == RoomPhase::Playing, event.entrants()[row.id].status != EntrantStatus::In);
        let remarks = [
            (row.played > 0)
                .then(|| text::EVENT_RECORD.with([row.won, row.played - row.won].map(Message::number))),
            (is_on && is_arena && row.is_on_streak()).then(|| text::EVENT_STREAK.into()),
            event.open_fixture_of(row.id).map(|_| text::EVENT_PLAYING.into()),
            (is_on && has_left && !row.is_out()).then(|| text::ROOM_GONE.into()),
        ];
        // A knockout that was ended early has no winner.
        let has_champion = event.bracket().is_some_and(|bracket| bracket.champion().is_some());
        let has_place = if is_arena { row.played > 0 } else { row.is_out() || has_champion };
        PlaceRow {
            place: has_place.then_some(row.place),
            name: self.name_of(row.id),
            remarks: remarks.into_iter().flatten().collect(),
            figure: (is_arena && phase != RoomPhase::Waiting).then(|| Message::number(row.points)),
            team: None,
            is_own: self.session.own == Some(row.id),
        }
    }

    pub fn table(&self) -> Vec<(EntrantId, PlaceRow)> {
        let Some(event) = self.event() else { return Vec::new() };
        event.standings().iter().map(|row| (row.id, self.place_row(event, row))).collect()
    }

    fn side(&self, player: Option<EntrantId>) -> MatchSide {
        let is_own = player.is_some() && player == self.session.own;
        MatchSide { name: player.map(|id| self.name_of(id)), rounds: None, has_won: false, is_own }
    }

    fn match_row(&self, event: &Event, id: FixtureId) -> MatchRow {
        let fixture = &event.fixtures()[id];
        let (state, score) = match fixture.outcome.as_ref().map(|outcome| &outcome.basis) {
            None => (MatchState::Live(id), None),
            Some(Basis::Played(_, score)) => (MatchState::Played(id), Some(score)),
            Some(Basis::Absence) => (MatchState::Walkover, None),
            Some(Basis::Ruling) => (MatchState::Ruled, None),
        };
        let side = |index: usize| MatchSide {
            rounds: score.map(|score| score[index]),
            has_won: fixture.winner() == Some(fixture.players[index]),
            ..self.side(Some(fixture.players[index]))
        };
        let open_to_ruling = (self.is_organiser() && event.may_rule_on(id)).then_some(id);
        MatchRow { sides: [0, 1].map(side), state, open_to_ruling }
    }

    /// Lists the matches that are on, and then the others from the latest. Also returns whether there are more.
    pub fn matches(&self) -> (Vec<MatchRow>, bool) {
        let Some(event) = self.event() else { return (Vec::new(), false) };
        let is_listed = |id: &FixtureId| {
            let fixture = &event.fixtures()[*id];
            !fixture.is_void() && self.chosen.is_none_or(|chosen| fixture.players.contains(&chosen))
        };
        let mut ids: Vec<_> = (0..event.fixtures().len()).rev().filter(is_listed).collect();
        ids.sort_by_key(|&id| event.fixtures()[id].outcome.is_some());
        let rows = ids.iter().take(self.matches_shown).map(|&id| self.match_row(event, id));
        (rows.collect(), ids.len() > self.matches_shown)
    }

    fn slot_row(&self, event: &Event, slot: &Slot) -> Option<MatchRow> {
        let player = |occupant| if let Occupant::Player(id) = occupant { Some(id) } else { None };
        let sides = slot.occupants.map(|occupant| self.side(player(occupant)));
        // The second grand final is shown only once it is known to be needed.
        let is_hidden = slot.is_bye() || (slot.section, slot.round) == (Section::GrandFinal, 1);
        let awaited =
            (!is_hidden).then_some(MatchRow { sides, state: MatchState::Awaited, open_to_ruling: None });
        slot.fixture.map(|id| MatchRow { open_to_ruling: None, ..self.match_row(event, id) }).or(awaited)
    }

    /// A knockout has the same rounds from its start to its end.
    pub fn bracket(&self) -> Vec<BracketRound> {
        let Some((event, bracket)) = self.event().and_then(|event| Some((event, event.bracket()?))) else {
            return Vec::new();
        };
        let slots = bracket.slots();
        let is_double = slots.iter().any(|slot| slot.section == Section::GrandFinal);
        let round = |own: &[Slot]| {
            let last =
                slots.iter().filter(|slot| slot.section == own[0].section).map(|slot| slot.round).max();
            BracketRound {
                is_for_losers: own[0].section == Section::Losers,
                title: name_round(&own[0], last.unwrap_or(0) - own[0].round, is_double),
                matches: own.iter().map(|slot| self.slot_row(event, slot)).collect(),
            }
        };
        slots
            .chunk_by(|first, second| (first.section, first.round) == (second.section, second.round))
            .map(round)
            .collect()
    }
}
