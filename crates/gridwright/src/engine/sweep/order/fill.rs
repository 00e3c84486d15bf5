//! A first tree, from the minimum-fill order of elimination.
//!
//! Finishing a vertex puts all its neighbours in one table, which ties each to the others. The
//! *fill* of a vertex is the number of pairs that this would newly tie.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;

use super::growth::WIDEST;
use super::{Graph, Growth, Tree};
use crate::limits::Pace;
use crate::{Limits, Result};

/// `None` if the graph is far too wide.
pub(super) fn least_fill<'a>(
    graph: &'a Graph,
    growth: &'a Growth,
    random: &mut Pcg64Mcg,
    limits: &Limits,
) -> Result<Option<Tree<'a>>> {
    Ok(order(graph, random, limits)?.and_then(|order| gathered(graph, growth, &order)))
}

fn order(graph: &Graph, random: &mut Pcg64Mcg, limits: &Limits) -> Result<Option<Vec<u32>>> {
    let (vertices, mut ties) = (0..graph.vertices() as u32, Ties::new(graph));
    // Luck is worth up to two pairs, so that attempts differ.
    let luck: Vec<u64> = vertices.clone().map(|_| random.random_range(0..128)).collect();
    let entry = |ties: &Ties, vertex: u32| {
        let score = 64 * ties.fill(vertex).min(1 << 24) + luck[vertex as usize];
        Reverse(score << 32 | u64::from(vertex))
    };
    let mut latest: Vec<_> = vertices.map(|vertex| entry(&ties, vertex)).collect();
    let mut queue = BinaryHeap::from(latest.clone());
    let (mut order, mut pace) = (Vec::with_capacity(latest.len()), Pace::new(limits));
    while let Some(queued) = queue.pop() {
        let vertex = queued.0 as u32;
        if queued != latest[vertex as usize] {
            continue;
        }
        if ties.neighbours[vertex as usize].len() > WIDEST {
            return Ok(None);
        }
        pace.after(64)?;
        order.push(vertex);
        latest[vertex as usize] = Reverse(u64::MAX);
        ties.finish(vertex);
        while let Some(other) = ties.changed.pop() {
            let now = entry(&ties, other);
            if std::mem::replace(&mut latest[other as usize], now) != now {
                queue.push(now);
            }
        }
    }
    Ok(Some(order))
}

/// The graph as elimination has left it.
struct Ties {
    neighbours: Vec<FxHashSet<u32>>,
    /// The pairs of each vertex's neighbours that are tied.
    triangles: Vec<u64>,
    /// The vertices whose fill may have changed.
    changed: Vec<u32>,
}

impl Ties {
    /// The graph is bipartite, so it has no triangles yet.
    fn new(graph: &Graph) -> Self {
        let others = |vertex| {
            let mut set =
                FxHashSet::with_capacity_and_hasher(2 * graph.degree(vertex), Default::default());
            set.extend(
                graph.around(vertex).map(|(_, other)| other).filter(|&other| other != vertex),
            );
            set
        };
        let neighbours = (0..graph.vertices() as u32).map(others).collect();
        Self { neighbours, triangles: vec![0; graph.vertices()], changed: Vec::new() }
    }

    fn fill(&self, vertex: u32) -> u64 {
        let degree = self.neighbours[vertex as usize].len() as u64;
        degree * degree.saturating_sub(1) / 2 - self.triangles[vertex as usize]
    }

    fn finish(&mut self, vertex: u32) {
        self.changed.extend(std::mem::take(&mut self.neighbours[vertex as usize]));
        let around = self.changed.len();
        self.changed.iter().for_each(|&other| _ = self.neighbours[other as usize].remove(&vertex));
        for (first, second) in
            (0..around).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            let [a, b] = [first, second].map(|at| self.changed[at] as usize);
            if self.neighbours[a].contains(&(b as u32)) {
                // Their triangle with the finished vertex is gone.
                self.triangles[a] -= 1;
                self.triangles[b] -= 1;
                continue;
            }
            for &common in self.neighbours[a].intersection(&self.neighbours[b]) {
                [a, b, common as usize].into_iter().for_each(|corner| self.triangles[corner] += 1);
                self.changed.push(common);
            }
            self.neighbours[a].insert(b as u32);
            self.neighbours[b].insert(a as u32);
        }
    }
}

/// Each part waits at the first vertex of its boundary, and is joined with the others there.
fn gathered<'a>(graph: &'a Graph, growth: &'a Growth, order: &[u32]) -> Option<Tree<'a>> {
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
    let first = |tree: &Tree, part: usize| {
        tree.boundary(part).iter().map(|entry| ranks[entry.0 as usize]).min().unwrap_or(order.len())
    };
    let (mut tree, mut waiting) = (Tree::leaves(graph, growth), vec![Vec::new(); order.len() + 1]);
    (0..graph.edges.len()).for_each(|edge| waiting[first(&tree, edge)].push(edge));
    for rank in 0..=order.len() {
        let mut parts = std::mem::take(&mut waiting[rank]);
        parts.sort_by_key(|&part| tree.boundary(part).len());
        if !parts.is_empty() {
            let whole = tree.join_all(parts)?;
            waiting[first(&tree, whole)].push(whole);
        }
    }
    Some(tree)
}
