//! Counts up a tree of joins, which suits a large graph whose vertices have few edges.

use std::sync::LazyLock;

use super::joiner::Joiner;
use super::table::{Closing, Subset, Table};
use crate::engine::sweep::{Graph, Growth, Tree, search_locally};
use crate::engine::workers::Workers;
use crate::{Count, Limits, Result};

/// Every subset has a place in an index, which limits the vertices in a join.
const WIDEST: usize = 26;

/// A tree that costs much more than this is too wide.
const DEAREST: f64 = 3e9;

const THREADED_COST: f64 = if cfg!(test) { 1e4 } else { 5e6 };

static GROWTH: LazyLock<Growth> = LazyLock::new(|| Growth::of_subsets(WIDEST));

struct Node {
    /// An edge's ends. With none, the node joins the last two tables.
    ends: Subset,
    closing: Closing,
    cost: f32,
}

pub(crate) struct Joins {
    /// Each comes just after those under it.
    nodes: Vec<Node>,
    width: usize,
    pub cost: f64,
}

impl Joins {
    /// `rival` is the cost of another way to count, which the search keeps well below.
    pub fn search(
        graph: &Graph,
        required: impl Fn(u32) -> bool,
        rival: f64,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let tree = search_locally(graph, &GROWTH, rival.min(DEAREST), limits)?;
        let joins = tree.and_then(|tree| Self::new(graph, &tree, required));
        Ok(joins.filter(|joins| limits.fits(2.0 * Joiner::bytes(joins.width) as f64)))
    }

    /// `None` if the tree is too wide.
    pub fn new(graph: &Graph, tree: &Tree, required: impl Fn(u32) -> bool) -> Option<Self> {
        // From the root down, each vertex gets a bit where it is closed, and keeps it below.
        let mut bits: Vec<Subset> = vec![0; graph.vertices()];
        let mut nodes = Vec::with_capacity(tree.root() + 1);
        let (mut pending, mut all) = (vec![tree.root()], 0);
        while let Some(at) = pending.pop() {
            let frontier =
                tree.boundary(at).iter().fold(0, |set, entry| set | bits[entry.0 as usize]);
            let mut closing = Closing::default();
            let mut bit_of = |vertex: u32| {
                let bit = &mut bits[vertex as usize];
                if *bit == 0 {
                    *bit = 1 << (frontier | closing.all).trailing_ones().min(WIDEST as u32);
                    closing.all |= *bit;
                    closing.required |= *bit * Subset::from(required(vertex));
                }
                *bit
            };
            let mut ends = 0;
            match tree.split(at) {
                Some(children) => {
                    tree.boundary(children[1]).iter().for_each(|entry| _ = bit_of(entry.0));
                    pending.extend(children);
                }
                None => ends = graph.edges[at].map(bit_of).iter().sum(),
            }
            all |= closing.all;
            nodes.push(Node { ends, closing, cost: tree.cost(at) as f32 });
        }
        nodes.reverse();
        let width = (Subset::BITS - all.leading_zeros()) as usize;
        (width <= WIDEST).then(|| Self { nodes, width, cost: tree.total() })
    }

    /// Whether it keeps to one thread, and to some tens of megabytes.
    pub fn is_small(&self) -> bool {
        self.cost < THREADED_COST
    }

    pub fn count(&self, limits: &Limits) -> Result<Count> {
        let workers = Workers::new(if self.is_small() { 1 } else { limits.threads() })?;
        let mut joiner = Joiner::new(self.width, workers, limits);
        let (mut tables, mut held) = (Vec::<Table>::new(), Joiner::bytes(self.width));
        let (mut done, mut reported) = (0.0, 0.0);
        for node in &self.nodes {
            let table = if node.ends == 0 {
                let both = [(); 2].map(|()| tables.pop().expect("a join has two tables under it"));
                let table = joiner.join(&both, node.closing, held)?;
                held -= both.iter().map(Table::bytes).sum::<usize>();
                table
            } else {
                Table::of_edge(node.ends, node.closing)
            };
            held += table.bytes();
            tables.push(table);
            done += f64::from(node.cost) / self.cost;
            if done > reported + 0.01 {
                reported = done;
                limits.report(done);
            }
        }
        Ok(tables.iter().map(Table::total).sum())
    }
}
