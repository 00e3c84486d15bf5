//! Largest matchings in a bipartite graph. Its two sides are called rows and columns.

mod decompose;
mod maximum;
mod reroute;

use std::sync::OnceLock;

use crate::pages::{filled, zeroed};
pub(crate) use decompose::Decomposition;
pub(crate) use reroute::Router;

/// The mate of an unmatched vertex.
pub(crate) const NONE: u32 = u32::MAX;

/// The indices of the two sides, in every pair here.
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 1;

/// One side's lists of neighbours, end to end.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Side {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Reads both ends of some lists, so that their cache misses overlap instead of queueing.
    fn fetch(&self, vertices: &[u32]) {
        let ends = vertices
            .iter()
            .map(|&vertex| self.of(vertex))
            .filter_map(|list| Some(list.first()? ^ list.last()?));
        std::hint::black_box(ends.fold(0, |all, ends| all ^ ends));
    }

    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.neighbours
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// A graph with no parallel edges.
#[derive(Clone, Debug)]
pub(crate) struct Bipartite {
    pub rows: Side,
    pub column_count: usize,
    /// Most boards are matched without it.
    columns: OnceLock<Side>,
}

impl Bipartite {
    /// `neighbours` holds each row's columns in turn, and `starts` where each row begins, then the
    /// end.
    pub fn new(starts: Vec<u32>, neighbours: Vec<u32>, column_count: usize) -> Self {
        Self { rows: Side { starts, neighbours }, column_count, columns: OnceLock::new() }
    }

    pub fn side(&self, side: usize) -> &Side {
        if side == ROWS { &self.rows } else { self.columns.get_or_init(|| self.transposed()) }
    }

    fn transposed(&self) -> Side {
        let mut starts = vec![0; self.column_count + 2];
        self.rows.neighbours.iter().for_each(|&column| starts[column as usize + 2] += 1);
        (2..starts.len()).for_each(|column| starts[column] += starts[column - 1]);
        let mut neighbours = zeroed(self.rows.neighbours.len());
        for (row, column) in self.edges() {
            let next = &mut starts[column as usize + 1];
            neighbours[*next as usize] = row;
            *next += 1;
        }
        starts.pop();
        Side { starts, neighbours }
    }

    /// Each edge's row and column, in the rows' order.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.rows.len() as u32)
            .flat_map(|row| self.rows.of(row).iter().map(move |&column| (row, column)))
    }

    /// The same vertices, with only the edges that `keep` accepts by row and column.
    pub fn filter(&self, keep: impl Fn(u32, u32) -> bool) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for row in 0..self.rows.len() as u32 {
            neighbours.extend(self.rows.of(row).iter().filter(|&&column| keep(row, column)));
            starts.push(neighbours.len() as u32);
        }
        Self::new(starts, neighbours, self.column_count)
    }

    /// The rows of each connected piece that has an edge, in rising order.
    pub fn pieces(&self) -> impl Iterator<Item = Vec<u32>> {
        let mut seen = self.unseen();
        let rows = (0..self.rows.len() as u32).filter(|&row| !self.rows.of(row).is_empty());
        rows.filter_map(move |row| self.spread(row, usize::MAX, &mut seen))
    }

    /// The rows nearest to one, in rising order, with about this many edges between them.
    pub fn near(&self, row: u32, edges: usize) -> Vec<u32> {
        self.spread(row, edges, &mut self.unseen()).unwrap_or_default()
    }

    fn unseen(&self) -> [Vec<bool>; 2] {
        [vec![false; self.rows.len()], vec![false; self.column_count]]
    }

    /// `None` if `first` has been seen already.
    fn spread(&self, first: u32, mut edges: usize, seen: &mut [Vec<bool>; 2]) -> Option<Vec<u32>> {
        let mut visit =
            |side: usize, vertex: u32| !std::mem::replace(&mut seen[side][vertex as usize], true);
        let (mut rows, mut next) = (visit(ROWS, first).then(|| vec![first])?, 0);
        while let Some(&row) = rows.get(next).filter(|_| edges > 0) {
            for &column in self.rows.of(row) {
                if visit(COLUMNS, column) {
                    rows.extend(
                        self.side(COLUMNS).of(column).iter().filter(|&&other| visit(ROWS, other)),
                    );
                }
            }
            edges = edges.saturating_sub(self.rows.of(row).len());
            next += 1;
        }
        rows.truncate(next);
        rows.sort_unstable();
        Some(rows)
    }
}

/// Each row's column and each column's row, or [`NONE`].
#[derive(Clone, Debug)]
pub(crate) struct Matching {
    pub mates: [Vec<u32>; 2],
}

impl Matching {
    /// The edges that `is_taken` accepts by row and column, of which no two may meet.
    pub fn of(graph: &Bipartite, is_taken: impl Fn(u32, u32) -> bool) -> Self {
        let mut mates = [graph.rows.len(), graph.column_count].map(|len| filled(NONE, len));
        for row in 0..graph.rows.len() as u32 {
            if let Some(&column) = graph.rows.of(row).iter().find(|&&column| is_taken(row, column))
            {
                (mates[ROWS][row as usize], mates[COLUMNS][column as usize]) = (column, row);
            }
        }
        Self { mates }
    }

    /// Each matched row with its column, in the rows' order.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.mates[ROWS].iter().copied()).filter(|&(_, column)| column != NONE)
    }

    pub fn len(&self) -> usize {
        self.mates[ROWS].iter().filter(|&&column| column != NONE).count()
    }

    /// One end of each matched edge, as its side and number, such that every edge has an end
    /// among them (König). No matching can be larger than such a set.
    pub fn cover(&self, graph: &Bipartite) -> impl Iterator<Item = (usize, u32)> {
        let depths = self.depths(graph, ROWS);
        self.pairs().map(
            move |(row, column)| {
                if depths[row as usize] == NONE { (ROWS, row) } else { (COLUMNS, column) }
            },
        )
    }

    /// Matches a vertex of `side` to `other`, if any, and leaves the former mates of both
    /// unmatched.
    pub fn pair(&mut self, side: usize, vertex: u32, other: u32) {
        self.unmatch(side, vertex);
        if other != NONE {
            self.unmatch(1 - side, other);
            self.mates[side][vertex as usize] = other;
            self.mates[1 - side][other as usize] = vertex;
        }
    }

    pub fn unmatch(&mut self, side: usize, vertex: u32) {
        let mate = std::mem::replace(&mut self.mates[side][vertex as usize], NONE);
        if mate != NONE {
            self.mates[1 - side][mate as usize] = NONE;
        }
    }
}
