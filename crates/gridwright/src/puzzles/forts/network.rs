//! Some runs as a graph for the sweep, with interchangeable runs pooled into one vertex.

use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::rules::{FortRules, Pool};
use crate::engine::matching::{Bipartite, COLUMNS, ROWS};
use crate::engine::sweep::{Graph, Picked, Plan, Record};
use crate::{Count, Limits, Result};

/// Fewer interchangeable runs than this are quicker to sweep one by one. Unit tests pool all.
const SMALLEST_POOL: usize = if cfg!(test) { 2 } else { 5 };

/// Which layouts are wanted.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    /// Those that put a fort in each of these runs.
    Filling { required: &'a [Vec<bool>; 2], count_only: bool },
    /// Those of each size up to this.
    UpTo(usize),
}

/// A row run and a column run.
pub(super) type Crossing = (u32, u32);

pub(super) struct Network {
    /// An edge lists its row vertex first.
    pub graph: Graph,
    /// Each vertex's range of `runs`.
    members: Vec<std::ops::Range<usize>>,
    runs: Vec<u32>,
    pub rules: FortRules,
}

/// Sets of runs with the same neighbours, as their side and numbers. No two sets cross, so that
/// every cell has a single run on at least one side.
pub(super) fn pools(graph: &Bipartite, rows: &[u32]) -> Vec<(usize, Vec<u32>)> {
    if rows.iter().all(|&row| graph.rows.of(row).len() < SMALLEST_POOL)
        && rows.len() < SMALLEST_POOL
    {
        return Vec::new();
    }
    let mut columns: Vec<u32> = rows.iter().flat_map(|&row| graph.rows.of(row)).copied().collect();
    columns.sort_unstable();
    columns.dedup();
    let mut pools = Vec::new();
    for (side, mut runs) in [(ROWS, rows.to_vec()), (COLUMNS, columns)] {
        let neighbours = |&run: &u32| graph.side(side).of(run);
        runs.sort_by_key(neighbours);
        let twins = runs.chunk_by(|a, b| neighbours(a) == neighbours(b));
        pools.extend(
            twins.filter(|twins| twins.len() >= SMALLEST_POOL).map(|twins| (side, twins.to_vec())),
        );
    }
    pools.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.len()));
    let mut crossed = rustc_hash::FxHashSet::default();
    pools.retain(|(side, runs)| {
        let is_clear = !crossed.contains(&(*side, runs[0]));
        crossed.extend(
            graph
                .side(*side)
                .of(runs[0])
                .iter()
                .filter(|_| is_clear)
                .map(|&other| (1 - side, other)),
        );
        is_clear
    });
    pools
}

/// Whether pools are too small and few to repay the sparse sweep, which alone can use them.
pub(super) fn are_slight(pools: &[(usize, Vec<u32>)], rows: usize) -> bool {
    let sizes = pools.iter().map(|(_, runs)| runs.len());
    sizes.clone().all(|size| size < 2 * SMALLEST_POOL) && 8 * sizes.sum::<usize>() <= rows
}

impl Network {
    pub fn new(
        runs: &Bipartite,
        rows: &[u32],
        pools: &[(usize, Vec<u32>)],
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Self> {
        let (mut members, mut all, mut kinds, mut edges) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut add = |side: usize, runs: &[u32]| {
            let required = matches!(wanted, Wanted::Filling { required, .. } if required[side][runs[0] as usize]);
            kinds.push(Pool { runs: runs.len() as u32, required });
            members.push(all.len()..all.len() + runs.len());
            all.extend(runs);
            members.len() as u32 - 1
        };
        // Only a pool's first run has a vertex, and so edges.
        let mut vertices = FxHashMap::default();
        for (side, runs) in pools {
            let vertex = add(*side, runs);
            vertices
                .extend(runs.iter().map(|&run| ((*side, run), (run == runs[0]).then_some(vertex))));
        }
        let mut vertex = |side: usize, run: u32| {
            *vertices.entry((side, run)).or_insert_with(|| Some(add(side, &[run])))
        };
        for &row in rows {
            if let Some(from) = vertex(ROWS, row) {
                edges.extend(
                    runs.rows
                        .of(row)
                        .iter()
                        .filter_map(|&column| Some([from, vertex(COLUMNS, column)?])),
                );
            }
        }
        edges.extend((0..pools.len() as u32).map(|pool| [pool, pool]));
        limits.require(500.0 * edges.len() as f64, "planning this count needs about")?;
        let capacities = kinds.iter().map(|pool| pool.runs).filter(|_| !pools.is_empty()).collect();
        let graph = Graph::new(kinds.len(), edges).pooled(capacities);
        let rules = FortRules::new(
            kinds,
            if let Wanted::UpTo(most) = wanted { Some(most.min(rows.len())) } else { None },
        );
        Ok(Self { graph, members, runs: all, rules })
    }

    /// Each cell's share of the layouts that use its edge.
    pub fn cells(&self, usage: Vec<Count>, limits: &Limits) -> Result<Vec<(Crossing, Count)>> {
        let (mut cells, mut bytes) = (Vec::new(), 0.0);
        for (&[row, column], layouts) in
            self.graph.edges.iter().zip(usage).filter(|([a, b], _)| a != b)
        {
            let (rows, columns) = (self.runs(row), self.runs(column));
            let each = layouts / (rows.len() * columns.len());
            bytes += (rows.len() * columns.len()) as f64 * (each.bits() / 4 + 64) as f64;
            limits.require(bytes, "this heatmap needs more than")?;
            for &row in rows {
                limits.check()?;
                cells.extend(columns.iter().map(|&column| ((row, column), each.clone())));
            }
        }
        Ok(cells)
    }

    fn runs(&self, vertex: u32) -> &[u32] {
        &self.runs[self.members[vertex as usize].clone()]
    }

    pub fn record<'a>(
        &'a self,
        plan: &'a Plan,
        size: usize,
        limits: &Limits,
    ) -> Result<Record<'a, FortRules>> {
        Record::new(plan, &self.rules, limits, |keys| {
            keys.into_iter().filter(|&key| self.rules.size(key) == size).collect()
        })
    }

    /// A pool's rank says, a digit a fort, which of its runs still free each fort takes.
    pub fn forts(&self, picked: Picked) -> Vec<Crossing> {
        let pool = |(edge, rank): (usize, Count)| {
            (self.graph.edges[edge][0], (rank, self.runs(self.graph.edges[edge][0]).to_vec()))
        };
        let mut pools: FxHashMap<u32, (Count, Vec<u32>)> =
            picked.presets.into_iter().map(pool).collect();
        let mut run = |vertex: u32| match pools.get_mut(&vertex) {
            None => self.runs(vertex)[0],
            Some((rank, free)) => {
                let digit;
                (*rank, digit) = rank.div_rem(&free.len().into());
                free.swap_remove(digit.to_usize().unwrap_or(0))
            }
        };
        picked.edges.into_iter().map(|edge| self.graph.edges[edge].map(&mut run).into()).collect()
    }
}
