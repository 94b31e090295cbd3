//! The lessons, in order. `docs/contributors/architecture.md` says how to add one.

use tetris_play::words::text;

use super::goal::Goal;
use super::step::{Help, LessonStep, Plan};

pub const COURSE: &[Plan] = &[
    MOVING,
    TURNING,
    HOLD,
    GHOST,
    FLAT,
    QUADS,
    MENDING,
    DIGGING,
    TUCKS,
    KICKS,
    SPIN,
    BACK_TO_BACK,
    COMBOS,
    GARBAGE,
];

#[rustfmt::skip]
const MOVING: Plan = Plan {
    name: "moving",
    title: text::COURSE_MOVING,
    gist: text::GIST_MOVING,
    tip: text::TIP_MOVING,
    picture: "..OO../..OO../....../....../XX..XX/XX..XX",
    steps: &[
        LessonStep { words: text::STEP_MOVING1, help: Help::Presses, goal: Goal::Lines(1), queue: "O", diagram: &[
            "11........",
            "11XXXXXXXX",
        ] },
        LessonStep { words: text::STEP_MOVING2, help: Help::Presses, goal: Goal::Lines(1), queue: "I", diagram: &[
            "XX........",
            "XXXXXX1111",
        ] },
        LessonStep { words: text::STEP_MOVING3, help: Help::None, goal: Goal::Lines(1), queue: "OI", diagram: &[
            ".......11.",
            "X2222XX11X",
        ] },
    ],
};

#[rustfmt::skip]
const TURNING: Plan = Plan {
    name: "turning",
    title: text::COURSE_TURNING,
    gist: text::GIST_TURNING,
    tip: text::TIP_TURNING,
    picture: "....../.TTT../..T.../....../X...XX/XX.XXX",
    steps: &[
        LessonStep { words: text::STEP_TURNING1, help: Help::Presses, goal: Goal::Lines(2), queue: "I", diagram: &[
            ".......1..",
            ".......1..",
            "XXXXXXX1XX",
            "XXXXXXX1XX",
        ] },
        LessonStep { words: text::STEP_TURNING2, help: Help::Presses, goal: Goal::Lines(2), queue: "T", diagram: &[
            "......XX..",
            "X111XXXXXX",
            "XX1XXXXXXX",
        ] },
        LessonStep { words: text::STEP_TURNING3, help: Help::None, goal: Goal::Lines(3), queue: "JL", diagram: &[
            "...XXX....",
            "11XXXXXX22",
            "1XXXXXXXX2",
            "1XXXXXXXX2",
        ] },
    ],
};

#[rustfmt::skip]
const HOLD: Plan = Plan {
    name: "hold",
    title: text::COURSE_HOLD,
    gist: text::GIST_HOLD,
    tip: text::TIP_HOLD,
    picture: "SS...I/.SS..I/.....I/.....I/XXXXX./XXXXX.",
    steps: &[
        LessonStep { words: text::STEP_HOLD1, help: Help::Presses, goal: Goal::Lines(2), queue: "SI", diagram: &[
            ".........1",
            "XXXX.....1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
        ] },
        LessonStep { words: text::STEP_HOLD2, help: Help::Presses, goal: Goal::Lines(4), queue: "TOZ", diagram: &[
            "........XX",
            "11XXXXXXXX",
            "11XXXXXXXX",
            "XXXX222XXX",
            "XXXXX2XXXX",
        ] },
        LessonStep { words: text::STEP_HOLD3, help: Help::None, goal: Goal::Lines(3), queue: "LIZ", diagram: &[
            "XX........",
            "XX1111XXXX",
            "XXXXXX222X",
            "XXXXXX2XXX",
        ] },
    ],
};

