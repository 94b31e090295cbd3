//! An event's table.

use std::cmp::Reverse;

use super::log::EntrantId;
use super::state::{EntrantStatus, Event};

const ARENA_WIN: u32 = 2;
/// After this many wins in a row, an arena's wins count double.
const STREAK: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub id: EntrantId,
    /// From 1. In a knockout, those who went out in the same round share a place, and so do those who are still in.
    pub place: usize,
    /// A knockout gives one for each win.
    pub points: u32,
    pub played: u32,
    pub won: u32,
    streak: u32,
    /// How far they got, if they have been knocked out.
    out_at: Option<usize>,
}

impl Standing {
    /// Whether their next win in an arena counts double.
    pub fn is_on_streak(&self) -> bool {
        self.streak >= STREAK
    }

    pub fn is_out(&self) -> bool {
        self.out_at.is_some()
    }
}

impl Event {
    pub fn standings(&self) -> Vec<Standing> {
        let mut table = self.tally();
        let Some(bracket) = self.bracket() else {
            // Someone who left before playing was never in it, and someone who was removed is struck off.
            let is_listed = |row: &Standing| match self.entrants()[row.id].status {
                EntrantStatus::In => true,
                EntrantStatus::Left => row.played > 0,
                EntrantStatus::Removed => false,
            };
            table.retain(is_listed);
            table.sort_by_key(|row| {
                (Reverse(row.points), row.played == 0, row.played, Reverse(self.entrants()[row.id].rating))
            });
            return (1..).zip(table).map(|(place, row)| Standing { place, ..row }).collect();
        };
        bracket.eliminated().for_each(|(id, stage)| table[id].out_at = Some(stage));
        let mut table: Vec<_> = bracket.seeds().iter().map(|&id| table[id]).collect();
        let progress = |row: &Standing| Reverse(row.out_at.unwrap_or(usize::MAX));
        table.sort_by_key(progress);
        let place = |row: &Standing| 1 + table.partition_point(|other| progress(other) < progress(row));
        table.iter().map(|row| Standing { place: place(row), ..*row }).collect()
    }

    /// Counts each entrant's results, in the order of their ids.
    fn tally(&self) -> Vec<Standing> {
        let mut table: Vec<_> =
            (0..self.entrants().len()).map(|id| Standing { id, ..Standing::default() }).collect();
        for (fixture, winner) in
            self.fixtures().iter().filter_map(|fixture| Some((fixture, fixture.winner()?)))
        {
            let loser = &mut table[fixture.opponent_of(winner)];
            (loser.played, loser.streak) = (loser.played + 1, 0);
            let row = &mut table[winner];
            row.points += if self.kind().is_arena() { ARENA_WIN << u32::from(row.is_on_streak()) } else { 1 };
            (row.played, row.won, row.streak) = (row.played + 1, row.won + 1, row.streak + 1);
        }
        table
    }
}
