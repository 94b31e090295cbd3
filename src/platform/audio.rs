//! Sound, synthesised: short plucked notes of one pentatonic scale.

use tetris_app::Sound;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

/// C3 D3 E3 G3 A3, in Hz.
const SCALE: [f32; 5] = [130.81, 146.83, 164.81, 196.0, 220.0];
/// A combo raises a clear's notes by a step for each piece, up to this many.
const HIGHEST_RISE: u32 = 8;

struct Phrase {
    /// Steps of the scale above C3.
    notes: &'static [u8],
    gap_ms: u16,
    ring_ms: u16,
    /// In percent.
    loudness: u8,
}

fn phrase(sound: Sound) -> Phrase {
    let (notes, gap_ms, ring_ms, loudness): (&[u8], _, _, _) = match sound {
        Sound::Shift => (&[10], 0, 25, 10),
        Sound::Turn => (&[13], 0, 40, 14),
        Sound::Hold => (&[8, 6], 35, 60, 20),
        Sound::Lock => (&[0], 0, 90, 60),
        Sound::Clear { .. } => (&[8, 10], 50, 220, 40),
        Sound::BigClear { .. } => (&[5, 8, 10, 13], 45, 380, 40),
        Sound::Spin { .. } => (&[12, 9, 14], 40, 300, 40),
        Sound::Garbage => (&[1, 0], 45, 120, 55),
        Sound::Count => (&[8], 0, 120, 35),
        Sound::Go => (&[13], 0, 120, 35),
        Sound::Win => (&[5, 7, 8, 10, 12, 15], 70, 600, 35),
        Sound::Loss => (&[9, 7, 4], 130, 450, 40),
    };
    Phrase { notes, gap_ms, ring_ms, loudness }
}

fn rise(sound: Sound) -> usize {
    match sound {
        Sound::Clear { combo } | Sound::BigClear { combo } | Sound::Spin { combo } => {
            combo.saturating_sub(1).min(HIGHEST_RISE) as usize
        }
        _ => 0,
    }
}

#[derive(Default)]
pub struct Audio {
    context: Option<AudioContext>,
}

impl Audio {
    /// Call during a gesture: browsers let sound start at no other time.
    pub fn unlock(&mut self) {
        match &self.context {
            Some(context) if context.state() == AudioContextState::Running => {}
            Some(context) => _ = context.resume(),
            None => self.context = AudioContext::new().ok(),
        }
    }

    /// Plays now or not at all, so that sounds never pile up while the context is suspended.
    pub fn play(&self, sound: Sound, volume_percent: u32) {
        let is_audible =
            |context: &&AudioContext| volume_percent > 0 && context.state() == AudioContextState::Running;
        let Some(context) = self.context.as_ref().filter(is_audible) else { return };
        let phrase = phrase(sound);
        let level = f32::from(phrase.loudness) * (volume_percent * volume_percent) as f32 / 1.5e6;
        let mut start = context.current_time();
        for &note in phrase.notes {
            let step = usize::from(note) + rise(sound);
            let pitch = SCALE[step % SCALE.len()] * (1 << (step / SCALE.len())) as f32;
            _ = pluck(context, pitch, level, start, start + f64::from(phrase.ring_ms) / 1000.0);
            start += f64::from(phrase.gap_ms) / 1000.0;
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

impl Drop for Audio {
    fn drop(&mut self) {
        if let Some(context) = &self.context {
            _ = context.close();
        }
    }
}
