//! Searches for the order of a sweep: a binary tree with the graph's edges as its leaves.
//!
//! Each vertex more on the frontier multiplies the work, so the order matters more than anything
//! else. The search is seeded and uses only exactly rounded arithmetic, so that every platform
//! finds the same tree.

mod anneal;
mod beam;
mod eliminate;
mod fill;
mod graph;
mod growth;
mod local;
mod tree;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

pub(crate) use graph::Graph;
pub(crate) use growth::Growth;
pub(crate) use local::search_locally;
pub(crate) use tree::Tree;

use crate::engine::workers::Workers;
use crate::{Limits, Result};

/// What trying one rotation costs, in the units of a sweep's cost.
const ROTATION_COST: f64 = 8.0;

/// The heat for a greedy tree, for the best so far, and for a beam search's.
const HOT: f64 = 0.25;
const WARM: f64 = 0.15;
const COOL: f64 = 0.05;

/// Building a tree costs about as much as this many rounds of rotations.
const SEED_ROUNDS: f64 = 8.0;

/// The search stops when it has cost this share of the sweep.
const SHARE: f64 = 0.4;

/// And in any case after about ten seconds.
const MOST_EFFORT: f64 = 1.2e9;

/// After a few attempts, a sweep this many times dearer than its rival will not be saved, nor one
/// that would take days.
const OUTCLASSED: f64 = 20.0;
const HOPELESS: f64 = 1e13;

/// A generation of attempts that costs less than this stays on one thread.
const THREADED_EFFORT: f64 = 2e5;

/// The cheapest tree found, or `None` if the graph is far too wide.
pub(super) fn search<'a>(
    graph: &'a Graph,
    growth: &'a Growth,
    rival: f64,
    limits: &Limits,
) -> Result<Option<Tree<'a>>> {
    if growth.is_of_matchings() && !graph.is_knotty() {
        return search_locally(graph, growth, rival, limits);
    }
    let round_cost = graph.edges.len() as f64 * ROTATION_COST;
    let mut best = Tree::along(graph, growth, 0..graph.edges.len());
    let (mut spent, mut made, mut workers) = (round_cost, 0, Workers::ALONE);
    loop {
        // The attempts of a generation are independent, so threads cannot change the outcome.
        let (attempts, rounds) = (made..made + made.clamp(1, 8), 4 + 5 * made);
        let effort = round_cost * (rounds * attempts.len()) as f64;
        let budget = budget(SHARE, &best, rival);
        if gives_up(&best, rival, made, spent) || spent + effort / 2.0 > budget {
            return Ok(best);
        }
        if effort > THREADED_EFFORT && workers.threads() == 1 {
            workers = Workers::new(limits.threads().min(8))?;
        }
        made = attempts.end;
        let outcomes = workers
            .map(attempts, |number| attempt(graph, growth, &best, number, rounds, limits))?;
        for (tree, rounds) in outcomes {
            spent += round_cost * rounds;
            if cost(&tree) < cost(&best) {
                best = tree;
            }
        }
    }
}

/// Whether even a greedy tree is far too wide. This is much quicker than a search.
pub(crate) fn is_hopeless(graph: &Graph, growth: &Growth, limits: &Limits) -> Result<bool> {
    let mut random = Pcg64Mcg::seed_from_u64(0);
    Ok(eliminate::smallest_first(graph, growth, &mut random, limits)?.is_none())
}

fn cost(tree: &Option<Tree>) -> f64 {
    tree.as_ref().map_or(f64::INFINITY, Tree::total)
}

/// The most effort that a search may take.
fn budget(share: f64, best: &Option<Tree>, rival: f64) -> f64 {
    (share * cost(best).min(rival)).min(MOST_EFFORT)
}

fn hopeless_cost(rival: f64) -> f64 {
    (OUTCLASSED * rival).min(HOPELESS)
}

fn gives_up(best: &Option<Tree>, rival: f64, attempts: usize, spent: f64) -> bool {
    cost(best) > hopeless_cost(rival) && (attempts > 8 || spent > MOST_EFFORT / 20.0)
}

/// One try at beating `best`, and the rounds that it took.
fn attempt<'a>(
    graph: &'a Graph,
    growth: &'a Growth,
    best: &Option<Tree<'a>>,
    number: usize,
    rounds: usize,
    limits: &Limits,
) -> Result<(Option<Tree<'a>>, f64)> {
    let mut random = Pcg64Mcg::seed_from_u64(number as u64);
    let is_knotty = graph.is_knotty();
    // Rotations polish a tree but seldom change its outline, so most attempts start afresh.
    let (mut tree, heat) = match number % 8 {
        0 | 2 | 6 if is_knotty => {
            let vertices = graph.narrow_order(1 + rounds / 2, limits)?;
            (Tree::by_vertex(graph, growth, &vertices), COOL)
        }
        1 | 4 if !is_knotty || number > 1 => (best.clone(), WARM),
        3 => (Tree::by_vertex(graph, growth, &graph.breadth_first(&mut random)), HOT),
        _ => (eliminate::smallest_first(graph, growth, &mut random, limits)?, HOT),
    };
    let mut spent = if heat == COOL { (4 * rounds) as f64 } else { SEED_ROUNDS };
    // A short trial weeds out the seeds that a long one would not save.
    for (rounds, margin) in [(rounds.min(6), 1e5), (rounds, 30.0)] {
        if let Some(tree) = tree.as_mut().filter(|tree| tree.total() < margin * cost(best)) {
            anneal::anneal(tree, rounds, heat, &mut random, limits)?;
            spent += rounds as f64;
        }
    }
    Ok((tree, spent))
}

/// A tree with no regard for cost, so that small graphs get joins of every kind.
#[cfg(test)]
pub(crate) fn scrambled<'a>(graph: &'a Graph, growth: &'a Growth, seed: u64) -> Option<Tree<'a>> {
    let mut tree = Tree::along(graph, growth, 0..graph.edges.len())?;
    anneal::anneal(&mut tree, 20, 8.0, &mut Pcg64Mcg::seed_from_u64(seed), &Limits::default())
        .ok()?;
    Some(tree)
}
