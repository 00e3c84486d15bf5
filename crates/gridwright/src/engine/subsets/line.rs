//! Counts one vertex after another, with a slot for every subset of the frontier.
//!
//! Where vertices have many edges, most subsets occur, and adding whole stretches of an array
//! beats looking each one up.

use fearless_simd::{Level, dispatch};

use super::block::{BLOCK_BITS, Block, PLANE_BITS, Step};
use crate::engine::sweep::Graph;
use crate::engine::workers::Workers;
use crate::{Count, Limits, Result};

const WIDEST: usize = 36;

/// What one slot of one step costs, in the units of the sparse sweep, with counts of one plane.
const SLOT_COST: f64 = 0.15;

/// Counts grow by about a plane in this many steps.
const STEPS_PER_PLANE: f64 = 100.0;

/// So many blocks are made before the memory of those that they replace is used again.
const WAVE: usize = if cfg!(test) { 3 } else { 512 };

/// What a beam search costs for each vertex and unit of breadth, in the same units.
const BEAM_COST: f64 = 300.0;

pub(crate) struct Line {
    steps: Vec<Step>,
    pub cost: f64,
}

impl Line {
    /// A sweep that fits in memory, searched for with effort in proportion to its cost.
    pub fn search(
        graph: &Graph,
        required: impl Fn(u32) -> bool,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let (mut best, mut breadth) = (None::<Self>, 2);
        let effort = |breadth: usize| BEAM_COST * (breadth * graph.vertices()) as f64;
        while graph.is_knotty()
            && breadth <= best.as_ref().map_or(16, |_| 2000)
            && best.as_ref().is_none_or(|best| 10.0 * effort(breadth) < best.cost)
        {
            let order = graph.narrow_order(breadth, limits)?;
            // It is best to meet the widest frontier early, while the counts are short.
            let lines =
                [reversed(graph, &order), order].map(|order| Self::new(graph, &order, &required));
            best = best
                .into_iter()
                .chain(lines.into_iter().flatten())
                .min_by(|a, b| a.cost.total_cmp(&b.cost));
            breadth += breadth / 2;
        }
        Ok(best.filter(|line| limits.fits(line.bytes())))
    }

    /// `None` if finishing the vertices in this order makes too wide a frontier.
    pub fn new(graph: &Graph, order: &[u32], required: impl Fn(u32) -> bool) -> Option<Self> {
        let (mut frontier, mut finished) = (Vec::new(), vec![false; graph.vertices()]);
        let mut steps = Vec::new();
        for &vertex in order {
            if std::mem::replace(&mut finished[vertex as usize], true) {
                continue;
            }
            let bit = frontier.iter().position(|&other| other == vertex);
            frontier.retain(|&other| other != vertex);
            let bit_of = |other| {
                frontier.iter().position(|&known| known == other).unwrap_or_else(|| {
                    frontier.push(other);
                    frontier.len() - 1
                })
            };
            let neighbours = graph
                .around(vertex)
                .map(|(_, other)| other)
                .filter(|&other| !finished[other as usize])
                .map(bit_of)
                .collect();
            steps.push(Step {
                bit,
                required: required(vertex),
                neighbours,
                width: (frontier.len() <= WIDEST).then_some(frontier.len())?,
            });
        }
        Some(Self { cost: costs(&steps).sum(), steps })
    }

    /// The peak memory, if counts take two planes.
    fn bytes(&self) -> f64 {
        self.steps.iter().map(|step| 16.0 * (1u64 << step.width) as f64).fold(0.0, f64::max)
    }

    pub fn count(&self, limits: &Limits) -> Result<Count> {
        let (level, workers) =
            (Level::new(), Workers::new(if self.cost > 1e6 { limits.threads() } else { 1 })?);
        let mut table: Vec<Block> = vec![vec![std::array::from_fn(|slot| u64::from(slot == 0))]];
        let (mut held, mut done) = (bytes(&table), 0.0);
        for (step, cost) in self.steps.iter().zip(costs(&self.steps)) {
            let mut next = vec![Block::new(); 1 << step.width.saturating_sub(BLOCK_BITS)];
            // A subset's count comes from those of its own subsets, so the last are made first.
            for (wave, blocks) in next.chunks_mut(WAVE).enumerate().rev() {
                let jobs = (WAVE * wave..).zip(&mut *blocks);
                workers.run(&mut vec![(); workers.threads()], jobs, |(), (at, block)| {
                    *block = dispatch!(level, _ => step.block(&table, at));
                    Ok(())
                })?;
                held += bytes(blocks);
                limits.check()?;
                limits.require(held as f64, "stopped midway: this count needs more than")?;
                let spent = (WAVE * wave..).take(blocks.len()).flat_map(|at| step.sources(at));
                for at in spent {
                    held -= table.get_mut(at).map_or(0, |block| bytes(&[std::mem::take(block)]));
                }
            }
            table = next;
            done += cost;
            limits.report(done / self.cost);
        }
        Ok(table[0].iter().rev().fold(Count::ZERO, |count, plane| (count << PLANE_BITS) + plane[0]))
    }
}

fn costs(steps: &[Step]) -> impl Iterator<Item = f64> {
    steps.iter().enumerate().map(|(nth, step)| {
        let slots = (1u64 << step.width.max(BLOCK_BITS)) as f64;
        SLOT_COST * slots * (1.0 + nth as f64 / STEPS_PER_PLANE)
    })
}

fn bytes(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.capacity() * (size_of::<u64>() << BLOCK_BITS)).sum()
}

/// An order with the same frontiers backwards: the last vertex to be reached is finished first.
fn reversed(graph: &Graph, order: &[u32]) -> Vec<u32> {
    let mut reached = vec![false; graph.vertices()];
    let near = order
        .iter()
        .flat_map(|&vertex| graph.around(vertex).map(|(_, other)| other).chain([vertex]));
    let mut order: Vec<u32> =
        near.filter(|&vertex| !std::mem::replace(&mut reached[vertex as usize], true)).collect();
    order.reverse();
    order
}
