//! The course, played with keys.

use tetris_core::{Action, Mode};
use tetris_play::cells::Style;
use tetris_play::input::Focus;
use tetris_play::input::gamepad::Button;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::learn::{self, Learn};
use crate::screens::lesson::{COURSE, ControlHint, Help, Instruction, Lesson, Phase};

const INSTANT: &str = r#""handling":{"das":60,"arr":0,"softDrop":0},"kicks":"srs+""#;

fn with_settings(fields: &str) -> Tab {
    Tab::open(&FakeDevice::with(&[("settings", &format!(r#"{{"version":1,{fields}}}"#))]), "")
}

fn key_for(action: Action) -> &'static str {
    ["ArrowLeft", "ArrowRight", "ArrowDown", "Space", "ArrowUp", "KeyZ", "KeyA", "KeyC"][action as usize]
}

/// One letter a press: `<` `>` move, `x` `z` turn, `c` holds, `v` soft drops to the bottom and `!` hard drops.
fn play(tab: &mut Tab, presses: &str) {
    for symbol in presses.chars().filter(|&symbol| symbol != ' ') {
        let key = key_for(Action::ALL["<>v!xzac".find(symbol).unwrap()]);
        if symbol == '!' {
            tab.look();
        }
        tab.key(key, true);
        tab.elapse(if symbol == 'v' { 600 } else { 0 });
        tab.key(key, false);
    }
}

/// For each step of each lesson, a solution that was worked out apart from the guide.
const SOLUTIONS: [(&str, &[&str]); 14] = [
    ("moving", &["<<<<!", ">>>!", ">>>! <<!"]),
    ("turning", &["x>>!", "xx<<!", "x<<<<! z>>>>>!"]),
    ("hold", &["cx>>>>!", "c<<<<! cxx>!", "c<! cxx>>>!"]),
    ("ghost", &[">>>!", "x<<!", "x<<<<! >>>!"]),
    ("flat", &["<<! >>>!", "<<<! >>>>! xx>!", ">>! <! >>>>!"]),
    ("quads", &["x>>>>!", "<<<<! xx>>>! x>>>>!", "xx<<! xx>>>! x>>>>!"]),
    ("mending", &[">>>!", "<<<<! xx>>>!", "xx>! <<<!"]),
    ("digging", &["xx<<! xx>>>>!", "xx>>>! x<<<<<! xx!", "xx<<! xx>! xx>>>>!"]),
    ("tucks", &["<<v<<!", ">>v>! x!", "<<v<!"]),
    ("kicks", &["x<vx!", "<v<x!", "x>>vx!"]),
    ("spin", &["xvx!", "z>>vz!", "<<! xvx!", "<! x>>vx!"]),
    ("backToBack", &["x>>>>! x>>>>!", "xvx! x>>>>!", "x>>>>! <! x>>>>!"]),
    ("combos", &[">>>>! >>>>! >>>>!", ">>>! >>>>! >>>!", "! <! x!"]),
    ("garbage", &["x>>>>!", "<<<<! x>>>>!", "! >>>! x<<<<!"]),
];

fn lesson(tab: &Tab) -> &Lesson {
    tab.screen()
}

fn status(tab: &Tab) -> String {
    lesson(tab).status.as_ref().map(|status| status.message.say(&*english())).unwrap_or_default()
}

fn instruction(tab: &Tab) -> String {
    let Instruction { sign, words, .. } = lesson(tab).instruction(tab.app.context());
    let words = words.say(&*english());
    match sign {
        Some(ControlHint::Label(label)) => format!("[{}] {words}", label.say(&*english())),
        _ => words,
    }
}

fn open_step(name: &str, step: usize) -> Tab {
    let mut tab = Tab::new();
    tab.go(Route::Lesson(name.into()));
    let (_, solutions) = SOLUTIONS.iter().find(|(known, _)| *known == name).unwrap();
    for solution in &solutions[..step] {
        play(&mut tab, &format!("{solution}!"));
    }
    tab
}

/// Goes from the Learn screen through every step, with `solve`, and into the game that follows.
fn take_course(tab: &mut Tab, solve: impl Fn(&mut Tab, &str)) {
    tab.open_page(Page::Learn);
    tab.command::<Learn>(learn::Command::GoOn);
    for (name, solutions) in SOLUTIONS {
        assert_eq!((lesson(tab).plan().name, lesson(tab).plan().steps.len()), (name, solutions.len()));
        for (step, solution) in solutions.iter().enumerate() {
            solve(tab, solution);
            assert_eq!(lesson(tab).phase, Phase::Passed, "{name} {step}: {}", status(tab));
            play(tab, "!");
        }
    }
    assert_eq!(tab.state().config().mode(), Mode::Marathon);
}

#[test]
fn every_lesson_is_solved_with_keys_at_any_handling_and_progress_is_kept() {
    let instant = with_settings(INSTANT);
    assert_eq!(instant.app.context().settings.handling.soft_drop, 0);
    for mut tab in [Tab::new(), instant] {
        take_course(&mut tab, play);
        tab.reload();
        tab.open_page(Page::Learn);
        assert_eq!(tab.screen::<Learn>().passed, [true; COURSE.len()]);
    }
}

#[test]
fn the_instructions_lead_through_every_step_even_with_one_way_to_turn() {
    let one_way = with_settings(r#""bindings":{"rotateCcw":[]}"#);
    assert_eq!(one_way.app.context().settings.bindings.control("KeyZ", None), None);
    for mut tab in [Tab::new(), with_settings(INSTANT), one_way] {
        take_course(&mut tab, |tab, _| {
            tab.press("KeyH KeyR");
            for _ in 0..100 {
                if lesson(tab).phase == Phase::Trying {
                    let press = lesson(tab).instruction(tab.app.context()).press;
                    tab.press(key_for(press.expect("the guide is lost")));
                }
            }
        });
    }
}

#[test]
fn dropping_pieces_blindly_passes_no_step_and_the_position_comes_back() {
    take_course(&mut Tab::new(), |tab, solution| {
        let position = tab.state().board().clone();
        while lesson(tab).phase == Phase::Trying {
            play(tab, "!");
        }
        assert!(matches!(lesson(tab).phase, Phase::Missed { .. }), "{solution}");
        tab.elapse(1300);
        assert_eq!((tab.state().board(), tab.state().pieces()), (&position, 0));
        assert!(!status(tab).is_empty());
        play(tab, solution);
    });
}

#[test]
fn a_miss_is_told_what_went_wrong() {
    let misses = [
        ("moving", 0, "<<<!", "No row is full yet. Move"),
        ("turning", 1, "z<<!", "Close: 1 of 2 rows. Turn"),
        ("hold", 0, "x>>>>!", "Close: 1 of 2 rows. Hold"),
        ("flat", 0, "<<<!", "That left a hole"),
        ("flat", 2, "x<<<<! >>>>! !", "That left a hole"),
        ("quads", 1, ">>>>!", "That blocked the well"),
        ("tucks", 0, "<<!", "A hole is still there. Soft drop"),
        ("spin", 0, "x!", "A clear, but no T-spin"),
        ("spin", 0, "xvxx!", "So close"),
        ("backToBack", 1, "x!", "A small clear breaks"),
        ("combos", 0, ">>>>! !", "That piece cleared nothing"),
        ("garbage", 0, "!", "Nothing cleared, so the garbage rose"),
    ];
    for (name, step, presses, words) in misses {
        let mut tab = open_step(name, step);
        play(&mut tab, presses);
        assert!(status(&tab).starts_with(words), "{name} {step}: {}", status(&tab));
    }
}

#[test]
fn another_way_to_the_goal_counts() {
    for (name, step, presses) in
        [("moving", 2, "c<<! c>>>!"), ("flat", 0, "<<! >>>>!"), ("spin", 2, ">! zvz!")]
    {
        let mut tab = open_step(name, step);
        play(&mut tab, presses);
        assert_eq!(lesson(&tab).phase, Phase::Passed, "{name}: {}", status(&tab));
    }
}

#[test]
fn lessons_begin_guided_and_end_unguided() {
    for plan in COURSE {
        let helps: Vec<_> = plan.steps.iter().map(|step| step.help).collect();
        assert!((2..=4).contains(&helps.len()) && helps.is_sorted_by(|a, b| a >= b), "{}", plan.name);
        assert_eq!((helps[0], helps[helps.len() - 1]), (Help::Presses, Help::None), "{}", plan.name);
    }
}

#[test]
fn a_press_after_a_miss_retries_at_once_and_two_misses_bring_the_outline() {
    let mut tab = open_step("ghost", 1);
    play(&mut tab, ">>>!");
    assert_eq!(lesson(&tab).mark().map(|(_, style)| style), Some(Style::Crossed));
    play(&mut tab, "!");
    assert_eq!((lesson(&tab).phase, tab.state().pieces(), lesson(&tab).mark()), (Phase::Trying, 0, None));
    play(&mut tab, "! x");
    assert_eq!(lesson(&tab).mark().map(|(_, style)| style), Some(Style::Suggested));
    play(&mut tab, "<<!");
    assert_eq!(lesson(&tab).phase, Phase::Passed);
}

#[test]
fn show_me_plays_the_solution_but_does_not_pass_the_step() {
    let mut tab = open_step("spin", 3);
    tab.press("KeyH");
    for _ in 0..200 {
        tab.elapse(if matches!(lesson(&tab).phase, Phase::Showing { .. }) { 100 } else { 0 });
    }
    assert_eq!(tab.state().last_lock().map(|lock| lock.clear.attack), Some(4));
    tab.elapse(1300);
    assert_eq!((lesson(&tab).phase, tab.state().pieces()), (Phase::Trying, 0));
    tab.back();
    tab.open_page(Page::Learn);
    assert!(!tab.screen::<Learn>().passed.contains(&true));
}

#[test]
fn the_instruction_names_the_players_own_key_and_says_when_the_way_is_lost() {
    let mut tab = with_settings(r#""bindings":{"left":["KeyJ"]}"#);
    tab.go(Route::Lesson("moving".into()));
    assert_eq!(instruction(&tab), "[J] Left");
    tab.press("KeyJ KeyJ KeyJ KeyJ");
    assert_eq!(instruction(&tab), "[Space] Hard drop");
    let mut tab = open_step("hold", 1);
    play(&mut tab, "c<<<<! ");
    assert_eq!(instruction(&tab), "[C] Hold");
    let mut tab = open_step("flat", 0);
    play(&mut tab, "c");
    assert!(instruction(&tab).starts_with("No way from here"));
}

#[test]
fn the_instruction_follows_the_player_to_a_gamepad() {
    let mut tab = open_step("turning", 0);
    assert_eq!(instruction(&tab), "[↑] Turn right");
    tab.happen(|app| _ = app.press_pad(Button::RIGHT, Focus::Page));
    assert_eq!(instruction(&tab), "[B] Turn right");
}

#[test]
fn garbage_waits_and_then_rises() {
    let mut tab = open_step("garbage", 2);
    let garbage = |tab: &Tab| (tab.state().modern().unwrap().incoming(), tab.state().board().grey_rows());
    assert_eq!(garbage(&tab), (3, 0));
    play(&mut tab, "!");
    assert_eq!(garbage(&tab), (2, 0));
    play(&mut tab, ">>>!");
    assert_eq!(garbage(&tab), (0, 2));
}

#[test]
fn an_unknown_lesson_is_refused_and_unknown_progress_is_kept() {
    let mut tab =
        Tab::open(&FakeDevice::with(&[("course", r#"{"version":1,"passed":["moving","later"]}"#)]), "");
    tab.go(Route::Lesson("later".into()));
    assert_eq!(tab.notice(), "There is no such lesson.");
    tab.open_page(Page::Learn);
    tab.command::<Learn>(learn::Command::GoOn);
    play(&mut tab, &SOLUTIONS[1].1.join("!"));
    tab.back();
    assert_eq!(tab.screen::<Learn>().next().map(|plan| plan.name), Some("hold"));
    assert_eq!(tab.device.document("course")["passed"], serde_json::json!(["moving", "later", "turning"]));
}

#[test]
fn a_double_press_neither_wipes_a_steps_result_nor_drops_the_next_steps_piece() {
    let mut tab = open_step("moving", 0);
    play(&mut tab, "<<<<");
    tab.press("Space Space");
    assert_eq!((lesson(&tab).phase, lesson(&tab).step_index), (Phase::Passed, 0));
    tab.look();
    tab.press("Space Space");
    assert_eq!((lesson(&tab).step_index, tab.state().pieces()), (1, 0));
}