#[rustfmt::skip]
const GHOST: Plan = Plan {
    name: "ghost",
    title: text::COURSE_GHOST,
    gist: text::GIST_GHOST,
    tip: text::TIP_GHOST,
    picture: ".ZZ.../..ZZ../....../....../X...XX/XX..XX",
    steps: &[
        LessonStep { words: text::STEP_GHOST1, help: Help::Presses, goal: Goal::Lines(1), queue: "Z", diagram: &[
            ".XX.......",
            "XXXXXX11..",
            "XXXXXXX11X",
        ] },
        LessonStep { words: text::STEP_GHOST2, help: Help::None, goal: Goal::Lines(1), queue: "S", diagram: &[
            "..1.......",
            "X.11XX..XX",
            "XXX1XXXXXX",
        ] },
        LessonStep { words: text::STEP_GHOST3, help: Help::None, goal: Goal::Lines(1), queue: "TJ", diagram: &[
            "1.........",
            "11XXXX2...",
            "1XXXXX222X",
        ] },
    ],
};

#[rustfmt::skip]
const FLAT: Plan = Plan {
    name: "flat",
    title: text::COURSE_FLAT,
    gist: text::GIST_FLAT,
    tip: text::TIP_FLAT,
    picture: "....../....../....../IIII../JJJOO./XXJOO.",
    steps: &[
        LessonStep { words: text::STEP_FLAT1, help: Help::Presses, goal: Goal::Flat(3), queue: "SO", diagram: &[
            ".......22.",
            "..11...22.",
            "X11XX.XXXX",
        ] },
        LessonStep { words: text::STEP_FLAT2, help: Help::Outline, goal: Goal::Flat(3), queue: "ZLT", diagram: &[
            "11.X333..2",
            "X11XX3X222",
        ] },
        LessonStep { words: text::STEP_FLAT3, help: Help::None, goal: Goal::Flat(3), queue: "JSO", diagram: &[
            "........33",
            "...221..33",
            ".X22X111XX",
        ] },
    ],
};

#[rustfmt::skip]
const QUADS: Plan = Plan {
    name: "quads",
    title: text::COURSE_QUADS,
    gist: text::GIST_QUADS,
    tip: text::TIP_QUADS,
    picture: ".....I/.....I/XXXXXI/XXXXXI/XXXXX./XXXXX.",
    steps: &[
        LessonStep { words: text::STEP_QUADS1, help: Help::Presses, goal: Goal::Quad, queue: "I", diagram: &[
            "XXX.......",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
        ] },
        LessonStep { words: text::STEP_QUADS2, help: Help::Outline, goal: Goal::Quad, queue: "OLI", diagram: &[
            "...XX.....",
            "11XXXX2223",
            "11XXXX2XX3",
            "XXXXXXXXX3",
            "XXXXXXXXX3",
        ] },
        LessonStep { words: text::STEP_QUADS3, help: Help::None, goal: Goal::Quad, queue: "TJI", diagram: &[
            "X.........",
            "X111XX2223",
            "XX1XXXXX23",
            "XXXXXXXXX3",
            "XXXXXXXXX3",
        ] },
    ],
};

#[rustfmt::skip]
const MENDING: Plan = Plan {
    name: "mending",
    title: text::COURSE_MENDING,
    gist: text::GIST_MENDING,
    tip: text::TIP_MENDING,
    picture: "....../..IIII/....../....../XX..../X.XXXX",
    steps: &[
        LessonStep { words: text::STEP_MENDING1, help: Help::Presses, goal: Goal::NoHoles, queue: "I", diagram: &[
            "XXXXXX1111",
            "XX.XXXXXXX",
        ] },
        LessonStep { words: text::STEP_MENDING2, help: Help::Outline, goal: Goal::NoHoles, queue: "OL", diagram: &[
            "11XXXX222X",
            "11XXXX2XXX",
            "XXXX.XXXXX",
        ] },
        LessonStep { words: text::STEP_MENDING3, help: Help::None, goal: Goal::NoHoles, queue: "TI", diagram: &[
            "XXXX111XXX",
            "2222X1XXXX",
            "XXXXXXXX.X",
        ] },
    ],
};

