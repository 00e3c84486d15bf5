//! Where shots fly, and where forts can still stand.

use super::cells::CellSet;
use crate::{Board, Limits, Result, Shape, Tile};

pub(super) struct Ground {
    pub shape: Shape,
    /// All but the walls.
    pub open: CellSet,
    /// The cells that can take a fort. The others that are open stop no shot, like pits.
    pub free: CellSet,
    /// The indices of the placed forts.
    pub placed: Vec<usize>,
}

impl Ground {
    pub fn new(board: &Board, limits: &Limits) -> Result<Self> {
        let (shape, placed) = (board.shape, placed(board));
        // The graph of runs, and the words that the rows of a narrow board leave part empty.
        let bytes = 22.0 * shape.cells() as f64 + 32.0 * shape.rows() as f64;
        limits.require(bytes, "this board needs about")?;
        let mut free = CellSet::of(board, |tile| matches!(tile, Tile::Open | Tile::Fragile));
        let under_fire = placed.iter().flat_map(|&fort| line_of_fire(board, fort));
        under_fire.for_each(|index| free.remove(shape.cell(index)));
        Ok(Self { shape, open: CellSet::of(board, |tile| tile != Tile::Wall), free, placed })
    }
}

/// The indices of a board's forts.
pub(crate) fn placed(board: &Board) -> Vec<usize> {
    // Stretches without a fort are passed over with vector instructions.
    let rows = board.tiles.chunks(256).zip((0..).step_by(256));
    let rows =
        rows.filter(|(tiles, _)| tiles.iter().fold(false, |any, &tile| any | (tile == Tile::Fort)));
    rows.flat_map(|(tiles, first)| (first..).zip(tiles))
        .filter(|&(_, &tile)| tile == Tile::Fort)
        .map(|(index, _)| index)
        .collect()
}

/// The cells in a fort's four lines of fire.
pub(crate) fn line_of_fire(board: &Board, index: usize) -> impl Iterator<Item = usize> {
    let (columns, rows) = (board.shape.columns(), board.shape.rows());
    let (row, column) = (index / columns, index % columns);
    let lines = [
        (-(columns as isize), row),
        (-1, column),
        (1, columns - 1 - column),
        (columns as isize, rows - 1 - row),
    ];
    lines.into_iter().flat_map(move |(step, cells)| {
        let line =
            (1..=cells as isize).map(move |distance| index.wrapping_add_signed(step * distance));
        line.take_while(|&other| board.tiles[other] != Tile::Wall)
    })
}
