//! The terms that the game uses, and what they mean.

use tetris_play::words::{Catalog, Text, text};

use crate::screens::lesson::{COURSE, Plan};

#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    /// The term's title and then its other spellings, with `; ` between them.
    words: Text,
    pub meaning: Text,
    /// An illustration, in the format that `Cells::from_picture` reads.
    pub picture: Option<&'static str>,
    lesson: Option<&'static str>,
}

const fn term(name: &'static str, words: Text, meaning: Text) -> Term {
    Term { name, words, meaning, picture: None, lesson: None }
}

impl Term {
    const fn drawn(self, picture: &'static str) -> Term {
        Term { picture: Some(picture), ..self }
    }

    const fn taught_in(self, lesson: &'static str) -> Term {
        Term { lesson: Some(lesson), ..self }
    }

    pub fn named(name: &str) -> Option<&'static Term> {
        GLOSSARY.iter().find(|term| term.name == name)
    }

    pub fn spellings(&self, catalog: &dyn Catalog) -> Vec<String> {
        self.words.say(catalog).split("; ").map(str::to_owned).collect()
    }

    pub fn title(&self, catalog: &dyn Catalog) -> String {
        self.spellings(catalog).swap_remove(0)
    }

    pub fn lesson(&self) -> Option<&'static Plan> {
        COURSE.iter().find(|plan| Some(plan.name) == self.lesson)
    }
}

/// The terms, roughly in the order in which a player meets them.
pub const GLOSSARY: &[Term] = &[
    term("pieces", text::TERM_PIECES, text::MEANING_PIECES)
        .drawn("I.OO.TTT..SS/I.OO..T..SS./I.........../I.ZZ...J.L../...ZZ..J.L../......JJ.LL."),
    term("stack", text::TERM_STACK, text::MEANING_STACK).taught_in("flat"),
    term("clear", text::TERM_CLEAR, text::MEANING_CLEAR)
        .drawn("....../X...../XXIIII/X.XXXX")
        .taught_in("moving"),
    term("quad", text::TERM_QUAD, text::MEANING_QUAD).drawn("XXXXXI/XXXXXI/XXXXXI/XXXXXI").taught_in("quads"),
    term("spin", text::TERM_SPIN, text::MEANING_SPIN).drawn("....../XX..../XTTTXX/XXTXXX").taught_in("spin"),
    term("mini", text::TERM_MINI, text::MEANING_MINI).drawn("....../T...../TT..../TXXXXX").taught_in("spin"),
    term("backToBack", text::TERM_BACK_TO_BACK, text::MEANING_BACK_TO_BACK).taught_in("backToBack"),
    term("combo", text::TERM_COMBO, text::MEANING_COMBO).taught_in("combos"),
    term("perfectClear", text::TERM_PERFECT_CLEAR, text::MEANING_PERFECT_CLEAR)
        .drawn("....../....../JIIIIL/JJJLLL"),
    term("ghost", text::TERM_GHOST, text::MEANING_GHOST).taught_in("ghost"),
    term("hold", text::TERM_HOLD, text::MEANING_HOLD).taught_in("hold"),
    term("queue", text::TERM_QUEUE, text::MEANING_QUEUE),
    term("softDrop", text::TERM_SOFT_DROP, text::MEANING_SOFT_DROP).taught_in("tucks"),
    term("hardDrop", text::TERM_HARD_DROP, text::MEANING_HARD_DROP).taught_in("moving"),
    term("lock", text::TERM_LOCK, text::MEANING_LOCK),
    term("well", text::TERM_WELL, text::MEANING_WELL).drawn("XXX.../XXXXX./XXXXX./XXXXX.").taught_in("quads"),
    term("hole", text::TERM_HOLE, text::MEANING_HOLE)
        .drawn("....../.IIII./XX.XXX/XXXXX.")
        .taught_in("mending"),
    term("tuck", text::TERM_TUCK, text::MEANING_TUCK).drawn("....../XX..../OO..XX/OO..XX").taught_in("tucks"),
    term("kick", text::TERM_KICK, text::MEANING_KICK).drawn("....../....../XXSSXX/XSSXXX").taught_in("kicks"),
    term("srs", text::TERM_SRS, text::MEANING_SRS).taught_in("kicks"),
    term("garbage", text::TERM_GARBAGE, text::MEANING_GARBAGE)
        .drawn("IIII../XXXX.X/XXXX.X/X.XXXX")
        .taught_in("garbage"),
    term("dig", text::TERM_DIG, text::MEANING_DIG).taught_in("digging"),
    term("attack", text::TERM_ATTACK, text::MEANING_ATTACK).taught_in("garbage"),
    term("league", text::TERM_LEAGUE, text::MEANING_LEAGUE),
    term("surge", text::TERM_SURGE, text::MEANING_SURGE).taught_in("backToBack"),
    term("topOut", text::TERM_TOP_OUT, text::MEANING_TOP_OUT).taught_in("flat"),
    term("level", text::TERM_LEVEL, text::MEANING_LEVEL),
    term("finesse", text::TERM_FINESSE, text::MEANING_FINESSE),
    term("handling", text::TERM_HANDLING, text::MEANING_HANDLING),
    term("das", text::TERM_DAS, text::MEANING_DAS),
    term("arr", text::TERM_ARR, text::MEANING_ARR),
    term("dcd", text::TERM_DCD, text::MEANING_DCD),
    term("dropGuard", text::TERM_DROP_GUARD, text::MEANING_DROP_GUARD),
    term("bounceGuard", text::TERM_BOUNCE_GUARD, text::MEANING_BOUNCE_GUARD),
    term("sdf", text::TERM_SDF, text::MEANING_SDF),
    term("frame", text::TERM_FRAME, text::MEANING_FRAME),
    term("pace", text::TERM_PACE, text::MEANING_PACE),
    term("keys", text::TERM_KEYS, text::MEANING_KEYS),
    term("attackRate", text::TERM_ATTACK_RATE, text::MEANING_ATTACK_RATE).taught_in("garbage"),
    term("quadRate", text::TERM_QUAD_RATE, text::MEANING_QUAD_RATE).taught_in("quads"),
    term("drought", text::TERM_DROUGHT, text::MEANING_DROUGHT),
    term("burn", text::TERM_BURN, text::MEANING_BURN),
    term("transition", text::TERM_TRANSITION, text::MEANING_TRANSITION),
    term("adjustment", text::TERM_ADJUSTMENT, text::MEANING_ADJUSTMENT),
    term("split", text::TERM_SPLIT, text::MEANING_SPLIT),
    term("accuracy", text::TERM_ACCURACY, text::MEANING_ACCURACY),
    term("inaccuracy", text::TERM_INACCURACY, text::MEANING_INACCURACY),
    term("mistake", text::TERM_MISTAKE, text::MEANING_MISTAKE),
    term("blunder", text::TERM_BLUNDER, text::MEANING_BLUNDER),
    term("streak", text::TERM_STREAK, text::MEANING_STREAK),
    term("replay", text::TERM_REPLAY, text::MEANING_REPLAY),
    term("fumen", text::TERM_FUMEN, text::MEANING_FUMEN),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_that_is_named_exists_and_every_picture_is_a_rectangle() {
        for term in GLOSSARY {
            assert_eq!(term.lesson().map(|plan| plan.name), term.lesson);
        }
        let pictures = GLOSSARY.iter().filter_map(|term| term.picture);
        for picture in pictures.chain(COURSE.iter().map(|plan| plan.picture)) {
            assert!(picture.split('/').all(|row| Some(row.len()) == picture.find('/')), "{picture}");
        }
    }
}
