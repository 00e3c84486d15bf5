//! A* for unit costs, on 64 cells of a row at a time.
//!
//! A cell's *level* is its distance from the starts plus its distance, were there no walls, to the
//! box round the targets. A step raises the level by 0, 1 or 2, so three queues do for a heap.
//! Within a level every step leads towards the box, and one addition carries a whole run of a row.
//! A cell's level modulo 3 is enough to retrace the route, so the search holds five bits a cell.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Bounds, Pace, ground_bits};
use crate::bits::ones;
use crate::{Board, Cell, Limits, Result, Shape};

/// 64 cells of a row. By level modulo 3, the first three masks hold the cells that were reached at
/// that level or that wait for it.
type Word = [u64; 4];

/// The mask of the ground that has not been reached.
const FREE: usize = 3;

/// A visit to a word takes as long as so many cells do one by one. The search gives up when it has
/// fallen behind by one in `PATIENCE` of the board's cells.
const VISIT: isize = if cfg!(test) { 2 } else { 5 };
const PATIENCE: usize = if cfg!(test) { 2 } else { 128 };

/// A word's layer, its row, and its place in the row.
type Spot = [u32; 3];

struct Flood {
    shape: Shape,
    bounds: Bounds,
    words: Vec<Word>,
    /// The words in a layer and in a row.
    strides: [usize; 2],
    queues: [VecDeque<Spot>; 3],
    /// The targets reached, nearest first, as their distance and index.
    found: Vec<(usize, usize)>,
}

/// The bits of the word at `place` in its row whose columns are less than `column`.
fn before(column: usize, place: usize) -> u64 {
    match column.saturating_sub(64 * place) {
        bits @ ..64 => (1 << bits) - 1,
        _ => u64::MAX,
    }
}

/// `seeds`, and the cells of `run` that they reach by going right.
#[inline(always)]
fn rightwards(seeds: u64, run: u64) -> u64 {
    seeds | (run.wrapping_add(seeds & run) ^ run) & run
}

/// Shortest routes to the `wanted` nearest targets, nearest first, or to all that can be reached.
/// `None` if the search reaches so few cells at a time that it would be quicker one by one.
pub(crate) fn paths(
    board: &Board,
    targets: &[usize],
    wanted: usize,
    limits: &Limits,
) -> Result<Option<Vec<Vec<Cell>>>> {
    let Some(flood) = Flood::search(board, targets, wanted, limits)? else { return Ok(None) };
    let cells: f64 = flood.found.iter().map(|&(steps, _)| steps as f64 + 4.0).sum();
    limits.require(16.0 * cells, "the answer needs about")?;
    flood.found.iter().map(|&found| limits.check().map(|()| Some(flood.path(found)))).collect()
}

impl Flood {
    fn search(
        board: &Board,
        targets: &[usize],
        wanted: usize,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let shape = board.shape;
        let across = shape.columns().div_ceil(64);
        let count = shape.layers() * shape.rows() * across;
        limits.require((count * (size_of::<Word>() + 8)) as f64, "this search needs about")?;
        let mut words = vec![[0; 4]; count];
        for (words, row) in words.chunks_mut(across).zip(board.tiles.chunks(shape.columns())) {
            words.iter_mut().zip(ground_bits(row)).for_each(|(word, bits)| word[FREE] = bits);
        }
        let bounds = Bounds::of(targets.iter().map(|&target| shape.coordinates(target)));
        let strides = [shape.rows() * across, across];
        let mut flood =
            Self { shape, bounds, words, strides, queues: Default::default(), found: Vec::new() };
        let mut is_target = vec![0; count];
        for &target in targets {
            let (spot, bit) = locate(shape.coordinates(target));
            is_target[flood.index(spot)] |= bit;
        }
        if !flood.run(&board.starts, &is_target, wanted.min(targets.len()), limits)? {
            return Ok(None);
        }
        flood.found.sort_unstable();
        flood.found.truncate(wanted);
        Ok(Some(flood))
    }

    #[inline(always)]
    fn index(&self, [layer, row, place]: Spot) -> usize {
        layer as usize * self.strides[0] + row as usize * self.strides[1] + place as usize
    }

    fn estimate(&self, at: [usize; 3]) -> usize {
        self.bounds.gaps(at).iter().sum()
    }

