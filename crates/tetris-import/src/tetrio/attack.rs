//! TETR.IO's attack options, read into the core's [`Scoring`].

use tetris_core::modern::{
    Attack, Chain, ComboBonus, LockResult, Multiplier, Overtime, Scoring, Spin, Spins, StreakBonus, Surge,
};

use super::dialect::Dialect;
use super::growth::GrowingAmount;
use super::random::Random;
use crate::Refusal;
use crate::json::Object;

const COMBO_TABLES: [(&str, ComboBonus); 4] = [
    ("multiplier", ComboBonus::Multiplied),
    ("none", ComboBonus::Added([0; 13])),
    ("classic guideline", ComboBonus::Added([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5])),
    ("modern guideline", ComboBonus::Added([0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3])),
];
/// This unit is fine enough to keep the rounding error in a summed multiplier, and coarse enough to read 0.7 as seven
/// tenths.
const MULTIPLIER_UNIT: f64 = 1e15;

/// The rules of attack, and the chain of clears so far.
#[derive(Clone, Copy)]
pub struct Attacker {
    pub scoring: Scoring,
    pub multiplier: GrowingAmount,
    /// Whether a fraction of a row is taken as the chance of sending one more.
    rounds_by_chance: bool,
    /// What a perfect clear adds to the streak.
    perfect_streak: u32,
    /// Whether a quad or a spin that is also a perfect clear adds to the streak as both.
    perfect_counts_twice: bool,
    /// Whether every perfect clear gets the streak's bonus.
    perfect_gets_bonus: bool,
    chain: Chain,
}

