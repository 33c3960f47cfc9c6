//! Boards and QR codes as text.

use std::io::{IsTerminal, stdout};

use clap::builder::styling::{AnsiColor, Style};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use uttt_rules::{GameState, Owner, TileId};
use uttt_words::Words;

const MARKS: [(&str, AnsiColor); 4] = [
    ("X", AnsiColor::BrightBlue),
    ("O", AnsiColor::BrightRed),
    ("■", AnsiColor::Yellow),
    ("▲", AnsiColor::Cyan),
];

fn has_colour() -> bool {
    stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

fn paint(text: String, style: Style) -> String {
    if has_colour() { format!("{style}{text}{style:#}") } else { text }
}

fn mark(owner: Owner) -> (&'static str, Style) {
    let (mark, colour) =
        owner.player().map_or(("=", AnsiColor::Magenta), |player| MARKS[usize::from(player)]);
    (mark, colour.on_default().bold())
}

/// The cells as a grid, with each available tile showing its id.
pub fn board(state: &GameState, words: &Words) -> String {
    let settings = state.settings();
    let (size, depth) = (usize::from(settings.size()), u32::from(settings.depth()));
    let side = size.pow(depth);
    // How many levels of board end before this row or column.
    let borders_before =
        |index: usize| (1..depth).filter(|&level| index > 0 && index.is_multiple_of(size.pow(level))).count();
    let cell_at = |row: usize, column: usize| {
        (0..depth).rev().map(|level| size.pow(level)).fold(TileId::ROOT, |board, span| {
            board.child((row / span % size * size + column / span % size) as u8).unwrap_or(board)
        })
    };
    let row_of = |cell: &dyn Fn(usize) -> String, gaps: [&str; 3]| -> String {
        (0..side).map(|column| gaps[borders_before(column)].to_owned() + &cell(column)).collect()
    };
    let mut lines = Vec::new();
    for row in 0..side {
        match borders_before(row) {
            0 => {}
            1 => lines.push(row_of(&|_| "─".repeat(depth as usize), ["─", "─┼─", "─╫─"])),
            _ => lines.push(row_of(&|_| "═".repeat(depth as usize), ["═", "═╪═", "═╬═"])),
        }
        lines.push(row_of(&|column| cell(state, cell_at(row, column)), [" ", " │ ", " ║ "]));
    }
    let boards = settings.tiles().into_iter().filter(|tile| (1..settings.depth()).contains(&tile.level()));
    let owned: Vec<String> = boards
        .filter_map(|board| {
            state.owner(board).map(mark).map(|(mark, style)| format!("{board} {}", paint(mark.into(), style)))
        })
        .collect();
    lines.extend(
        (!owned.is_empty()).then(|| words.with("terminal-boards", [("boards", owned.join(", ").into())])),
    );
    lines.extend(
        state.last_move().map(|tile| words.with("terminal-last", [("tile", tile.to_string().into())])),
    );
    lines.join("\n")
}

fn cell(state: &GameState, cell: TileId) -> String {
    let available =
        std::iter::once(cell).chain(cell.ancestors()).find(|&tile| state.check_click(tile).is_ok());
    let (text, style) = match (state.owner(cell).map(mark), available) {
        (Some((mark, style)), _) if state.last_move() == Some(cell) => (mark.to_owned(), style.invert()),
        (Some((mark, style)), _) => (mark.to_owned(), style),
        (None, Some(tile)) => (tile.to_string(), AnsiColor::Green.on_default()),
        (None, None) => ("·".to_owned(), Style::new().dimmed()),
    };
    paint(format!("{text:^0$}", state.settings().depth().into()), style)
}

/// Empty where the output is not a terminal that can show dark on light.
pub fn qr_code(text: &str) -> String {
    if !has_colour() {
        return String::new();
    }
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok();
    let picture = code.map(|code| code.render::<Dense1x2>().build()).unwrap_or_default();
    let dark_on_light = AnsiColor::Black.on(AnsiColor::BrightWhite);
    picture.lines().map(|line| paint(line.to_owned(), dark_on_light) + "\n").collect()
}