    /// False if it gave up.
    fn run(
        &mut self,
        starts: &[usize],
        is_target: &[u64],
        wanted: usize,
        limits: &Limits,
    ) -> Result<bool> {
        let mut starts: Vec<[usize; 3]> =
            starts.iter().map(|&at| self.shape.coordinates(at)).collect();
        starts.sort_by_key(|&start| Reverse(self.estimate(start)));
        let (low, high) = (self.bounds.low[2], self.bounds.high[2]);
        let sides = |place| [low, low + 1, high, high + 1].map(|column| before(column, place));
        let sides: Vec<[u64; 4]> = (0..self.strides[1]).map(sides).collect();
        let (mut level, mut pace) = (0, Pace::new(limits));
        let mut credit = (self.shape.cells() / PATIENCE) as isize;
        while self.found.len() < wanted {
            if self.queues.iter().all(VecDeque::is_empty) {
                let Some(&start) = starts.last() else { break };
                level = self.estimate(start);
            }
            let rising = from_fn(|rise| (level + rise) % 3);
            while let Some(start) = starts.pop_if(|start| self.estimate(*start) == level) {
                let (spot, bit) = locate(start);
                self.offer(rising[0], spot, self.index(spot), bit);
            }
            while let Some(spot) = self.queues[rising[0]].pop_front() {
                let reached = self.visit(spot, rising, sides[spot[2] as usize]);
                let [layer, row, place] = spot.map(|n| n as usize);
                if self.bounds.gaps([layer, row, low]) == [0; 3] {
                    for bit in ones(reached & is_target[self.index(spot)]) {
                        let column = 64 * place + bit;
                        self.found.push((level, self.shape.index_at([layer, row, column])));
                    }
                }
                credit += reached.count_ones() as isize - VISIT;
                pace.after(1)?;
            }
            if credit < 0 && self.found.len() < wanted {
                return Ok(false);
            }
            level += 1;
        }
        Ok(true)
    }

    /// Has the free cells among `bits` wait for a level.
    #[inline(always)]
    fn offer(&mut self, level: usize, spot: Spot, index: usize, bits: u64) {
        let word = &mut self.words[index];
        let (bits, is_queued) = (bits & word[FREE], word[level] & word[FREE] != 0);
        word[level] |= bits;
        if (bits != 0) & !is_queued {
            self.queues[level].push_back(spot);
        }
    }

    /// Reaches a word's cells at the present level, and returns them. `rising` is that level and
    /// the next two, modulo 3. The masks hold the columns before the box, up to its first, before
    /// its last, and up to its last.
    #[inline(always)]
    fn visit(&mut self, spot: Spot, rising: [usize; 3], sides: [u64; 4]) -> u64 {
        let [before_first, to_first, before_last, to_last] = sides;
        let index = self.index(spot);
        let word = &mut self.words[index];
        let mut bits = rightwards(word[rising[0]] & word[FREE], word[FREE] & to_first);
        let beyond = word[FREE] & !before_last;
        if bits >> 1 & beyond != 0 {
            bits = rightwards(bits.reverse_bits(), beyond.reverse_bits()).reverse_bits();
        }
        *word = word.map(|mask| mask & !bits);
        word[rising[0]] |= bits;
        let (left, right) = (bits >> 1, bits << 1);
        let inside = left & !before_first | right & to_last;
        if inside & word[FREE] != 0 {
            self.offer(rising[1], spot, index, inside);
        }
        self.offer(rising[2], spot, index, left | right);

        let Bounds { low, high } = self.bounds;
        let forth =
            |axis: usize, from| usize::from(from >= low[axis]) + usize::from(from >= high[axis]);
        let back =
            |axis: usize, from| usize::from(from <= low[axis]) + usize::from(from <= high[axis]);
        let moved = |axis: usize, by| {
            from_fn(|at| spot[at].wrapping_add_signed(if at == axis { by } else { 0 }))
        };
        for axis in [1, 0] {
            let (from, stride) = (spot[axis] as usize, self.strides[axis]);
            if from > 0 {
                self.offer(rising[back(axis, from)], moved(axis, -1), index - stride, bits);
            }
            if from + 1 < self.shape.sides()[axis] {
                self.offer(rising[forth(axis, from)], moved(axis, 1), index + stride, bits);
            }
        }
        let place = spot[2] as usize;
        if bits & 1 != 0 && place > 0 {
            self.offer(rising[back(2, 64 * place)], moved(2, -1), index - 1, 1 << 63);
        }
        if bits >> 63 != 0 && place + 1 < self.strides[1] {
            self.offer(rising[forth(2, 64 * place + 63)], moved(2, 1), index + 1, 1);
        }
        bits
    }

    /// A shortest route to one of [`Self::found`].
    fn path(&self, (distance, target): (usize, usize)) -> Vec<Cell> {
        let mut at = self.shape.coordinates(target);
        let mut path = vec![self.shape.cell_at(at); distance + 1];
        for distance in (0..distance).rev() {
            // Neighbours' distances differ by 1 at most, so the remainder tells them apart.
            let leads_here = |(axis, by): (usize, isize)| {
                let mut from = at;
                from[axis] = at[axis].wrapping_add_signed(by);
                (from[axis] < self.shape.sides()[axis]).then_some(())?;
                let (spot, bit) = locate(from);
                let word = &self.words[self.index(spot)];
                let level = (distance + self.estimate(from)) % 3;
                (word[level] & !word[FREE] & bit != 0).then_some(from)
            };
            let steps = [(2, -1), (2, 1), (1, -1), (1, 1), (0, -1), (0, 1)];
            at = steps.into_iter().find_map(leads_here).expect("each cell was reached by a step");
            path[distance] = self.shape.cell_at(at);
        }
        path
    }
}

/// A cell's word and bit.
#[inline]
fn locate([layer, row, column]: [usize; 3]) -> (Spot, u64) {
    ([layer as u32, row as u32, (column / 64) as u32], 1 << (column % 64))
}
