//! A board as a bipartite graph: runs between walls are the vertices, and free cells the edges.

use fearless_simd::{Level, dispatch};

use super::Layout;
use super::cells::after;
use super::ground::Ground;
use crate::bits::ones;
use crate::engine::matching::{Bipartite, COLUMNS, ROWS};
use crate::pages::reserved;
use crate::{Cell, Shape};

/// The runs that have a free cell. Row runs are numbered in reading order, and each
/// lists its cells from the left.
#[derive(Clone, Debug)]
pub(super) struct Runs {
    pub graph: Bipartite,
    pub shape: Shape,
    /// The indices of the placed forts.
    pub placed: Vec<usize>,
    /// The board's row for each row run, and its column for each column run.
    lines: [Vec<u32>; 2],
}

impl Runs {
    pub fn new(ground: Ground) -> Self {
        dispatch!(Level::new(), _ => Self::number(ground))
    }

    #[inline(always)]
    fn number(Ground { shape, open, free, placed }: Ground) -> Self {
        let cells = free.len();
        // Memory that is never written costs nothing.
        let most_runs = cells.min(shape.cells() / 2 + shape.rows() + shape.columns());
        let [mut starts, mut rows, mut columns] = [(); 3].map(|()| reserved(most_runs + 1));
        let mut neighbours = reserved(cells);
        // For each word's columns: those whose run has had a free cell, and those runs.
        let mut above = vec![(0, [0; 64]); open.line_words()];
        for ((open, free), row) in open.lines().zip(free.lines()).zip(0..) {
            let mut carry = false;
            for (at, (begun, runs)) in above.iter_mut().enumerate() {
                let (open, free) = (open[at], free[at]);
                for bit in ones(free & !*begun) {
                    runs[bit % 64] = columns.len() as u32;
                    columns.push((64 * at + bit) as u32);
                }
                *begun = *begun & open | free;
                let start =
                    |bit: usize| neighbours.len() as u32 + (free & !(u64::MAX << bit)).count_ones();
                starts.extend(ones(free & !after(free, open, &mut carry)).map(start));
                neighbours.extend(ones(free).map(|bit| runs[bit % 64]));
            }
            rows.resize(starts.len(), row);
        }
        starts.push(cells as u32);
        let graph = Bipartite::new(starts, neighbours, columns.len());
        Self { graph, shape, placed, lines: [rows, columns] }
    }

    /// The cell where two runs cross.
    pub fn cell(&self, (row, column): (u32, u32)) -> Cell {
        Cell::flat(self.lines[ROWS][row as usize], self.lines[COLUMNS][column as usize])
    }

    pub fn index(&self, pair: (u32, u32)) -> usize {
        let cell = self.cell(pair);
        cell.row as usize * self.shape.columns() + cell.column as usize
    }

    /// The first and the last free cell of a run.
    pub fn extent(&self, side: usize, run: u32) -> [Cell; 2] {
        let others = self.graph.side(side).of(run);
        [others[0], others[others.len() - 1]]
            .map(|other| self.cell(if side == ROWS { (run, other) } else { (other, run) }))
    }

    /// The placed forts, and one where each pair of runs crosses.
    pub fn layout(&self, pairs: impl Iterator<Item = (u32, u32)>) -> Layout {
        let placed = self.placed.iter().map(|&index| self.shape.cell(index));
        let mut forts = reserved(self.graph.rows.len() + self.placed.len());
        forts.extend(pairs.map(|pair| self.cell(pair)).chain(placed));
        forts.sort_unstable();
        Layout { max: forts.len(), forts }
    }
}
