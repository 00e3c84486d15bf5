//! Improves a tree by local rotations, accepting fewer and fewer of those that make it worse.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::tree::{Part, Tree};
use crate::{Limits, Result};

/// Tries one rotation at every node, `rounds` times over. At first a rotation may typically
/// raise the cost of its two joins by the share `heat`.
pub(super) fn anneal(
    tree: &mut Tree,
    rounds: usize,
    heat: f64,
    random: &mut Pcg64Mcg,
    limits: &Limits,
) -> Result<()> {
    let edges = tree.graph.edges.len();
    let mut regrouped = Part::default();
    for round in 0..rounds {
        limits.check()?;
        let heat = heat * (1.0 - (round + 1) as f64 / rounds as f64);
        (edges..=tree.root()).for_each(|node| rotate(tree, node, heat, &mut regrouped, random));
    }
    Ok(())
}

/// Tries one rotation at a join. `regrouped` is scratch space.
#[inline(always)]
pub(super) fn rotate(
    tree: &mut Tree,
    node: usize,
    heat: f64,
    regrouped: &mut Part,
    random: &mut Pcg64Mcg,
) {
    let edges = tree.graph.edges.len();
    let bits = random.next_u64();
    let side = (bits & 1) as usize ^ usize::from(tree.children[node][(bits & 1) as usize] < edges);
    let (child, uncle) = (tree.children[node][side], tree.children[node][1 - side]);
    if child < edges {
        return;
    }
    // ((kept, lifted), uncle) becomes ((kept, uncle), lifted).
    let pick = (bits >> 1 & 1) as usize;
    let (kept, lifted) = (tree.children[child][pick], tree.children[child][1 - pick]);
    if tree.unite(&tree.parts[kept], &tree.parts[uncle], regrouped).is_none() {
        return;
    }
    let chance = ((bits >> 32) + 1) as f64 / (1u64 << 32) as f64;
    let tolerance = 1.0 + heat * 4.0 * (1.0 / chance.sqrt().sqrt() - 1.0);
    let allowed = (tree.parts[node].cost + tree.parts[child].cost) * tolerance - regrouped.cost;
    if allowed < 0.0 {
        return;
    }
    let rejoined = tree.rejoin(node, [regrouped, &tree.parts[lifted]]);
    if rejoined <= allowed {
        std::mem::swap(&mut tree.parts[child], regrouped);
        tree.parts[node].cost = rejoined;
        (tree.children[child], tree.children[node]) = ([kept, uncle], [child, lifted]);
    }
}
