//! All that the model needs from the world outside.

/// Storage is full or blocked.
#[derive(Debug)]
pub struct WriteFailed;

pub trait Device {
    /// Returns the present time, in ms since 1970.
    fn date(&self) -> u64;

    fn random(&self) -> u32;

    /// False where merely asking for storage is refused, as in a sandboxed iframe.
    fn has_storage(&self) -> bool;
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<String>;
    fn write(&self, key: &str, text: &str) -> Result<(), WriteFailed>;
    fn remove(&self, key: &str);

    /// Whether the site has a server to play on. If not, nothing is ever asked of one.
    fn has_server(&self) -> bool;
    /// Whether the page is out of sight, as in a tab that is not the one in front.
    fn is_hidden(&self) -> bool;

    /// Keeps a note that outlasts a reload, and that no other tab or frame sees.
    fn remember(&self, note: &str);
    fn recall(&self) -> Option<String>;
}
