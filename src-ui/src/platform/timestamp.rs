/// The page's own time stands still while the phone sleeps, and the date can be put back. So both are kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Timestamp {
    pub date_ms: f64,
    pub page_ms: f64,
}

impl Timestamp {
    pub fn ms_since(self, earlier: Self) -> u32 {
        (self.date_ms - earlier.date_ms).max(self.page_ms - earlier.page_ms) as u32
    }
}
