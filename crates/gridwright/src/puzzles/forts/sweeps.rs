//! Counts, maps and draws layouts, one independent piece of the board at a time.

use num_integer::Integer;

use super::Layout;
use super::network::Wanted;
use super::piece::Piece;
use super::runs::Runs;
use crate::count::{in_pairs, product};
use crate::engine::matching::{Bipartite, Decomposition, Matching};
use crate::engine::workers::Workers;
use crate::limits::Pace;
use crate::{Count, Draw, Heatmap, Limits, Result};

/// Fewer pieces than this are done before threads could start.
const THREADED_PIECES: usize = if cfg!(test) { 4 } else { 100 };

/// Some layouts as a free choice within each piece.
pub(super) struct Pieces {
    /// Each with its share of the limits.
    pieces: Vec<(Piece, Limits)>,
    /// The size that each piece's sweep must reach, or 0 where sizes are not counted.
    size: usize,
}

fn workers(pieces: usize, limits: &Limits) -> Result<Workers> {
    Workers::new(if pieces < THREADED_PIECES { 1 } else { limits.threads() })
}

/// Sweeps the small pieces side by side, and each large one with all the memory and threads.
fn each<T: Send>(
    pieces: &[(Piece, Limits)],
    sweep: impl Fn(&Piece, &Limits) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let Some((_, limits)) = pieces.first() else { return Ok(Vec::new()) };
    let (workers, mut results) = (workers(pieces.len(), limits)?, Vec::new());
    for group in pieces.chunk_by(|a, b| a.0.is_small() && b.0.is_small()) {
        let workers = if group.len() > 1 { &workers } else { &Workers::ALONE };
        results.extend(workers.map(group.iter(), |(piece, limits)| sweep(piece, limits))?);
    }
    Ok(results)
}

/// All are planned first, so that a refusal comes early.
fn plan(
    graph: &Bipartite,
    rows: impl Iterator<Item = Vec<u32>>,
    wanted: Wanted,
    limits: &Limits,
) -> Result<Vec<(Piece, Limits)>> {
    let rows: Vec<Vec<u32>> = rows.collect();
    let piece =
        |rows: Vec<u32>| limits.check().and_then(|()| Piece::new(graph, &rows, wanted, limits));
    let pieces = workers(rows.len(), limits)?.map(rows.into_iter(), piece)?;
    let shares = limits.shares(pieces.iter().map(Piece::cost).collect());
    Ok(pieces.into_iter().zip(shares).collect())
}

/// The number of matchings of each size, up to `most` or the largest.
pub(super) fn by_size(graph: &Bipartite, most: usize, limits: &Limits) -> Result<Vec<Count>> {
    let pieces = plan(graph, graph.pieces(), Wanted::UpTo(most), limits)?;
    let polynomials = each(&pieces, Piece::counts)?;
    let multiply = |a: Vec<Count>, b: Vec<Count>| {
        let mut both = vec![Count::ZERO; (a.len() + b.len() - 2).min(most) + 1];
        let bits = |counts: &[Count]| counts.iter().map(Count::bits).max().unwrap_or(0);
        limits.require(
            both.len() as f64 * (bits(&a) + bits(&b)) as f64 / 4.0,
            "these counts need more than",
        )?;
        for (size, ways) in a.iter().enumerate() {
            limits.check()?;
            both.iter_mut().skip(size).zip(&b).for_each(|(sum, more)| *sum += ways * more);
        }
        Ok(both)
    };
    Ok(in_pairs(polynomials, multiply)?.unwrap_or_else(|| vec![1u32.into()]))
}

impl Pieces {
    /// The largest matchings, of which `maximum` is one. With `count_only`, a quicker sweep may
    /// be chosen that can neither map nor pick.
    pub fn best(
        graph: &Bipartite,
        maximum: &Matching,
        count_only: bool,
        limits: &Limits,
    ) -> Result<Self> {
        let Decomposition { usable, required } = Decomposition::new(graph, maximum);
        Ok(Self {
            pieces: plan(
                &usable,
                usable.pieces(),
                Wanted::Filling { required: &required, count_only },
                limits,
            )?,
            size: 0,
        })
    }

    /// The matchings of one size, which ties the whole board into one piece.
    pub fn of_size(graph: &Bipartite, size: usize, limits: &Limits) -> Result<Self> {
        let rows = (size > 0).then(|| graph.pieces().flatten().collect());
        Ok(Self { pieces: plan(graph, rows.into_iter(), Wanted::UpTo(size), limits)?, size })
    }

    fn counts(&self) -> Result<Vec<Count>> {
        each(&self.pieces, |piece, limits| Ok(piece.counts(limits)?.swap_remove(self.size)))
    }

    pub fn count(&self) -> Result<Count> {
        self.counts().map(product)
    }

    pub fn heatmap(&self, runs: &Runs, limits: &Limits) -> Result<Heatmap> {
        let usages = each(&self.pieces, |piece, limits| piece.usage(self.size, limits))?;
        let mut heatmap = Heatmap::cold(runs.shape, limits)?;
        heatmap.count = product(usages.iter().map(|(total, _)| total.clone()).collect());
        let cells = runs.placed.len() + usages.iter().map(|(_, cells)| cells.len()).sum::<usize>();
        limits.require(
            cells as f64 * heatmap.count.bits() as f64 / 8.0,
            "this heatmap needs about",
        )?;
        let mut pace = Pace::new(limits);
        for (total, cells) in usages {
            let elsewhere = &heatmap.count / total;
            for (cell, layouts) in cells {
                pace.after(1 + heatmap.count.bits() as usize / 64)?;
                heatmap.cells[runs.index(cell)] = layouts * &elsewhere;
            }
        }
        runs.placed.iter().for_each(|&fort| heatmap.cells[fort] = heatmap.count.clone());
        Ok(heatmap)
    }

    /// A rank is read as one digit for each piece.
    pub fn pick(&self, runs: &Runs, draw: &mut Draw, limits: &Limits) -> Result<Vec<Layout>> {
        let counts = self.counts()?;
        let mut ranks = draw(&product(counts.clone()))?;
        limits.require(
            ranks.len() as f64 * 32.0 * runs.graph.rows.len() as f64,
            "this many samples need about",
        )?;
        let mut layouts = vec![Vec::new(); ranks.len()];
        for ((piece, limits), count) in self.pieces.iter().zip(counts) {
            limits.check()?;
            let digits: Vec<Count>;
            (ranks, digits) = ranks.iter().map(|rank| rank.div_rem(&count)).unzip();
            layouts
                .iter_mut()
                .zip(piece.pick(self.size, &digits, limits)?)
                .for_each(|(layout, forts)| layout.extend(forts));
        }
        Ok(layouts.into_iter().map(|pairs| runs.layout(pairs.into_iter())).collect())
    }
}
