//! The settings of the section `nerode`.

use nerode_analysis::Settings;
use nerode_automata::Limits;
use nerode_ide::{HintOptions, LensOptions};
use serde_json::Value;

pub const SECTION: &str = "nerode";

/// What the client has sent. A setting that is absent or of the wrong type has its default.
#[derive(Default)]
pub struct Config {
    /// From `initializationOptions`.
    initial: Value,
    /// The latest update. It overrides `initial`.
    latest: Value,
}

impl Config {
    pub fn new(initial: &Value) -> Config {
        Config { initial: section(initial).clone(), latest: Value::Null }
    }

    /// Takes the section, or an object that holds it. Clients that have nothing to say send `null`.
    pub fn update(&mut self, settings: &Value) {
        if section(settings).is_object() {
            self.latest = section(settings).clone();
        }
    }

    pub fn learning(&self) -> Settings {
        let default = Limits::default();
        let states = self.count("/limits/states").unwrap_or(default.states);
        let mebibytes = self.count("/limits/memoryMiB");
        let memory = mebibytes.map_or(default.memory, |size| size.saturating_mul(1 << 20));
        Settings { limits: Limits::new(states, memory), ..Settings::default() }
    }

    pub fn hints(&self) -> HintOptions {
        HintOptions {
            state_counts: self.is_on("/inlayHints/stateCounts"),
            assertions: self.is_on("/inlayHints/assertions"),
        }
    }

    pub fn lenses(&self) -> LensOptions {
        LensOptions {
            state_counts: self.is_on("/codeLens/stateCounts"),
            show_minimal: self.is_on("/codeLens/showMinimal"),
            diagram: self.is_on("/codeLens/diagram"),
            explain: self.is_on("/codeLens/explain"),
        }
    }

    fn is_on(&self, pointer: &str) -> bool {
        self.read(pointer, Value::as_bool).unwrap_or(true)
    }

    /// Lua has only floats, so a large count may come as `1e6`.
    fn count(&self, pointer: &str) -> Option<usize> {
        self.read(pointer, |value| value.as_f64().filter(|&count| count >= 1.0)).map(|n| n as usize)
    }

    fn read<T>(&self, pointer: &str, parse: impl Fn(&Value) -> Option<T>) -> Option<T> {
        [&self.latest, &self.initial].iter().find_map(|layer| parse(layer.pointer(pointer)?))
    }
}

fn section(settings: &Value) -> &Value {
    settings.get(SECTION).unwrap_or(settings)
}
