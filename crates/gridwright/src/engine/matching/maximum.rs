//! A largest matching, in three stages that each finish what the one before is slow at.

use std::hint::select_unpredictable;

use super::{Bipartite, COLUMNS, Matching, NONE, ROWS};
use crate::pages::{filled, zeroed};
use crate::{Limits, Result};

/// At first a local search gives up after reaching this many rows. Unit tests reach the later
/// stages.
const NEARBY: usize = if cfg!(test) { 2 } else { 256 };

/// Lists of neighbours are fetched for this many vertices at a time.
const BATCH: usize = 32;

/// The mark of a column that no augmenting path will ever pass.
const SPENT: u32 = u32::MAX;

impl Matching {
    /// Every row must have an edge.
    pub fn maximum(graph: &Bipartite, limits: &Limits) -> Result<Self> {
        // Fresh memory costs as much as a pass over it, so this array serves twice.
        let mut marks = zeroed(graph.column_count + 1);
        let (mut matching, mut undecided) = Self::greedy(graph, &mut marks);
        marks.fill(0);
        let mut search = Search { marks, stamp: 0, tree: vec![(0, 0)] };
        // Few rows need a wide search, so the searches widen until they would cost as much as
        // passes over the whole graph.
        let mut nearby = NEARBY;
        let mut allowance = graph.rows.len() + NEARBY;
        while !undecided.is_empty() && allowance >= nearby {
            limits.check()?;
            undecided.retain(|&row| {
                let (settled, searched) =
                    search.settle(graph, &mut matching, row, nearby.min(allowance.max(8)));
                // Failures foretell that the passes will be needed anyway.
                let price = if settled { 1 } else { 4 };
                allowance = allowance.saturating_sub(price * searched.saturating_sub(8));
                !settled
            });
            nearby = nearby.saturating_mul(8);
        }
        matching.push_relabel(graph, undecided, limits)?;
        Ok(matching)
    }

    /// Gives each row the free column that has its last chance soonest. Rows and columns are runs
    /// on a board, so this comes close to the best. Returns the rows left unmatched too.
    /// `deadlines` is scratch space, with a place for each column and one more.
    fn greedy(graph: &Bipartite, deadlines: &mut [u32]) -> (Self, Vec<u32>) {
        let (rows, spare) = (graph.rows.len(), graph.column_count);
        for (&column, edge) in graph.rows.neighbours.iter().zip(0..) {
            deadlines[column as usize] = edge;
        }
        let (mut columns, mut holders) = (zeroed(rows), filled(NONE, spare + 1));
        let (mut unmatched, mut failures) = (vec![0; rows], 0);
        for (row, mate) in (0..).zip(&mut columns) {
            let rank =
                |&column: &u32| u64::from(deadlines[column as usize]) << 32 | u64::from(column);
            let best = graph.rows.of(row).iter().map(rank).fold(u64::MAX, u64::min);
            // Rows fail unpredictably, so one that does writes to a spare column.
            let found = (best >> 32) as u32 != NONE;
            let claimed = select_unpredictable(found, best as u32 as usize, spare);
            (deadlines[claimed], holders[claimed]) = (NONE, row);
            (*mate, unmatched[failures]) = (select_unpredictable(found, best as u32, NONE), row);
            failures += usize::from(!found);
        }
        holders.pop();
        unmatched.truncate(failures);
        (Self { mates: [columns, holders] }, unmatched)
    }

