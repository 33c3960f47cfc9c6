//! Draws the picture that is shared: the result, the final board and the names. It is the same in every theme.

use std::f64::consts::TAU;

use uttt_api::GameView;
use uttt_rules::{GameState, Owner, TileId};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement};

use super::caption::Caption;
use crate::text::t;

pub const WIDTH: u32 = 1080;
pub const HEIGHT: u32 = 1350;

const MIDDLE: f64 = WIDTH as f64 / 2.0;
const BOARD: Square = Square { x: 100.0, y: 240.0, side: 880.0 };
const NAMES_Y: f64 = 1190.0;

// These follow the dark theme of `theme.css`.
const PAGE: &str = "#11151f";
const TEXT: &str = "#eef1f8";
const MUTED: &str = "#a3adc2";
const OPEN_BOARD: &str = "#222939";
const EMPTY_CELL: &str = "#343d52";

struct Colours {
    ink: &'static str,
    soft: &'static str,
    solid: &'static str,
}

fn colours(owner: Owner) -> Colours {
    let [ink, soft, solid] = match owner {
        Owner::Player(0) => ["#7db8ff", "#193763", "#2e74e0"],
        Owner::Player(1) => ["#ff8a8f", "#5a212d", "#d83c4c"],
        Owner::Player(2) => ["#ffd058", "#544112", "#b9860b"],
        Owner::Player(_) => ["#6ee7f2", "#12474f", "#15909f"],
        Owner::Tied => ["#d0aaff", "#402a66", "#8a50dd"],
    };
    Colours { ink, soft, solid }
}

#[derive(Clone, Copy)]
struct Square {
    x: f64,
    y: f64,
    side: f64,
}

impl Square {
    fn inset(self, fraction: f64) -> Self {
        let margin = self.side * fraction;
        Self { x: self.x + margin, y: self.y + margin, side: self.side - 2.0 * margin }
    }

    /// One of its `size` × `size` parts.
    fn part(self, index: u8, size: u8) -> Self {
        let side = self.side / f64::from(size);
        Self { x: self.x + side * f64::from(index % size), y: self.y + side * f64::from(index / size), side }
    }

    fn centre(self) -> (f64, f64) {
        (self.x + self.side / 2.0, self.y + self.side / 2.0)
    }
}

pub fn draw(canvas: &HtmlCanvasElement, game: &GameView) -> Result<(), JsValue> {
    let context: Context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let caption = Caption::of(game);
    context.set_fill_style_str(PAGE);
    context.fill_rect(0.0, 0.0, WIDTH.into(), HEIGHT.into());
    context.set_line_cap("round");
    context.set_line_join("round");
    context.set_text_align("center");
    context.set_text_baseline("middle");

    let ink = game.table.outcome.map_or(TEXT, |outcome| colours(outcome.winner).ink);
    write(&context, &caption.headline, "800 92px", ink, (MIDDLE, 105.0), BOARD.side)?;
    write(&context, &caption.detail, "36px", MUTED, (MIDDLE, 188.0), BOARD.side)?;
    draw_tiles(&context, &game.state, TileId::ROOT, BOARD)?;
    draw_winning_line(&context, &game.state);
    draw_names(&context, &caption.names)?;
    write(&context, &t!("app-name"), "500 32px", MUTED, (MIDDLE, 1295.0), BOARD.side)
}

/// Text that is wider than `room` is squeezed into it.
fn write(
    context: &Context,
    text: &str,
    font: &str,
    colour: &str,
    (x, y): (f64, f64),
    room: f64,
) -> Result<(), JsValue> {
    context.set_font(&format!("{font} Roboto, system-ui, sans-serif"));
    context.set_fill_style_str(colour);
    context.fill_text_with_max_width(text, x, y, room)
}

