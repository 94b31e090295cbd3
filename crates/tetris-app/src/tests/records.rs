//! Records, and how a result compares with them.

use serde_json::{Value, json};
use tetris_core::Mode;
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::settings::Environment;
use tetris_play::settings::address::Address;
use tetris_play::words::Message;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::{Route, Verdict};
use crate::screens::Page;
use crate::screens::records::{Command, Records, Totals};
use crate::screens::result::ResultScreen;
use crate::screens::result::details::{Bar, Details};
use crate::stats::chart::progress::{DateStyle, Measure};
use crate::stats::chart::{Chart, FULL, Trace};
use crate::store::records::{self, Record};

const DAY_MS: u64 = 86_400_000;

fn say(message: &Message) -> String {
    message.say(&*english())
}

fn zen(score: u64) -> Value {
    json!({ "mode": "zen", "ranked": true, "done": false, "score": score, "lines": 4, "pieces": 30, "time": 20_000 })
}

fn with(mut game: Value, changes: Value) -> Value {
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

fn sprint(time: u64) -> Value {
    with(zen(0), json!({ "mode": "sprint", "goal": 40, "done": true, "time": time }))
}

/// Records these games, a day apart unless they have dates. Returns a tab on that device, and the last game.
fn after(games: impl IntoIterator<Item = Value>) -> (Tab, Record) {
    let device = FakeDevice::with(&[]);
    let mut store = crate::store::Store::new(device.clone());
    let kept = (1..).zip(games).map(|(day, game)| {
        let record: Record = serde_json::from_value(with(json!({ "at": day * DAY_MS }), game)).unwrap();
        records::keep(&mut store, &record);
        record
    });
    let last = kept.fold(None, |_, record| Some(record)).unwrap();
    (Tab::open(&device, ""), last)
}

fn details(tab: &Tab, game: &Record) -> Details {
    let store = crate::store::Store::new(tab.device.clone());
    let address = Address::default();
    Details::of(
        &mut crate::Context::new(tab.device.clone(), store, Environment::default(), address, english(), 0.0),
        game,
        None,
        0,
    )
}

fn words(details: &Details) -> String {
    let parts = details.comparison.iter().flat_map(|it| [Some(&it.headline), it.remark.as_ref()]);
    parts.flatten().map(say).collect::<Vec<_>>().join(" | ")
}

/// What is said of the last of these games.
fn verdict(games: impl IntoIterator<Item = Value>) -> String {
    let (tab, last) = after(games);
    words(&details(&tab, &last))
}

fn strip(games: impl IntoIterator<Item = Value>) -> Vec<Bar> {
    let (tab, last) = after(games);
    details(&tab, &last).comparison.unwrap().strip
}

#[test]
fn a_score_is_set_against_the_best_and_the_average() {
    for (scores, expected) in [
        (&[500][..], "Your first result of this kind | Now you have something to beat."),
        (&[0], "Score some points to set a record"),
        (&[500, 1750], "1,250 better than your old best, 500 | 250% above your last result."),
        (&[500, 500], "Level with your best | Level with your last result."),
        (&[900, 100, 800, 200, 600], "Your 3rd best of 5 | 20% above the average of your last 4."),
        (&[900, 800, 700, 400], "500 from your best | 50% below the average of your last 3."),
    ] {
        assert_eq!(verdict(scores.iter().copied().map(zen)), expected);
    }
    assert!(verdict((1..=30).chain([19]).map(zen)).starts_with("Your 12th best of 31"));
}

#[test]
fn in_a_race_less_is_better_and_other_goals_do_not_count() {
    let short = with(sprint(9000), json!({ "goal": 20 }));
    let games = [sprint(80_000), short, sprint(60_000)];
    assert_eq!(
        verdict(games.clone()),
        "20.000 s better than your old best, 1:20.000 | 25% faster than your last result."
    );
    assert_eq!(strip(games), [Some(75), Some(100)]);
}

#[test]
fn an_unfinished_sprint_says_where_it_was_heading() {
    let lost = |lines| with(sprint(30_000), json!({ "done": false, "lines": lines }));
    assert_eq!(verdict([lost(0)]), "Reach the goal to set a time");
    assert_eq!(
        verdict([lost(4), lost(10)]),
        "Further than your last tries | At this pace you would have finished in about 2:00."
    );
    assert_eq!(strip([sprint(50_000), lost(3)]), [Some(100), None]);
}

#[test]
fn an_unranked_game_has_no_rank_and_is_not_counted_later() {
    let hinted = with(zen(900), json!({ "ranked": false }));
    assert_eq!(verdict([hinted.clone()]), "");
    assert_eq!(verdict([zen(600), hinted.clone()]), "");
    assert!(verdict([hinted, zen(600)]).starts_with("Your first"));
}

#[test]
fn versus_counts_rounds_and_suggests_another_bot() {
    let round =
        |bot, is_won| with(zen(0), json!({ "mode": "versus", "ranked": false, "bot": bot, "done": is_won }));
    let rounds =
        [round(3, false), round(5, false), round(3, true), round(3, true), round(3, true), round(3, true)];
    assert_eq!(verdict(rounds), "Latest rounds with this bot: 4 won of 5 | You are ready for Bot 4.");
    assert_eq!(verdict(vec![round(1, false); 4]), "Latest rounds with this bot: 0 won of 4");
}

#[test]
fn a_match_that_was_played_is_found_in_the_history() {
    let mut tab = Tab::new();
    tab.play(Mode::Versus);
    while tab.app.screen::<ResultScreen>().is_none() {
        tab.press("Space Space Space");
        tab.answer();
        tab.elapse(100);
    }
    assert!(
        words(&tab.screen::<ResultScreen>().details).starts_with("Latest rounds with this bot: 0 won of")
    );
}

#[test]
fn a_long_history_is_not_read_and_the_words_say_so() {
    let old_best = || [zen(9000)].into_iter().chain((0..2000).map(|_| zen(100)));
    let (tab, last) = after(old_best().chain([zen(300), zen(200)]));
    tab.device.traffic.set(0);
    assert!(words(&details(&tab, &last)).starts_with("The 2nd best of your last 53"));
    assert!(tab.device.traffic.get() < 10_000);
    assert!(verdict(old_best().chain([zen(9500)])).starts_with("500 better than your old best, 9,000"));
}

#[test]
fn a_result_says_the_same_when_it_is_opened_again() {
    let (mut tab, _) = after([with(zen(10), json!({ "mode": "classic" }))]);
    tab.play(Mode::Classic);
    while tab.app.screen::<ResultScreen>().is_none() {
        tab.key("ArrowDown", false);
        tab.key("ArrowDown", true);
        tab.elapse(1000);
    }
    let first = words(&tab.screen::<ResultScreen>().details);
    assert!(first.contains("better than your old best, 10"), "{first}");
    Tab::open(&tab.device, "").lose(Mode::Marathon);
    let game = GameSpec::resumed(
        tab.screen::<ResultScreen>().result.game.replay().clone(),
        Conditions { ranked: true, ..Conditions::default() },
    );
    tab.go(Route::Result(game, Verdict::NewBest));
    assert_eq!(words(&tab.screen::<ResultScreen>().details), first);
    tab.open_page(Page::Records);
    assert_eq!(tab.screen::<Records>().bests.0.len(), 2, "a best that was beaten is not listed");
}

fn records_of(games: impl IntoIterator<Item = Value>) -> Tab {
    let mut tab = after(games).0;
    tab.open_page(Page::Records);
    tab
}

fn chart(tab: &Tab) -> Chart {
    let calendar = |ms: u64, style| {
        Some(match style {
            DateStyle::Year => format!("year {}", ms / DAY_MS / 365),
            DateStyle::Time => format!("ms {}", ms % DAY_MS),
            DateStyle::Day | DateStyle::Date | DateStyle::DateAndTime => format!("day {}", ms / DAY_MS),
        })
    };
    tab.screen::<Records>().progress(&calendar).unwrap()
}

fn dates(chart: &Chart) -> Vec<String> {
    chart.x.iter().map(|tick| say(&tick.lines[0])).collect()
}

#[test]
fn games_are_charted_in_the_order_of_play_whatever_the_clock_said() {
    let on = |day: u64, score| with(zen(score), json!({ "at": day * DAY_MS }));
    let chart = chart(&records_of([on(9, 100), on(2, 500), on(5, 300)]));
    assert_eq!(dates(&chart), ["day 9", "day 2", "day 5"]);
    assert_eq!(chart.readings.iter().map(|it| it.at).collect::<Vec<_>>(), [(0, 0), (500, FULL), (FULL, 500)]);
    let (trace, corners) = &chart.lines[0];
    assert_eq!((*trace, corners[1], corners[5]), (Trace::Best, (500, 0), (FULL, FULL)));
}

#[test]
fn games_of_one_day_are_marked_with_their_times() {
    let chart = chart(&records_of([7, 8].map(|ms| with(zen(5), json!({ "at": DAY_MS + ms })))));
    assert_eq!(
        (say(&chart.title), dates(&chart)),
        ("Score · day 1".into(), vec!["ms 7".into(), "ms 8".into()])
    );
}

#[test]
fn many_games_are_totalled_and_charted_in_groups() {
    let mut tab = records_of((1..=1000).map(zen));
    let totals = Totals { games: 1000, ms: 20_000_000, lines: 4000, pieces: 30_000 };
    assert_eq!(tab.screen::<Records>().totals(), totals);
    assert_eq!(say(&chart(&tab).readings[0].when), "Game 951 · day 951");
    tab.command::<Records>(Command::ChartAll(true));
    let readings = chart(&tab).readings;
    assert_eq!(readings.len(), 100);
    assert_eq!(
        [&readings[99].value, &readings[99].when].map(say),
        ["995", "Average of games 991–1,000 · day 1000"]
    );
    tab.command::<Records>(Command::Measure(Measure::Pace));
    assert_eq!(say(&chart(&tab).readings[0].value), "1.50");
}

#[test]
fn the_largest_figures_that_can_be_stored_upset_nothing() {
    let most = u32::MAX;
    let huge = |score| with(zen(score), json!({ "pieces": most, "time": 0, "lines": most }));
    let games = || (0..60).map(|game| huge(if game % 2 == 0 { (1 << 53) - 1 } else { game }));
    assert!(verdict(games()).contains("from your best"));
    assert!(chart(&records_of(games())).readings.iter().all(|reading| reading.at.1 <= FULL));
}
