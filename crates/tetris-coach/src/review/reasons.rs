//! What can be said against a move.

use serde::{Deserialize, Serialize};

macro_rules! reasons {
    ($($name:ident = $key:literal, $english:literal;)*) => {
        /// Something that is true of the move played, and not of the best one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Reason { $(#[doc = $english] #[serde(rename = $key)] $name,)* }

        impl Reason {
            /// Every reason, from the weightiest down.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name under which it is stored and translated. It never changes.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            pub fn english(self) -> &'static str {
                match self { $(Self::$name => $english,)* }
            }
        }
    };
}

reasons! {
    ToppedOut = "toppedOut", "It topped out.";
    LeadsToTopOut = "leadsToTopOut", "After it, no way was found not to top out.";
    MissedFinish = "missedFinish", "The better move reaches the goal with fewer pieces.";
    MissedPerfectClear = "missedPerfectClear", "It missed a perfect clear.";
    MissedTSpinTriple = "missedTSpinTriple", "It missed a T-spin triple.";
    MissedTSpinDouble = "missedTSpinDouble", "It missed a T-spin double.";
    MissedTSpinSingle = "missedTSpinSingle", "It missed a T-spin single.";
    MissedQuad = "missedQuad", "It missed a quad.";
    MissedCancel = "missedCancel", "It missed a chance to cancel garbage.";
    LetGarbageIn = "letGarbageIn", "It let in garbage that could have been held off.";
    SpoiledSpin = "spoiledSpin", "It spoiled a T-spin that stood ready.";
    BlockedWell = "blockedWell", "It blocked the well.";
    CoveredWell = "coveredWell", "It covered the well.";
    NeedlessBurn = "needlessBurn", "It burned lines that did not have to be burned.";
    CoveredHole = "coveredHole", "It covered a hole.";
    LeftTooLow = "leftTooLow", "It left the left side too low to reach.";
    MissedAdjustment = "missedAdjustment", "It missed an adjustment for the next piece.";
    NotReady = "notReady", "It left the stack not ready for a quad.";
    MissedDig = "missedDig", "It missed a chance to clear a grey row.";
    BuriedHole = "buriedHole", "It piled more on top of a hole.";
    BrokeBackToBack = "brokeBackToBack", "It broke back to back.";
    BrokeCombo = "brokeCombo", "It ended the combo.";
    WastedT = "wastedT", "It spent the T, which the better line spins.";
    WastedI = "wastedI", "It spent the I, with which the better line makes a quad.";
    MissedCombo = "missedCombo", "The better move leads to a longer combo.";
    NoPlaceForNext = "noPlaceForNext", "It left no clean place for the next piece.";
    TooHigh = "tooHigh", "It left the stack dangerously high.";
    MissedSpinSetup = "missedSpinSetup", "The better move leads to a spin.";
    MissedQuadSetup = "missedQuadSetup", "The better move leads to a quad.";
    MissedDownstack = "missedDownstack", "The better move opens the way to the grey rows.";
    LeftHole = "leftHole", "It left a hole that the better move opens or fills.";
    WeakClear = "weakClear", "It cleared rows for next to nothing.";
    MissedClear = "missedClear", "It passed over a chance to clear.";
    NeedsAnI = "needsAnI", "It left a second shaft that only an I can fill.";
    Rough = "rough", "It left the stack rough.";
    BuiltUp = "builtUp", "It built higher than it had to.";
    WorseFit = "worseFit", "The pieces in view fit better after the other move.";
    Stalled = "stalled", "It took too long, with garbage waiting.";
    WastedKeys = "wastedKeys", "It took more key presses than it needed.";
}