fn draw_names(context: &Context, names: &[String]) -> Result<(), JsValue> {
    const MARK_SIDE: f64 = 72.0;
    let column = BOARD.side / names.len() as f64;
    context.set_text_align("left");
    for (name, seat) in names.iter().zip(0..) {
        let owner = Owner::Player(seat);
        let x = BOARD.x + column * f64::from(seat);
        draw_mark(
            context,
            owner,
            Square { x, y: NAMES_Y - MARK_SIDE / 2.0, side: MARK_SIDE },
            colours(owner).ink,
        )?;
        write(context, name, "600 44px", TEXT, (x + MARK_SIDE, NAMES_Y + 2.0), column - MARK_SIDE - 12.0)?;
    }
    context.set_text_align("center");
    Ok(())
}

/// What is in `board`. One that is won has its owner's mark over its cells.
fn draw_tiles(context: &Context, state: &GameState, board: TileId, area: Square) -> Result<(), JsValue> {
    let settings = state.settings();
    for (tile, index) in settings.children(board).zip(0..) {
        let is_cell = tile.level() == settings.depth();
        let square = area.part(index, settings.size()).inset(if is_cell { 0.04 } else { 0.025 });
        let owner = state.owner(tile);
        let unowned = if is_cell { EMPTY_CELL } else { OPEN_BOARD };
        fill_rounded(context, square, owner.map_or(unowned, |owner| colours(owner).soft))?;
        if !is_cell {
            draw_tiles(context, state, tile, square.inset(0.03))?;
        }
        match owner {
            Some(owner) if is_cell => draw_mark(context, owner, square, colours(owner).ink)?,
            Some(owner) => {
                context.set_global_alpha(0.86);
                fill_rounded(context, square, colours(owner).solid)?;
                context.set_global_alpha(1.0);
                draw_mark(context, owner, square, TEXT)?;
            }
            None => {}
        }
    }
    Ok(())
}

fn draw_winning_line(context: &Context, state: &GameState) {
    let line = state.winning_line().unwrap_or_default();
    let (Some(first), Some(last)) = (line.first(), line.last()) else { return };
    let [from, to] = [first, last].map(|tile| BOARD.part(tile.digits()[0], state.settings().size()).centre());
    context.begin_path();
    context.move_to(from.0, from.1);
    context.line_to(to.0, to.1);
    for (colour, width) in [(PAGE, 30.0), (TEXT, 16.0)] {
        context.set_stroke_style_str(colour);
        context.set_line_width(width);
        context.stroke();
    }
}

fn fill_rounded(context: &Context, Square { x, y, side }: Square, colour: &str) -> Result<(), JsValue> {
    let corners = [(x + side, y), (x + side, y + side), (x, y + side), (x, y), (x + side, y)];
    context.begin_path();
    context.move_to(x + side / 2.0, y);
    for pair in corners.windows(2) {
        context.arc_to(pair[0].0, pair[0].1, pair[1].0, pair[1].1, (side * 0.18).min(24.0))?;
    }
    context.set_fill_style_str(colour);
    context.fill();
    Ok(())
}

fn draw_mark(context: &Context, owner: Owner, square: Square, colour: &str) -> Result<(), JsValue> {
    let Square { x, y, side } = square.inset(0.27);
    let stroke = |points: &[(f64, f64)]| {
        context.move_to(x + side * points[0].0, y + side * points[0].1);
        points[1..].iter().for_each(|point| context.line_to(x + side * point.0, y + side * point.1));
    };
    context.begin_path();
    match owner {
        Owner::Player(0) => {
            stroke(&[(0.0, 0.0), (1.0, 1.0)]);
            stroke(&[(1.0, 0.0), (0.0, 1.0)]);
        }
        Owner::Player(1) => context.arc(square.centre().0, square.centre().1, side * 0.58, 0.0, TAU)?,
        Owner::Player(2) => context.rect(x, y, side, side),
        Owner::Player(_) => stroke(&[(0.5, 0.0), (1.05, 1.0), (-0.05, 1.0), (0.5, 0.0)]),
        Owner::Tied => {
            stroke(&[(0.0, 0.25), (1.0, 0.25)]);
            stroke(&[(0.0, 0.75), (1.0, 0.75)]);
        }
    }
    context.set_stroke_style_str(colour);
    context.set_line_width(square.side / 8.0);
    context.stroke();
    Ok(())
}
