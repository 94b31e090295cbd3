//! The replay format: its size, what it forgives, what it refuses, and samples that must play the same for good.

use oorandom::Rand32;
use tetris_core::{Action, Fault, Game, Mode, Playback, Replay, Setup};

/// A game of `pieces` in which every key is held and waited for as a person would.
fn human_game(pieces: u32) -> Game {
    let mut game = Game::new(Setup::new(Mode::Zen, 1).validate().unwrap());
    let (mut random, mut time) = (Rand32::new(1), 0);
    while game.state().pieces() < pieces {
        let mut actions =
            [0; 3].map(|_| Action::ALL[[0, 1, 4, 5, 7][random.rand_range(0..5) as usize]]).to_vec();
        actions.push(Action::HardDrop);
        for action in actions {
            time += random.rand_range(20..400);
            game.key(action, true, time);
            time += random.rand_range(40..220);
            game.key(action, false, time);
        }
    }
    game
}

fn fault(text: &str) -> Fault {
    Replay::decode(text).unwrap_err().fault
}

#[test]
fn a_hundred_pieces_of_four_keys_fit_in_2000_characters() {
    let text = human_game(100).replay().encode().unwrap();
    assert!(text.len() <= 2000, "{}", text.len());
    assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)));
}

#[test]
fn a_replay_reads_the_same_however_it_is_pasted() {
    let game = human_game(10);
    let text = game.replay().encode().unwrap();
    let (head, tail) = text.split_at(40);
    for pasted in [
        format!("\u{feff} {head}\r\n  {tail}\n"),
        format!("https://example.org/play/?lang=zh#r={text}"),
        format!("<https://example.org/#r={head}%0A{tail}&from=chat>"),
        format!("\"{text}\"."),
        format!("look at https://example.org/#r={text} thanks"),
        format!("> look at https://example.org/#r={head}\n> {tail} and tell me"),
        format!("看这局：{text}，怎么样？"),
        format!("[my best](https://example.org/#r={text}) so far"),
        format!("{head}\u{200b}{tail}"),
        format!("`{text}`"),
        format!("```text\n{head}\n{tail}\n```"),
        format!("my best:\r\n~~~\r\nhttps://example.org/#r={text}\r\n~~~\r\nbeat it"),
        format!("{{\"replay\": \"{text}\", \"lines\": 40}}"),
    ] {
        assert_eq!(Replay::decode(&pasted).as_ref(), Ok(game.replay()), "{pasted}");
    }
}

#[test]
fn a_replay_that_is_cut_short_altered_or_newer_says_which() {
    let text = human_game(10).replay().encode().unwrap();
    (1..text.len()).for_each(|length| assert_eq!(fault(&text[..length]), Fault::ReplayCutShort, "{length}"));
    for index in 4..text.len() {
        let other = if &text[index..=index] == "A" { "B" } else { "A" };
        assert_eq!(
            fault(&[&text[..index], other, &text[index + 1..]].concat()),
            Fault::ReplayAltered,
            "{index}"
        );
    }
    assert_eq!(fault(&format!("{text}AAAA")), Fault::ReplayAltered);
    assert_eq!(fault(&text.replacen("fk1", "fk3", 1)), Fault::ReplayTooNew);
    assert_eq!(fault(&format!("look at {} thanks", &text[..40])), Fault::ReplayCutShort);
    assert_eq!(fault("hello"), Fault::NotAReplay);
    assert_eq!(fault(&"A".repeat(Replay::MAX_CHARS + 1)), Fault::ReplayTooLong);
}

#[test]
fn a_game_past_the_time_limit_says_so_rather_than_write_what_cannot_be_read() {
    let mut game = Game::new(Setup::new(Mode::Practice, 1).validate().unwrap());
    game.tick(Replay::MAX_HOURS * 3_600_000);
    assert!(Replay::decode(&game.replay().encode().unwrap()).is_ok());
    game.tick(Replay::MAX_HOURS * 3_600_000 + 1);
    assert_eq!(game.replay().encode().unwrap_err().fault, Fault::ReplayTooManyHours);
}

#[test]
fn seeking_through_checkpoints_agrees_with_playing_from_the_start() {
    let replay = human_game(1500).replay().clone();
    let (mut playback, mut random) = (Playback::new(replay.clone()), Rand32::new(2));
    for _ in 0..20 {
        let time = random.rand_range(0..replay.end());
        playback.seek(time);
        assert_eq!(playback.state(), replay.game_at(time).state());
        let pieces = random.rand_range(0..1500);
        playback.seek_piece(pieces);
        assert_eq!(playback.state().pieces(), pieces);
        assert_eq!(playback.state().board(), replay.game_after(playback.inputs_used()).state().board());
    }
}

/// Released replays. If this fails, players' links have broken: mend the code, never the samples.
#[test]
fn format_1_samples_play_as_they_always_have() {
    let samples: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../samples/replays-1.json")).unwrap();
    let mut modes = Vec::new();
    for sample in samples {
        let replay = Replay::decode(sample["replay"].as_str().unwrap()).unwrap();
        let game = replay.game_at(replay.end());
        assert_eq!(replay.encode().unwrap(), sample["replay"]);
        let played = serde_json::json!(game.state().snapshot());
        for field in ["time", "phase", "score", "lines", "pieces", "rows", "next"] {
            assert_eq!(played.get(field).unwrap(), &sample["state"][field], "{field}");
        }
        modes.push(replay.config().mode());
    }
    assert!(Mode::ALL.iter().all(|mode| modes.contains(mode)));
}
