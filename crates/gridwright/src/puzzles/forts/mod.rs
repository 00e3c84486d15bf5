//! Fire Net: the most forts that cannot shoot each other.
//!
//! A fort takes one run of a row and one run of a column, so a layout is a matching between runs.

mod cells;
mod choices;
pub(crate) mod ground;
mod network;
mod peel;
mod piece;
mod rules;
mod runs;
mod sweeps;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::OnceLock;

use serde::Serialize;

use crate::engine::matching::{COLUMNS, Decomposition, Matching, ROWS};
use crate::pages::reserved;
use crate::{
    Attempt, Board, Cell, Choices, Count, Draw, Error, Heatmap, Limits, Puzzle, Result, Tile,
    Verdict,
};
use cells::CellSet;
use ground::Ground;
use runs::Runs;
use sweeps::Pieces;

/// A set of forts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The number of forts.
    pub max: usize,
    /// The forts in reading order, those already placed included.
    pub forts: Vec<Cell>,
}

/// The largest sets of forts in which none can shoot another along a row or column.
///
/// ```
/// use gridwright::{Cell, Forts, Limits, Puzzle};
///
/// let limits = Limits::default();
/// let mut forts = Forts::new(".#..\n....\n##..\n....".parse()?)?;
/// assert_eq!((forts.maximum(&limits)?, forts.count(&limits)?), (5, 4u32.into()));
///
/// forts.place(Cell::flat(1, 1))?;
/// let refusal = forts.place(Cell::flat(1, 3)).unwrap_err();
/// assert_eq!(refusal.to_string(), "a fort at [1, 3] and the fort at [1, 1] would shoot each other");
/// # Ok::<(), gridwright::Error>(())
/// ```
/// # Complexity
/// The maximum and each next layout take polynomial time. Counting takes time exponential in the
/// width of the largest piece that the best layouts leave undecided.
#[derive(Clone, Debug)]
pub struct Forts {
    board: Board,
    /// The number of forts wanted, if not the most.
    size: Option<usize>,
    /// One best layout, and its size.
    best: OnceLock<(CellSet, usize)>,
    runs: OnceLock<Runs>,
    /// That layout, as a matching of the runs.
    matching: OnceLock<Matching>,
}

/// In how many of the best layouts a cell holds a fort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// In none.
    Never,
    /// In some but not all.
    Sometimes,
    /// In all.
    Always,
}

/// How the number of forts wanted compares with the most that fit.
enum Size {
    Best,
    /// This many, not counting those placed.
    Fewer(usize),
    Impossible,
}

impl Forts {
    /// Validates a board: it must be 2D, and no two placed forts may shoot each other.
    pub fn new(board: Board) -> Result<Self> {
        board.require_flat("Fire Net")?;
        let clash = ground::placed(&board)
            .into_iter()
            .find_map(|fort| Some([fort, shooter(&board, fort)?]));
        if let Some([a, b]) = clash.map(|forts| forts.map(|index| board.shape.cell(index))) {
            return Err(Error::invalid(format!("the forts at {a} and {b} shoot each other")));
        }
        let (best, runs, matching) = Default::default();
        Ok(Self { board, size: None, best, runs, matching })
    }

    /// Asks for the layouts of exactly this many forts, those placed included, instead of the most.
    #[must_use]
    pub fn exactly(self, forts: usize) -> Self {
        Self { size: Some(forts), ..self }
    }

    /// The number given to [`Self::exactly`].
    pub fn wanted(&self) -> Option<usize> {
        self.size
    }

    /// Adds a fort that every layout must keep, or says why it cannot stand there.
    pub fn place(&mut self, cell: Cell) -> Result<()> {
        place(&mut self.board, cell)?;
        (self.best, self.runs, self.matching) = Default::default();
        Ok(())
    }

    /// The number of row runs and of column runs that could take a fort. A run is a stretch of
    /// cells between walls.
    pub fn free_runs(&self, limits: &Limits) -> Result<[usize; 2]> {
        let graph = &self.runs(limits)?.graph;
        Ok([graph.rows.len(), graph.column_count])
    }

    /// The most forts that fit, those already placed included.
    pub fn maximum(&self, limits: &Limits) -> Result<usize> {
        Ok(self.best(limits)?.1)
    }

    /// The proof that no more fit: one run, as its first and last cell, for each fort that can be
    /// added. Together they hold every cell out of the placed forts' fire, and each can take one
    /// fort.
    pub fn certificate(&self, limits: &Limits) -> Result<Vec<[Cell; 2]>> {
        let (runs, matching) = self.matched(limits)?;
        Ok(matching.cover(&runs.graph).map(|(side, run)| runs.extent(side, run)).collect())
    }

