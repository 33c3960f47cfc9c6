//! Short tones, made on the spot.

use uttt_api::GameResult;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::AudioContext;

use super::{after_paint, phone};

const NOTE_SECONDS: f64 = 0.11;
const VOLUME: f32 = 0.18;

#[derive(Clone, Copy)]
pub enum Sound {
    Move,
    BoardWon,
    LowTime,
    Ending(GameResult),
}

thread_local! {
    static AUDIO: Option<AudioContext> = AudioContext::new().ok();
}

pub fn play(sound: Sound) {
    let pitches: &'static [f32] = match sound {
        Sound::Move => &[440.0],
        Sound::BoardWon => &[523.0, 659.0],
        Sound::LowTime => &[880.0, 880.0],
        Sound::Ending(GameResult::Won) => &[523.0, 659.0, 784.0, 1047.0],
        Sound::Ending(GameResult::Lost) => &[392.0, 330.0, 262.0],
        Sound::Ending(GameResult::Drawn) => &[440.0, 440.0],
    };
    // Setting a tone up takes long enough to hold back the frame that shows the move.
    after_paint(move || {
        spawn_local(async move {
            if !phone::is_silenced().await {
                AUDIO.with(|audio| audio.as_ref().map(|audio| play_notes(audio, pitches)));
            }
        });
    });
}

fn play_notes(audio: &AudioContext, pitches: &[f32]) -> Result<(), JsValue> {
    drop(audio.resume()?);
    for (&pitch, index) in pitches.iter().zip(0..) {
        let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
        let start = audio.current_time() + f64::from(index) * NOTE_SECONDS;
        tone.frequency().set_value(pitch);
        volume.gain().set_value_at_time(VOLUME, start)?;
        volume.gain().exponential_ramp_to_value_at_time(0.001, start + NOTE_SECONDS)?;
        tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(start + NOTE_SECONDS)?;
    }
    Ok(())
}