impl Attacker {
    pub fn read(options: &Object, spins: Spins) -> Result<Attacker, Refusal> {
        let small = |name, default: u8| options.amount_or(name, default.into(), 255.0).map(|it| it as u8);
        let multiplier =
            GrowingAmount::read(options, ["garbagemultiplier", "garbageincrease", "garbagemargin"], 1.0)?;
        let pays_perfect = options.flag_or("allclears", true)?;
        let perfect_streak = if pays_perfect { small("allclear_b2b", 0)?.into() } else { 0 };
        let surge = Surge { above: small("b2bcharge_at", 4)?, base: small("b2bcharge_base", 0)? };

        let mut scoring = if spins == Spins::T { Scoring::SEASON_1 } else { Scoring::LEAGUE };
        scoring.streak_bonus =
            if options.flag_or("b2bchaining", false)? { StreakBonus::Growing } else { StreakBonus::One };
        scoring.combo_bonus = options.choice("combotable", &COMBO_TABLES)?;
        scoring.perfect = if pays_perfect { small("allclear_garbage", 10)? } else { 0 };
        scoring.perfect_is_hard = perfect_streak > 0;
        scoring.grey_bonus = options.flag_or("garbagespecialbonus", false)?.into();
        scoring.surge = options.flag_or("b2bcharging", false)?.then_some(surge);
        scoring.opening_pieces = small("openerphase", 0)?;
        scoring.overtime = (multiplier.per_second > 0.0).then_some(Overtime {
            after_seconds: (multiplier.after_frames / 60.0) as u16,
            thousandths_a_second: (multiplier.per_second * 1000.0).round() as u16,
        });
        Ok(Attacker {
            scoring,
            multiplier,
            rounds_by_chance: options.choice("roundmode", &[("down", false), ("rng", true)])?,
            perfect_streak,
            perfect_counts_twice: options.flag_or("allclear_b2b_dupes", true)?,
            perfect_gets_bonus: options.flag_or("allclear_b2b_sends", false)?,
            chain: Chain::default(),
        })
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn attack(&mut self, result: LockResult, dialect: Dialect, random: &mut Random) -> Attack {
        let mut scoring = self.scoring;
        if dialect == Dialect::Port {
            scoring.lines[Spin::Mini as usize][3] = scoring.lines[Spin::Full as usize][3];
        }
        // The scoring adds one to a streak. Whatever else a perfect clear adds comes before that.
        let mut withheld = 0;
        if result.perfect && self.perfect_streak > 0 {
            let is_client = dialect == Dialect::Client;
            let counts_twice = is_client && self.perfect_counts_twice && result.is_quad_or_spin();
            self.chain.streak += self.perfect_streak - 1 + u32::from(counts_twice);
            if is_client && !self.perfect_gets_bonus && !counts_twice {
                withheld = std::mem::take(&mut self.chain.streak);
            }
        }
        let (before, times) = (self.chain, self.multiplier.value);
        let multiplier =
            Multiplier { times: (times * MULTIPLIER_UNIT).round() as u64, over: MULTIPLIER_UNIT as u64 };
        let mut attack = scoring.attack(&mut self.chain, result, multiplier);
        self.chain.streak += withheld;
        if self.rounds_by_chance {
            let mut one_more = |rows: f64| u32::from(rows.fract() > 0.0 && random.fraction() < rows.fract());
            attack.own += one_more(scoring.own_millionths(before, result) as f64 / 1e6 * times);
            attack.perfect += one_more(if result.perfect { f64::from(scoring.perfect) * times } else { 0.0 });
        }
        attack
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUAD: LockResult = LockResult { lines: 4, spin: Spin::None, perfect: false, cleared_grey: false };
    const SINGLE: LockResult = LockResult { lines: 1, ..QUAD };

    fn attacker(options: &str) -> Attacker {
        Attacker::read(&Object::parse(options).unwrap(), Spins::Immobile).unwrap()
    }

    fn attacks(options: &str, dialect: Dialect, clears: &[LockResult]) -> Vec<u32> {
        let (mut attacker, mut random) = (attacker(options), Random::new(20_240_607));
        let apart = |&clear: &LockResult| {
            attacker.attack(LockResult::default(), dialect, &mut random);
            attacker.attack(clear, dialect, &mut random).total()
        };
        clears.iter().map(apart).collect()
    }

    #[test]
    fn the_dialects_differ_on_a_mini_of_four_lines() {
        let mini = [LockResult { spin: Spin::Mini, ..QUAD }];
        assert_eq!(
            [Dialect::Port, Dialect::Client].map(|dialect| attacks("{}", dialect, &mini)),
            [[10], [4]]
        );
    }

    #[test]
    fn the_dialects_differ_on_the_streak_of_a_perfect_clear() {
        let options = r#"{"allclear_b2b":1,"allclear_garbage":5,"b2bcharging":true,"b2bcharge_at":0}"#;
        let clears = [LockResult { perfect: true, ..QUAD }, LockResult { perfect: true, ..SINGLE }, SINGLE];
        assert_eq!(attacks(options, Dialect::Port, &clears), [4 + 5, 1 + 5, 2]);
        assert_eq!(attacks(options, Dialect::Client, &clears), [4 + 1 + 5, 5, 3]);
    }

    #[test]
    fn a_multiplier_is_read_as_it_is_written() {
        let perfect = [LockResult { perfect: true, ..SINGLE }];
        assert_eq!(attacks(r#"{"garbagemultiplier":0.7}"#, Dialect::Port, &perfect), [7]);
    }

    #[test]
    fn the_multiplier_grows_after_its_margin() {
        let mut attacker = attacker(r#"{"garbagemargin":10800,"garbageincrease":0.008}"#);
        (1..=10_800 + 65 * 60).for_each(|frame| attacker.multiplier.enter(frame));
        assert_eq!(attacker.attack(QUAD, Dialect::Port, &mut Random::new(1)).total(), 6);
    }

    #[test]
    fn a_fraction_may_be_rounded_by_chance() {
        let doubles = [LockResult { lines: 2, ..QUAD }; 4];
        // The generator gives 0.4, 0.6, 0.3 and 0.0, and a little more.
        assert_eq!(
            attacks(r#"{"garbagemultiplier":0.5,"roundmode":"rng"}"#, Dialect::Port, &doubles),
            [1, 0, 1, 1]
        );
    }
}
