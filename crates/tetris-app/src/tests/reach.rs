//! Two tabs, reloads and failing writes never put what a player made beyond reach.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use tetris_core::Mode;

use super::random_use::{UserAction, config, steps, take};
use super::tab::Tab;
use crate::Event;
use crate::context::route::Route;
use crate::screens::shapes::{self, Edit, ShapeEditor};
use crate::store::{Store, archive};

#[derive(Clone, Debug)]
enum Turn {
    Take(usize, UserAction),
    /// Tells a tab of the other's writes. It is a separate turn, since that news can come late, or never.
    Hear(usize),
    SetFull(bool),
    /// Random presses seldom finish a game or draw a shape, so this turn and the next do so directly.
    Lose(usize, Mode),
    Draw(usize, u8),
}

fn turns() -> impl Strategy<Value = Turn> {
    prop_oneof![
        20 => (0..2usize, steps()).prop_map(|(tab, step)| Turn::Take(tab, step)),
        2 => (0..2usize).prop_map(Turn::Hear),
        2 => any::<bool>().prop_map(Turn::SetFull),
        2 => (0..2usize, select(&[Mode::Ultra, Mode::Original][..])).prop_map(|(tab, mode)| Turn::Lose(tab, mode)),
        1 => (0..2usize, 0..12u8).prop_map(|(tab, cell)| Turn::Draw(tab, cell)),
    ]
}

/// All that a store can reach, as its exported file.
fn within_reach(mut store: Store) -> Value {
    archive::export(&mut store, archive::Rows::default()).parse().unwrap()
}

/// What each tab can reach, and then what a new one could.
fn views(tabs: &[Tab; 2]) -> [Value; 3] {
    let [first, second] =
        tabs.each_ref().map(|tab| within_reach(tab.app.context().store.copy_onto(tab.device.copy())));
    [first, second, within_reach(Store::new(tabs[0].device.copy()))]
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Finds something that was within reach before, and no longer is.
fn find_loss<'a>(before: &'a Value, after: &Value) -> Option<&'a Value> {
    let same =
        |one: &Value, other: &Value, fields: &[&str]| fields.iter().all(|&field| one[field] == other[field]);
    let at_least = |new: &Value, old: &Value, field: &str| new[field].as_u64() >= old[field].as_u64();
    let lost = |path: &str, is_kept: &dyn Fn(&Value, &Value) -> bool| {
        let kept = list(after.pointer(path).unwrap());
        list(before.pointer(path).unwrap())
            .iter()
            .filter(|old| !kept.iter().any(|new| is_kept(new, old)))
            .collect::<Vec<_>>()
    };
    let finished = lost("/history/games", &|new, old| same(new, old, &["at", "mode", "score"]));
    // Nobody finishes a race here, so every best is a score.
    let bests = lost("/bests/games", &|new, old| {
        same(new, old, &["mode", "goal", "level"]) && at_least(new, old, "score")
    });
    let mut sets = lost("/shapes/sets", &|new, old| same(new, old, &["id"]) || same(new, old, &["code"]));
    sets.retain(|set| !list(&after["bin"]["items"]).iter().any(|item| item["thing"][1]["id"] == set["id"]));
    let mut unfinished = lost("/games", &|new, old| {
        same(&new["game"], &old["game"], &["id"]) && at_least(&new["game"], &old["game"], "effort")
    });
    unfinished.retain(|old| {
        let is_its_end =
            |end: &Value| end["mode"] == old["game"]["category"]["mode"] && at_least(end, &old["game"], "at");
        !list(&after["history"]["games"]).iter().any(is_its_end)
    });
    [finished, bests, sets, unfinished].concat().pop()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, ..config() })]

    #[test]
    fn no_game_best_or_set_of_shapes_is_ever_beyond_reach(turns in prop::collection::vec(turns(), 0..120)) {
        let first = Tab::new();
        let mut tabs = [Tab::open(&first.device, ""), first];
        let mut before = views(&tabs);
        for turn in turns {
            match turn.clone() {
                Turn::Take(tab, step) => take(&mut tabs[tab], step),
                Turn::Hear(tab) => tabs[tab].event(Event::StorageChanged),
                Turn::SetFull(is_full) => tabs[0].device.is_full.set(is_full),
                Turn::Lose(tab, mode) => {
                    tabs[tab].go_to_menu();
                    tabs[tab].lose(mode);
                }
                Turn::Draw(tab, cell) => {
                    tabs[tab].go(Route::Shapes(None));
                    tabs[tab].command::<ShapeEditor>(shapes::Command::Edit(Edit::Flip(cell)));
                }
            }
            // What could never be written is lost on a reload, and the page has warned of that.
            if let Turn::Take(tab, UserAction::Reload) = turn && tabs[tab].device.is_full.get() {
                before[tab] = before[2].clone();
            }
            let after = views(&tabs);
            for (before, after) in before.iter().zip(&after) {
                prop_assert_eq!(find_loss(before, after), None, "at {:?}", turn);
            }
            before = after;
        }
        tabs[0].device.is_full.set(false);
        tabs.iter_mut().for_each(Tab::reload);
        let [.., stored] = views(&tabs);
        for view in &before {
            prop_assert_eq!(find_loss(view, &stored), None);
        }
    }
}
