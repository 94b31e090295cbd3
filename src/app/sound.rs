//! Sound, synthesised: short plucked notes of one pentatonic scale.

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

/// Steps of the scale above C3, the ms between them, the ms that each rings, and its loudness in percent.
#[derive(Clone, Copy)]
pub struct Phrase(&'static [u8], u16, u16, u8);

impl Phrase {
    pub const SHIFT: Phrase = Phrase(&[10], 0, 25, 10);
    pub const TURN: Phrase = Phrase(&[13], 0, 40, 14);
    pub const HOLD: Phrase = Phrase(&[8, 6], 35, 60, 20);
    pub const LOCK: Phrase = Phrase(&[0], 0, 90, 60);
    pub const CLEAR: Phrase = Phrase(&[8, 10], 50, 220, 40);
    pub const BIG_CLEAR: Phrase = Phrase(&[5, 8, 10, 13], 45, 380, 40);
    pub const SPIN: Phrase = Phrase(&[12, 9, 14], 40, 300, 40);
    pub const GARBAGE: Phrase = Phrase(&[1, 0], 45, 120, 55);
    pub const COUNT: Phrase = Phrase(&[8], 0, 120, 35);
    pub const WIN: Phrase = Phrase(&[5, 7, 8, 10, 12, 15], 70, 600, 35);
    pub const LOSS: Phrase = Phrase(&[9, 7, 4], 130, 450, 40);
}

/// C3 D3 E3 G3 A3, in Hz.
const SCALE: [f32; 5] = [130.81, 146.83, 164.81, 196.0, 220.0];

#[derive(Default)]
pub struct Sound {
    context: Option<AudioContext>,
    /// In percent.
    pub volume: u32,
}

impl Sound {
    /// Call during a gesture: browsers let sound start at no other time.
    pub fn unlock(&mut self) {
        if self.volume == 0 {
            return;
        }
        match &self.context {
            Some(context) if context.state() == AudioContextState::Running => {}
            Some(context) => _ = context.resume(),
            None => self.context = AudioContext::new().ok(),
        }
    }

    pub fn play(&self, phrase: Phrase) {
        self.play_raised(phrase, 0);
    }

    /// Plays now or not at all, so that sounds never pile up while the context is suspended.
    pub fn play_raised(&self, phrase: Phrase, steps: u32) {
        let running =
            |context: &&AudioContext| self.volume > 0 && context.state() == AudioContextState::Running;
        let Some(context) = self.context.as_ref().filter(running) else { return };
        let Phrase(notes, gap, ring, loudness) = phrase;
        let level = f32::from(loudness) * (self.volume * self.volume) as f32 / 1.5e6;
        let mut start = context.current_time();
        for &note in notes {
            let step = usize::from(note) + steps as usize;
            let pitch = SCALE[step % 5] * (1 << (step / 5)) as f32;
            _ = pluck(context, pitch, level, start, start + f64::from(ring) / 1000.0);
            start += f64::from(gap) / 1000.0;
        }
    }
}

fn pluck(context: &AudioContext, pitch: f32, level: f32, start: f64, end: f64) -> Result<(), JsValue> {
    let (string, envelope) = (context.create_oscillator()?, context.create_gain()?);
    string.set_type(OscillatorType::Triangle);
    string.frequency().set_value(pitch);
    envelope.gain().set_value_at_time(level, start)?.exponential_ramp_to_value_at_time(level / 200.0, end)?;
    string.connect_with_audio_node(&envelope)?.connect_with_audio_node(&context.destination())?;
    string.start_with_when(start)?;
    string.stop_with_when(end)
}

impl Drop for Sound {
    fn drop(&mut self) {
        if let Some(context) = &self.context {
            _ = context.close();
        }
    }
}