    /// Push-relabel, which is slower than a search nearby but has no slow kind of board.
    fn push_relabel(
        &mut self,
        graph: &Bipartite,
        mut waiting: Vec<u32>,
        limits: &Limits,
    ) -> Result<()> {
        let hopeless = graph.column_count as u32;
        // A column's label is a lower bound on the rows to displace before a free column is met.
        let (mut labels, mut until_relabel) = (Vec::new(), 0);
        while !waiting.is_empty() {
            if until_relabel == 0 {
                limits.check()?;
                (labels, until_relabel) = (self.depths(graph, COLUMNS), graph.rows.len() / 2 + 1);
            }
            until_relabel = until_relabel.saturating_sub(waiting.len());
            for rows in waiting.chunks_mut(BATCH) {
                graph.rows.fetch(rows);
                // All choose before any moves in, so that the cache misses of moving overlap.
                let mut choices = [NONE; BATCH];
                for (&row, choice) in rows.iter().zip(&mut choices) {
                    let (mut best, mut second) = (u64::MAX, u64::MAX);
                    for &column in graph.rows.of(row) {
                        let ranked = u64::from(labels[column as usize]) << 32 | u64::from(column);
                        (best, second) = (best.min(ranked), second.min(best.max(ranked)));
                    }
                    if ((best >> 32) as u32) < hopeless {
                        *choice = best as u32;
                        labels[*choice as usize] = ((second >> 32) as u32).saturating_add(1);
                    }
                }
                for (row, column) in rows.iter_mut().zip(choices) {
                    let displaced = self.mates[COLUMNS].get(column as usize).copied();
                    self.pair(ROWS, std::mem::replace(row, displaced.unwrap_or(NONE)), column);
                }
            }
            waiting.retain(|&row| row != NONE);
        }
        Ok(())
    }

    /// For each vertex of a side, the fewest matched edges on an alternating path to it from an
    /// unmatched vertex of that side, or [`NONE`].
    pub(super) fn depths(&self, graph: &Bipartite, side: usize) -> Vec<u32> {
        let (lists, mut depths) = (graph.side(side), filled(NONE, self.mates[side].len()));
        let mut queue: Vec<u32> = (0..depths.len() as u32)
            .filter(|&vertex| self.mates[side][vertex as usize] == NONE)
            .collect();
        let mut seen = vec![false; self.mates[1 - side].len()];
        let (mut found, mut depth) = (zeroed::<u32>(seen.len() + 1), 0);
        while !queue.is_empty() {
            queue.iter().for_each(|&vertex| depths[vertex as usize] = depth);
            let mut len = 0;
            for batch in queue.chunks(BATCH) {
                lists.fetch(batch);
                for &vertex in batch {
                    for &other in lists.of(vertex) {
                        found[len] = other;
                        len += usize::from(!std::mem::replace(&mut seen[other as usize], true));
                    }
                }
            }
            let mates = found[..len].iter().map(|&other| self.mates[1 - side][other as usize]);
            queue.clear();
            queue.extend(mates.filter(|&mate| mate != NONE));
            depth += 1;
        }
        depths
    }
}

/// A breadth-first search for an augmenting path near one row.
struct Search {
    /// The last search to reach each column, or [`SPENT`].
    marks: Vec<u32>,
    stamp: u32,
    /// Each row reached, and the index of the one that wants its column.
    tree: Vec<(u32, u32)>,
}

impl Search {
    /// Matches `root` or proves that it need not be, unless that takes more than `nearby` rows.
    /// Returns whether it did, and the rows that it took.
    fn settle(
        &mut self,
        graph: &Bipartite,
        matching: &mut Matching,
        root: u32,
        nearby: usize,
    ) -> (bool, usize) {
        self.stamp += 1;
        self.tree[0] = (root, NONE);
        let (mut next, mut len) = (0, 1);
        while next < len.min(nearby) {
            let columns = graph.rows.of(self.tree[next].0);
            if self.tree.len() < len + columns.len() {
                self.tree.resize(2 * (len + columns.len()), (0, 0));
            }
            for &column in columns {
                let (holder, mark) =
                    (matching.mates[COLUMNS][column as usize], &mut self.marks[column as usize]);
                if holder == NONE {
                    let (mut at, mut column) = (next as u32, column);
                    while let Some(&(row, parent)) = self.tree.get(at as usize) {
                        matching.mates[COLUMNS][column as usize] = row;
                        (at, column) = (
                            parent,
                            std::mem::replace(&mut matching.mates[ROWS][row as usize], column),
                        );
                    }
                    return (true, next);
                }
                self.tree[len] = (holder, next as u32);
                len += usize::from(*mark < self.stamp);
                *mark = self.stamp.max(*mark);
            }
            next += 1;
        }
        if next == len {
            // These rows have no other columns, so nothing can enter the tree and get out again.
            self.tree[1..len].iter().for_each(|&(row, _)| {
                self.marks[matching.mates[ROWS][row as usize] as usize] = SPENT
            });
        }
        (next == len, next)
    }
}
