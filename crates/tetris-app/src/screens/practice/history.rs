//! Undo and redo. Each entry is the study as it was, a place in it, and the game there.

use std::cell::RefCell;
use std::rc::Rc;

use tetris_core::Replay;
use tetris_core::modern::GARBAGE_DELAY;
use tetris_study::{Cursor, Study};

use super::pattern::QueuePattern;

/// A game from one edit on. The entries of its moves share it.
pub struct Run {
    replay: RefCell<Replay>,
    /// How many letters of its queue the player chose. The rest were dealt, and only carried over.
    pub chosen: usize,
    /// What a shuffle draws from, in place of bags.
    pub pattern: Option<QueuePattern>,
}

#[derive(Clone)]
pub struct Entry {
    pub study: Study,
    pub at: Cursor,
    pub run: Rc<Run>,
    /// Whether the study has come from a link or a paste. The entries that follow such a one have too.
    pub is_pasted: bool,
    inputs: usize,
}

impl Entry {
    pub fn new(
        study: Study,
        at: Cursor,
        game: Replay,
        chosen: usize,
        pattern: Option<QueuePattern>,
    ) -> Entry {
        Entry {
            study,
            at,
            is_pasted: false,
            inputs: game.inputs().len(),
            run: Rc::new(Run { replay: game.into(), chosen, pattern }),
        }
    }

    /// The same run after this many of its inputs.
    pub fn after(&self, inputs: usize, study: Study, at: Cursor) -> Entry {
        Entry { study, at, run: self.run.clone(), is_pasted: self.is_pasted, inputs }
    }

    /// The same run, now that it has gone on to the end of `game`.
    pub fn played_on(&self, game: &Replay, study: Study, at: Cursor) -> Entry {
        self.run.replay.replace(game.clone());
        self.after(game.inputs().len(), study, at)
    }

    pub fn pasted(self) -> Entry {
        Entry { is_pasted: true, ..self }
    }

    pub fn game(&self) -> Replay {
        let mut game = self.run.replay.borrow().game_after(self.inputs);
        if game.replay().first_garbage().next().is_some() {
            // It was ready to rise from the start.
            game.tick(GARBAGE_DELAY);
        }
        game.replay().clone()
    }
}

pub struct History {
    entries: Vec<Entry>,
    current: usize,
    /// Where the player has gone in the study since the current entry. Going there is nothing to undo.
    visit: Option<Entry>,
}

impl History {
    pub fn new(first: Entry) -> History {
        History { entries: vec![first], current: 0, visit: None }
    }

    pub fn present(&self) -> &Entry {
        self.visit.as_ref().unwrap_or(&self.entries[self.current])
    }

    pub fn push(&mut self, mut entry: Entry) {
        entry.is_pasted |= self.present().is_pasted;
        self.entries.truncate(self.current + 1);
        self.entries.extend(self.visit.take().into_iter().chain([entry]));
        self.current = self.entries.len() - 1;
    }

    pub fn visit(&mut self, entry: Entry) {
        self.visit = Some(Entry { is_pasted: self.present().is_pasted, ..entry });
    }

    /// Steps back so that the next entry replaces the last, which makes a stroke of the brush, or a typed sentence, one step.
    pub fn drop_last(&mut self) {
        self.go(-1);
    }

    pub fn can_go(&self, offset: isize) -> bool {
        self.current.checked_add_signed(offset).is_some_and(|index| index < self.entries.len())
    }

    /// Moves `offset` entries forward or back, and stops at either end.
    pub fn go(&mut self, offset: isize) {
        self.current = self.current.saturating_add_signed(offset).min(self.entries.len() - 1);
        self.visit = None;
    }

    /// How many entries back the present run began.
    pub fn moves_in_run(&self) -> usize {
        let is_in_run = |entry: &&Entry| Rc::ptr_eq(&entry.run, &self.present().run);
        self.entries[..self.current].iter().rev().take_while(is_in_run).count()
    }

    /// Where the present run began.
    pub fn start_of_run(&self) -> Cursor {
        self.visit.as_ref().unwrap_or(&self.entries[self.current - self.moves_in_run()]).at
    }

    /// The entry with which the player last was at a place.
    pub fn last_at(&self, at: Cursor) -> Option<&Entry> {
        self.entries[..=self.current].iter().rfind(|entry| entry.at == at)
    }
}
