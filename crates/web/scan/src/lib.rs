//! Reads a QR code from a camera's picture. It is a module of its own, so that only those who scan download it.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::wasm_bindgen;

/// A pixel is compared with those up to this fraction of the picture's side away.
const SIDES_PER_REACH: usize = 24;

/// `grey` is a square picture, row by row.
#[wasm_bindgen(js_name = readCode)]
pub fn read_code(grey: &[u8], side: usize) -> Option<String> {
    let even = even_out_light(grey, side);
    let mut reader = quircs::Quirc::default();
    let data = reader.identify(side, side, &even).find_map(|code| code.ok()?.decode().ok())?;
    String::from_utf8(data.payload).ok()
}

/// The reader parts dark from light at one level for the whole picture, which glare or a shadow would defeat.
/// So each pixel becomes its brightness against that of its surroundings.
fn even_out_light(grey: &[u8], side: usize) -> Vec<u8> {
    // The sum of all the pixels above and to the left of each corner.
    let corner = |x: usize, y: usize| y * (side + 1) + x;
    let mut sums = vec![0_u32; corner(side, side) + 1];
    for y in 0..side {
        let mut row = 0;
        for x in 0..side {
            row += u32::from(grey[y * side + x]);
            sums[corner(x + 1, y + 1)] = sums[corner(x + 1, y)] + row;
        }
    }
    let reach = side / SIDES_PER_REACH;
    let span = |middle: usize| (middle.saturating_sub(reach), side.min(middle + reach + 1));
    let mut even = Vec::with_capacity(grey.len());
    for y in 0..side {
        for x in 0..side {
            let (left, right) = span(x);
            let (top, bottom) = span(y);
            let sum = sums[corner(right, bottom)] + sums[corner(left, top)]
                - sums[corner(left, bottom)]
                - sums[corner(right, top)];
            let mean = sum / ((right - left) * (bottom - top)) as u32;
            let is_dark = u32::from(grey[y * side + x]) * 100 < mean * 95;
            even.push(if is_dark { 0 } else { u8::MAX });
        }
    }
    even
}
