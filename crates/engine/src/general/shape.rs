//! What the settings fix about a board: how its tiles are numbered, and where its lines run.

use uttt_rules::{Settings, TileId};

/// Tile `index` of the board numbered `board`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tile {
    pub board: u16,
    pub index: u8,
}

impl Tile {
    pub fn new(board: usize, index: usize) -> Self {
        Self { board: board as u16, index: index as u8 }
    }

    pub fn bit(self) -> u64 {
        1 << self.index
    }
}

/// Tiles are numbered level by level, from 0 for the whole board.
pub(super) struct Shape {
    pub settings: Settings,
    /// Every tile of one board, as a mask.
    pub all_tiles: u64,
    pub boards: usize,
    /// Boards from this number on hold cells.
    pub first_small_board: usize,
    /// By index within a board.
    pub lines_through: Vec<Vec<u64>>,
    /// By index within a board: its share of the lines, which is 1 on average.
    pub centrality: Vec<f32>,
    ids: Vec<TileId>,
    places: Vec<Tile>,
    destinations: Vec<u16>,
}

impl Shape {
    pub fn new(settings: Settings) -> Self {
        let tiles = settings.tiles_per_board();
        let ids = settings.tiles();
        let lines = lines(settings);
        let lines_through: Vec<Vec<u64>> = (0..tiles)
            .map(|index| lines.iter().copied().filter(|line| line >> index & 1 == 1).collect())
            .collect();
        let average = (lines.len() * usize::from(settings.line())) as f32 / tiles as f32;
        Self {
            settings,
            all_tiles: (1 << tiles) - 1,
            boards: ids.partition_point(|id| id.level() < settings.depth()),
            first_small_board: ids.partition_point(|id| id.level() + 1 < settings.depth()),
            centrality: lines_through.iter().map(|lines| lines.len() as f32 / average).collect(),
            lines_through,
            places: (1..ids.len())
                .map(|number| Tile::new((number - 1) / tiles, (number - 1) % tiles))
                .collect(),
            destinations: ids.iter().map(|id| number_of(settings, id.destination()) as u16).collect(),
            ids,
        }
    }

    pub fn number(&self, tile: Tile) -> usize {
        usize::from(tile.board) * self.settings.tiles_per_board() + 1 + usize::from(tile.index)
    }

    /// Where a tile lies in the board around it. The whole board lies nowhere.
    pub fn place(&self, number: usize) -> Option<Tile> {
        self.places.get(number.checked_sub(1)?).copied()
    }

    pub fn id(&self, number: usize) -> TileId {
        self.ids[number]
    }

    pub fn number_of(&self, id: TileId) -> usize {
        number_of(self.settings, id)
    }

    pub fn tile_of(&self, id: TileId) -> Option<Tile> {
        self.place(self.number_of(id))
    }

    /// The board that marking `cell` sends the next player to.
    pub fn destination(&self, cell: Tile) -> usize {
        self.destinations[self.number(cell)].into()
    }
}

fn number_of(settings: Settings, id: TileId) -> usize {
    id.digits().iter().fold(0, |number, &digit| number * settings.tiles_per_board() + 1 + usize::from(digit))
}

fn lines(settings: Settings) -> Vec<u64> {
    let size = i32::from(settings.size());
    let length = i32::from(settings.line());
    let line = |start: i32, (down, right): (i32, i32)| {
        (0..length).try_fold(0, |mask, step| {
            let (row, column) = (start / size + step * down, start % size + step * right);
            (row < size && (0..size).contains(&column)).then(|| mask | 1 << (row * size + column))
        })
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    (0..size * size).flat_map(|start| directions.map(|direction| line(start, direction))).flatten().collect()
}