#[rustfmt::skip]
const DIGGING: Plan = Plan {
    name: "digging",
    title: text::COURSE_DIGGING,
    gist: text::GIST_DIGGING,
    tip: text::TIP_DIGGING,
    picture: ".LLL../.L..../....../X.XXXX/XXXX.X/XX.XXX",
    steps: &[
        LessonStep { words: text::STEP_DIGGING1, help: Help::Presses, goal: Goal::Dig, queue: "TL", diagram: &[
            ".111..222.",
            "XX1XXXXXXX",
            "XXXXXXX2XX",
        ] },
        LessonStep { words: text::STEP_DIGGING2, help: Help::Outline, goal: Goal::Dig, queue: "JIT", diagram: &[
            "2.........",
            "2.........",
            "2..333111.",
            "XXXXXXXX1X",
            "2XXXXXXXXX",
            "XXXX3XXXXX",
        ] },
        LessonStep { words: text::STEP_DIGGING3, help: Help::None, goal: Goal::Dig, queue: "LTJ", diagram: &[
            ".111222333",
            "X1XXXXXXXX",
            "XXXXX2XXXX",
            "XXXXXXXXX3",
        ] },
    ],
};

#[rustfmt::skip]
const TUCKS: Plan = Plan {
    name: "tucks",
    title: text::COURSE_TUCKS,
    gist: text::GIST_TUCKS,
    tip: text::TIP_TUCKS,
    picture: "....../....../....../XX..../.OO.XX/.OO.XX",
    steps: &[
        LessonStep { words: text::STEP_TUCKS1, help: Help::Presses, goal: Goal::NoHoles, queue: "O", diagram: &[
            "XX........",
            "11..XXXXXX",
            "11..XXXXXX",
        ] },
        LessonStep { words: text::STEP_TUCKS2, help: Help::Outline, goal: Goal::Lines(1), queue: "JI", diagram: &[
            ".....2....",
            ".....2....",
            "XXXXX21.XX",
            "XXXXX2111X",
        ] },
        LessonStep { words: text::STEP_TUCKS3, help: Help::None, goal: Goal::NoHoles, queue: "T", diagram: &[
            "X1..XXXXXX",
            "111.XXXXXX",
        ] },
    ],
};

#[rustfmt::skip]
const KICKS: Plan = Plan {
    name: "kicks",
    title: text::COURSE_KICKS,
    gist: text::GIST_KICKS,
    tip: text::TIP_KICKS,
    picture: "....../....../.S..../.SS.../XXS.XX/X..XXX",
    steps: &[
        LessonStep { words: text::STEP_KICKS1, help: Help::Presses, goal: Goal::Lines(2), queue: "S", diagram: &[
            "XX........",
            "XXXX11XXXX",
            "XXX11XXXXX",
        ] },
        LessonStep { words: text::STEP_KICKS2, help: Help::Presses, goal: Goal::Lines(3), queue: "T", diagram: &[
            "XX........",
            "X.........",
            "X1XXXXXXXX",
            "X11XXXXXXX",
            "X1XXXXXXXX",
        ] },
        LessonStep { words: text::STEP_KICKS3, help: Help::None, goal: Goal::Lines(2), queue: "S", diagram: &[
            "XXX.......",
            "XXXXXXX11X",
            "XXXXXX11XX",
        ] },
    ],
};

#[rustfmt::skip]
const SPIN: Plan = Plan {
    name: "spin",
    title: text::COURSE_SPIN,
    gist: text::GIST_SPIN,
    tip: text::TIP_SPIN,
    picture: "....../....../....../XX..../XTTTXX/XXTXXX",
    steps: &[
        LessonStep { words: text::STEP_SPIN1, help: Help::Presses, goal: Goal::SpinDouble, queue: "T", diagram: &[
            "XXXX......",
            "XXX111XXXX",
            "XXXX1XXXXX",
        ] },
        LessonStep { words: text::STEP_SPIN2, help: Help::Outline, goal: Goal::SpinDouble, queue: "T", diagram: &[
            ".......XXX",
            "XXXXX111XX",
            "XXXXXX1XXX",
        ] },
        LessonStep { words: text::STEP_SPIN3, help: Help::Outline, goal: Goal::SpinDouble, queue: "OT", diagram: &[
            "..11......",
            "..11......",
            "XXX222XXXX",
            "XXXX2XXXXX",
        ] },
        LessonStep { words: text::STEP_SPIN4, help: Help::None, goal: Goal::SpinDouble, queue: "IT", diagram: &[
            "..1111....",
            "XXXXX222XX",
            "XXXXXX2XXX",
        ] },
    ],
};