    /// For each cell in reading order, whether the largest layouts put a fort on it. This needs no
    /// count, so it works at any size.
    pub fn presence(&self, limits: &Limits) -> Result<Vec<Presence>> {
        let (runs, matching) = self.matched(limits)?;
        let usable = Decomposition::new(&runs.graph, matching).usable;
        let mut presence = vec![Presence::Never; self.board.tiles.len()];
        for (row, column) in usable.edges() {
            let is_alone =
                usable.rows.of(row).len() == 1 && usable.side(COLUMNS).of(column).len() == 1;
            presence[runs.index((row, column))] =
                if is_alone { Presence::Always } else { Presence::Sometimes };
        }
        runs.placed.iter().for_each(|&fort| presence[fort] = Presence::Always);
        Ok(presence)
    }

    /// The number of layouts of 0, 1, 2… forts, up to the most: the board's rook polynomial.
    pub fn count_by_size(&self, limits: &Limits) -> Result<Vec<Count>> {
        let (runs, matching) = self.matched(limits)?;
        let counts = self.or_maximum(sweeps::by_size(&runs.graph, matching.len(), limits))?;
        Ok([vec![Count::ZERO; runs.placed.len()], counts].concat())
    }

    fn best(&self, limits: &Limits) -> Result<&(CellSet, usize)> {
        cached(&self.best, || {
            let mut ground = Ground::new(&self.board, limits)?;
            let mut forts = peel::peel(&mut ground, limits)?;
            let rest = Runs::new(ground);
            let matching = Matching::maximum(&rest.graph, limits)?;
            matching.pairs().for_each(|pair| forts.insert(rest.cell(pair)));
            rest.placed.iter().for_each(|&fort| forts.insert(rest.shape.cell(fort)));
            let size = forts.len();
            Ok((forts, size))
        })
    }

    fn runs(&self, limits: &Limits) -> Result<&Runs> {
        cached(&self.runs, || Ground::new(&self.board, limits).map(Runs::new))
    }

    fn matched(&self, limits: &Limits) -> Result<(&Runs, &Matching)> {
        let ((forts, _), runs) = (self.best(limits)?, self.runs(limits)?);
        let has_fort = |row, column| forts.contains(runs.cell((row, column)));
        Ok((runs, self.matching.get_or_init(|| Matching::of(&runs.graph, has_fort))))
    }

    fn size(&self, limits: &Limits) -> Result<Size> {
        let most = self.maximum(limits)?;
        let Some(size) = self.size.filter(|&size| size != most) else { return Ok(Size::Best) };
        let added = size.checked_sub(self.runs(limits)?.placed.len()).filter(|_| size < most);
        Ok(added.map_or(Size::Impossible, Size::Fewer))
    }

    /// One of the layouts wanted, if there are any.
    fn witness(&self, limits: &Limits) -> Result<Option<Cow<'_, Matching>>> {
        let maximum = self.matched(limits)?.1;
        Ok(match self.size(limits)? {
            Size::Best => Some(Cow::Borrowed(maximum)),
            Size::Fewer(size) => {
                let mut matching = maximum.clone();
                maximum.pairs().skip(size).for_each(|(row, _)| matching.unmatch(ROWS, row));
                Some(Cow::Owned(matching))
            }
            Size::Impossible => None,
        })
    }

    /// Sweeps the layouts wanted, if there are any.
    fn sweep<T>(
        &self,
        limits: &Limits,
        sweep: impl FnOnce(&Runs, Pieces) -> Result<T>,
    ) -> Result<Option<T>> {
        let (runs, matching) = self.matched(limits)?;
        let pieces = match self.size(limits)? {
            Size::Best => Pieces::best(&runs.graph, matching, false, limits),
            Size::Fewer(size) => Pieces::of_size(&runs.graph, size, limits),
            Size::Impossible => return Ok(None),
        };
        self.or_maximum(pieces.and_then(|pieces| sweep(runs, pieces))).map(Some)
    }

    /// If a count is over a limit, the message still gives the maximum.
    fn or_maximum<T>(&self, outcome: Result<T>) -> Result<T> {
        match outcome {
            Err(Error::OverLimit(message)) => {
                let most = self.maximum(&Limits::default())?;
                Err(Error::OverLimit(format!("{message}; the most forts that fit is {most}")))
            }
            outcome => outcome,
        }
    }
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// A fort that has this cell in its line of fire.
fn shooter(board: &Board, index: usize) -> Option<usize> {
    ground::line_of_fire(board, index).find(|&other| board.tiles[other] == Tile::Fort)
}

