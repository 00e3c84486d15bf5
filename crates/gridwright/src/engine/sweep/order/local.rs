//! The search for a large graph whose work lies in a few knots: most of a greedy tree is good
//! enough already, so rotations are tried only at its dearest joins.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::anneal::rotate;
use super::fill::least_fill;
use super::tree::Part;
use super::{
    Graph, Growth, MOST_EFFORT, ROTATION_COST, Tree, WARM, budget, cost, gives_up, hopeless_cost,
};
use crate::{Limits, Result};

/// What a greedy tree costs to build for each edge, in the units of a sweep's cost.
const SEED_COST: f64 = 50.0;

/// The shares of the sweep's cost at which the whole search stops, and one polish of one tree.
const SHARE: f64 = 0.25;
const POLISH_SHARE: f64 = 0.05;

/// A tree this many times dearer than the best is polished no further.
const MARGIN: f64 = 4.0;

/// Once polished, a tree seldom gains more than this factor from further polishes.
const RESCUE: f64 = 100.0;

/// A polish cools in this many stages, and looks for the dear joins afresh in each.
const STAGES: usize = 16;

/// A join is dear if it costs this much of what the whole tree does for each edge.
const DEAR: f64 = 0.3;

/// The cheapest tree found, or `None` if the graph is far too wide. It must be bipartite.
pub(crate) fn search_locally<'a>(
    graph: &'a Graph,
    growth: &'a Growth,
    rival: f64,
    limits: &Limits,
) -> Result<Option<Tree<'a>>> {
    let seed_cost = SEED_COST * graph.edges.len() as f64;
    let (mut best, mut spent) = (None, 0.0);
    for seed in 0.. {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let Some(mut tree) = least_fill(graph, growth, &mut random, limits)? else { break };
        let (to_beat, mut effort) = (cost(&best), seed_cost);
        let mut is_worthwhile = tree.total() > 2.0 * seed_cost;
        spent += seed_cost;
        while is_worthwhile {
            spent += polish(&mut tree, effort, &mut random, limits)?;
            effort *= 3.0;
            let stake = tree.total().min(to_beat).min(rival).min(MOST_EFFORT);
            is_worthwhile = effort < POLISH_SHARE * stake
                && tree.total() < (MARGIN * to_beat).min(RESCUE * hopeless_cost(rival));
        }
        if tree.total() < to_beat {
            best = Some(tree);
        }
        let budget = budget(SHARE, &best, rival);
        if gives_up(&best, rival, seed as usize + 1, spent) || spent + seed_cost > budget {
            break;
        }
    }
    Ok(best)
}

/// Anneals the dear joins with about this much effort, and returns what it took.
fn polish(tree: &mut Tree, effort: f64, random: &mut Pcg64Mcg, limits: &Limits) -> Result<f64> {
    let edges = tree.graph.edges.len();
    let (mut regrouped, mut dear, mut rotations) = (Part::default(), Vec::new(), 0);
    for stage in (0..STAGES).rev() {
        let (heat, floor) =
            (WARM * stage as f64 / STAGES as f64, DEAR * tree.total() / edges as f64);
        // A rotation changes a node's join and one of its children's.
        let is_dear = |&node: &usize| {
            let [a, b] = tree.children[node];
            tree.cost(node).max(tree.cost(a)).max(tree.cost(b)) > floor
        };
        dear.clear();
        dear.extend((edges..=tree.root()).filter(is_dear));
        let rounds = effort / ROTATION_COST / (STAGES * dear.len().max(1)) as f64;
        for _ in 0..rounds.ceil() as usize {
            limits.check()?;
            dear.iter().for_each(|&node| rotate(tree, node, heat, &mut regrouped, random));
            rotations += dear.len();
        }
    }
    Ok(ROTATION_COST * rotations as f64)
}