#[rustfmt::skip]
const BACK_TO_BACK: Plan = Plan {
    name: "backToBack",
    title: text::COURSE_BACK_TO_BACK,
    gist: text::GIST_BACK_TO_BACK,
    tip: text::TIP_BACK_TO_BACK,
    picture: "....II/....II/XXXXII/XXXXII/XXXX../XXXX..",
    steps: &[
        LessonStep { words: text::STEP_BACK_TO_BACK1, help: Help::Presses, goal: Goal::BackToBack, queue: "II", diagram: &[
            "XXX.......",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
        ] },
        LessonStep { words: text::STEP_BACK_TO_BACK2, help: Help::Outline, goal: Goal::BackToBack, queue: "TI", diagram: &[
            "XXXX......",
            "XXX111XXXX",
            "XXXX1XXXXX",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
            "XXXXXXXXX2",
        ] },
        LessonStep { words: text::STEP_BACK_TO_BACK3, help: Help::None, goal: Goal::BackToBack, queue: "IOI", diagram: &[
            "XX........",
            "XXX22XXXX3",
            "XXX22XXXX3",
            "XXXXXXXXX3",
            "XXXXXXXXX3",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
            "XXXXXXXXX1",
        ] },
    ],
};

#[rustfmt::skip]
const COMBOS: Plan = Plan {
    name: "combos",
    title: text::COURSE_COMBOS,
    gist: text::GIST_COMBOS,
    tip: text::TIP_COMBOS,
    picture: "....OO/....OO/XXXX../XXXX../XXXX../XXXX..",
    steps: &[
        LessonStep { words: text::STEP_COMBOS1, help: Help::Presses, goal: Goal::Combo(3), queue: "OOO", diagram: &[
            "XXX.......",
            "XXXXXXXX33",
            "XXXXXXXX33",
            "XXXXXXXX22",
            "XXXXXXXX22",
            "XXXXXXXX11",
            "XXXXXXXX11",
        ] },
        LessonStep { words: text::STEP_COMBOS2, help: Help::Outline, goal: Goal::Combo(3), queue: "JLT", diagram: &[
            "XXXXXX.3..",
            "XXXXXX3332",
            "XXXXXX1222",
            "XXXXXX111X",
        ] },
        LessonStep { words: text::STEP_COMBOS3, help: Help::None, goal: Goal::Combo(3), queue: "LOI", diagram: &[
            ".....3....",
            ".....3....",
            "XXX..3XXXX",
            "XXX223XXXX",
            "XXX221XXXX",
            "XXX111XXXX",
        ] },
    ],
};

#[rustfmt::skip]
const GARBAGE: Plan = Plan {
    name: "garbage",
    title: text::COURSE_GARBAGE,
    gist: text::GIST_GARBAGE,
    tip: text::TIP_GARBAGE,
    picture: "....../....../.TTT../JJTOO./XXXX.X/XXXX.X",
    steps: &[
        LessonStep { words: text::STEP_GARBAGE1, help: Help::Presses, goal: Goal::Cancel, queue: "I", diagram: &[
            "JJ........",
            "JLLLOOSZZ1",
            "JLTTOOSSZ1",
            "IIIITJJSL1",
            "OOZZTTJLL1",
            "++.+++++++",
            "++.+++++++",
            "++.+++++++",
            "++.+++++++",
        ] },
        LessonStep { words: text::STEP_GARBAGE2, help: Help::Outline, goal: Goal::Dig, queue: "OI", diagram: &[
            "11.......2",
            "11.......2",
            "+++++++++2",
            "+++++++++2",
        ] },
        LessonStep { words: text::STEP_GARBAGE3, help: Help::None, goal: Goal::Dig, queue: "OTJ", diagram: &[
            ".......2..",
            "33.S..222.",
            "ZZLL11JJJI",
            "ZZLL11JJJI",
            ".+++++++++",
            "3+++++++++",
            "3+++++++++",
        ] },
    ],
};