pub(crate) fn place(board: &mut Board, cell: Cell) -> Result<()> {
    let index = board.shape.index(cell)?;
    match (board.tiles[index], shooter(board, index).map(|other| board.shape.cell(other))) {
        (Tile::Open | Tile::Fragile, None) => board.set(cell, Tile::Fort),
        (Tile::Open | Tile::Fragile, Some(other)) => Err(Error::invalid(format!(
            "a fort at {cell} and the fort at {other} would shoot each other"
        ))),
        (tile, _) => Err(Error::invalid(format!(
            "no fort can be placed at {cell}: there is {} there",
            tile.name()
        ))),
    }
}

impl Puzzle for Forts {
    type Solution = Layout;

    fn board(&self) -> &Board {
        &self.board
    }

    fn solve(&self, limits: &Limits) -> Result<Option<Layout>> {
        if let Size::Best = self.size(limits)? {
            let &(ref cells, max) = self.best(limits)?;
            let mut forts = reserved(max);
            cells.iter().for_each(|cell| forts.push(cell));
            return Ok(Some(Layout { max, forts }));
        }
        let runs = self.runs(limits)?;
        Ok(self.witness(limits)?.map(|matching| runs.layout(matching.pairs())))
    }

    fn count(&self, limits: &Limits) -> Result<Count> {
        let (Runs { graph, .. }, matching) = self.matched(limits)?;
        self.or_maximum(match self.size(limits)? {
            Size::Best => {
                Pieces::best(graph, matching, true, limits).and_then(|pieces| pieces.count())
            }
            Size::Fewer(size) => {
                sweeps::by_size(graph, size, limits).map(|mut counts| counts.swap_remove(size))
            }
            Size::Impossible => Ok(Count::ZERO),
        })
    }

    fn heatmap(&self, limits: &Limits) -> Result<Heatmap> {
        let heatmap = self.sweep(limits, |runs, pieces| pieces.heatmap(runs, limits))?;
        heatmap.map_or_else(|| Heatmap::cold(self.board.shape, limits), Ok)
    }

    fn check(&self, attempt: &Attempt, limits: &Limits) -> Result<Verdict> {
        let cells = attempt.cells.as_ref().ok_or_else(|| {
            Error::invalid("a layout is a board with * for forts, or a list of cells")
        })?;
        let (mut tried, placed) = (self.board.clone(), ground::placed(&self.board));
        placed.iter().for_each(|&index| tried.tiles[index] = Tile::Open);
        if let Some(fault) = cells.iter().find_map(|&cell| place(&mut tried, cell).err()) {
            return Ok(Verdict::Invalid(fault.to_string()));
        }
        if let Some(&index) = placed.iter().find(|&&index| tried.tiles[index] != Tile::Fort) {
            return Ok(Verdict::Invalid(format!(
                "the fort placed at {} is missing",
                tried.shape.cell(index)
            )));
        }
        let best = match self.size {
            Some(size) if size != cells.len() => {
                return Ok(Verdict::Invalid(format!("it has {} forts, not {size}", cells.len())));
            }
            Some(size) => size,
            None => self.maximum(limits)?,
        };
        let verdict = attempt.legal(cells.len() as u64, best as u64, "forts");
        let Verdict::Valid(reason) = verdict else { return Ok(verdict) };
        let free = Ground::new(&tried, limits)?.free.iter().next();
        Ok(Verdict::Valid(match free {
            Some(cell) => format!("{reason}; one more fits at {cell}"),
            None => format!("{reason}; some must move before one more fits"),
        }))
    }

    fn choices(&self, limits: &Limits) -> Result<Option<Box<dyn Choices<Solution = Layout> + '_>>> {
        let (runs, is_maximum) = (self.runs(limits)?, matches!(self.size(limits)?, Size::Best));
        let prefix = |matching: Cow<Matching>| {
            choices::Prefix::new(runs, matching.into_owned(), is_maximum, limits)
        };
        Ok(self.witness(limits)?.map(|matching| Box::new(prefix(matching)) as _))
    }

    fn pick(&self, draw: &mut Draw, limits: &Limits) -> Result<Vec<Layout>> {
        Ok(self.sweep(limits, |runs, pieces| pieces.pick(runs, draw, limits))?.unwrap_or_default())
    }
}
