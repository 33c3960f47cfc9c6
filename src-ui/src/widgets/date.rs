use crate::text::words;

/// The day, in the player's time zone, of a time in seconds since 1970.
pub fn date(seconds: i64) -> String {
    let time = js_sys::Date::new(&(seconds as f64 * 1000.0).into());
    words().date(time.get_full_year(), time.get_month(), time.get_date())
}
