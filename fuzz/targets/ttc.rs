//! TETR.IO's settings file.
#![no_main]

use tetris_app::screens::settings::ttc;
use tetris_play::settings::Settings;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(config) = text.parse() else { return };
    if let Ok((settings, _)) = ttc::read(&config, &Settings::default()) {
        assert!(settings.handling.check().is_ok());
        assert_eq!(ttc::read(&config, &settings).unwrap().0, settings);
    }
});
