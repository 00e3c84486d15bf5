//! A first tree, built greedily from the leaves up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{Graph, Growth, Tree};
use crate::{Limits, Result};

/// Repeatedly joins all the parts at the vertex where that leaves the smallest boundary.
pub(super) fn smallest_first<'a>(
    graph: &'a Graph,
    growth: &'a Growth,
    random: &mut Pcg64Mcg,
    limits: &Limits,
) -> Result<Option<Tree<'a>>> {
    let mut tree = Tree::leaves(graph, growth);
    let vertices = 0..graph.vertices() as u32;
    // The unjoined parts with each vertex on their boundary.
    let mut parts_at: Vec<Vec<usize>> =
        vertices.clone().map(|v| graph.around(v).map(|(edge, _)| edge).collect()).collect();
    let mut joined = vec![false; 2 * graph.edges.len()];
    let mut inside = vec![0; graph.vertices()];
    // Each attempt has its own liking for extending a large part over starting a new one.
    let rebate = random.random_range(0..=4u8) as isize;
    let mut size = |tree: &Tree, parts: &[usize]| {
        let entries = || parts.iter().flat_map(|&part| tree.boundary(part));
        entries().for_each(|&(vertex, edges)| inside[vertex as usize] += edges as usize);
        let stays = |&&(vertex, _): &&(u32, u32)| {
            (1..graph.degree(vertex)).contains(&std::mem::take(&mut inside[vertex as usize]))
        };
        let largest = parts.iter().map(|&part| tree.boundary(part).len()).max().unwrap_or(0);
        8 * entries().filter(stays).count() as isize - rebate * largest as isize
    };
    let mut sizes: Vec<isize> = parts_at.iter().map(|parts| size(&tree, parts)).collect();
    let mut queue: BinaryHeap<_> = vertices
        .map(|v| Reverse((sizes[v as usize], random.random::<u16>(), v as usize)))
        .collect();
    while let Some(Reverse((queued, _, vertex))) = queue.pop() {
        if queued != sizes[vertex] || parts_at[vertex].len() < 2 {
            continue;
        }
        limits.check()?;
        let mut parts = std::mem::take(&mut parts_at[vertex]);
        parts.sort_by_key(|&part| Reverse(tree.boundary(part).len()));
        let Some(whole) = tree.join_all(parts.iter().copied()) else {
            return Ok(None);
        };
        for &part in &parts {
            joined[part] = true;
            tree.boundary(part)
                .iter()
                .for_each(|&(other, _)| parts_at[other as usize].retain(|&at| at != part));
        }
        joined[whole + 2 - parts.len()..whole].fill(true);
        for &(other, _) in tree.boundary(whole) {
            let other = other as usize;
            parts_at[other].push(whole);
            sizes[other] = size(&tree, &parts_at[other]);
            queue.push(Reverse((sizes[other], random.random(), other)));
        }
    }
    // What is left is one part for each connected piece of the graph.
    let pieces = (0..=tree.root()).filter(|&part| !joined[part]);
    Ok(tree.join_all(pieces).map(|_| tree))
}
