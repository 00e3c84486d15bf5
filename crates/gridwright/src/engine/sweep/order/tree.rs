//! A tree of joins, with the predicted cost of each.

use super::graph::{Graph, ends};
use super::growth::{Growth, WIDEST};

/// The fixed cost of a step, and the further cost of a join's set-up.
const STEP_COST: f64 = 20.0;
const JOIN_COST: f64 = 60.0;

/// The price of a step that needs more slots than a key has.
const OVERFLOW: f64 = 30.0;

/// The part of the graph under a node.
#[derive(Clone, Default)]
pub(super) struct Part {
    /// The vertices with edges on both sides, in rising order, each with its edges inside.
    boundary: Vec<(u32, u32)>,
    /// Edges less inner vertices. A parity rule at each inner vertex leaves this many choices.
    freedom: i32,
    states: f64,
    /// The number of edges, and the vertex that they all have if there is one.
    edges: u32,
    hubs: [u32; 2],
    pub cost: f64,
    is_edge: bool,
}

/// The first nodes are the graph's edges, and the last is the root.
#[derive(Clone)]
pub(crate) struct Tree<'a> {
    pub(super) graph: &'a Graph,
    growth: &'a Growth,
    pub(super) parts: Vec<Part>,
    pub(super) children: Vec<[usize; 2]>,
}

impl<'a> Tree<'a> {
    /// The edges, not yet joined.
    pub(super) fn leaves(graph: &'a Graph, growth: &'a Growth) -> Self {
        let leaf = |&edge: &[u32; 2]| Part {
            boundary: ends(edge)
                .filter(|&vertex| graph.degree(vertex) > 1)
                .map(|vertex| (vertex, 1))
                .collect(),
            freedom: 1,
            states: 2.0,
            edges: 1,
            hubs: edge,
            is_edge: true,
            ..Part::default()
        };
        Self {
            graph,
            growth,
            parts: graph.edges.iter().map(leaf).collect(),
            children: vec![[0; 2]; graph.edges.len()],
        }
    }

    /// One edge after another.
    pub(super) fn along(
        graph: &'a Graph,
        growth: &'a Growth,
        edges: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let mut tree = Self::leaves(graph, growth);
        tree.join_all(edges)?;
        Some(tree)
    }

    /// The edges left at one vertex after another. Few of a vertex's edges can be taken together,
    /// so where it has many they make a small table, to be joined in one step.
    pub(super) fn by_vertex(
        graph: &'a Graph,
        growth: &'a Growth,
        vertices: &[u32],
    ) -> Option<Self> {
        let (mut tree, mut trunk) = (Self::leaves(graph, growth), None);
        let mut taken = vec![false; graph.edges.len()];
        for &vertex in vertices {
            let edges = graph.around(vertex).map(|(edge, _)| edge);
            let mut parts: Vec<usize> =
                edges.filter(|&edge| !std::mem::replace(&mut taken[edge], true)).collect();
            if parts.len() >= growth.star {
                parts = vec![tree.join_all(parts)?];
            }
            for part in parts {
                trunk = Some(trunk.map_or(Some(part), |trunk| tree.join(trunk, part))?);
            }
        }
        Some(tree)
    }

    /// Adds a node over two others, unless it would be far too wide.
    pub(super) fn join(&mut self, a: usize, b: usize) -> Option<usize> {
        let mut part = Part::default();
        self.unite(&self.parts[a], &self.parts[b], &mut part)?;
        self.parts.push(part);
        self.children.push([a, b]);
        Some(self.root())
    }

    /// Joins some nodes one after another. `None` if there are none, or they are far too wide.
    pub(super) fn join_all(&mut self, nodes: impl IntoIterator<Item = usize>) -> Option<usize> {
        let mut nodes = nodes.into_iter();
        let first = nodes.next()?;
        nodes.try_fold(first, |whole, node| self.join(whole, node))
    }

    /// Makes `whole` the union of two parts.
    pub(super) fn unite(&self, a: &Part, b: &Part, whole: &mut Part) -> Option<()> {
        whole.boundary.clear();
        let (mut i, mut j, mut closed) = (0, 0, 0);
        while let (Some(&left), Some(&right)) = (a.boundary.get(i), b.boundary.get(j)) {
            if left.0 != right.0 {
                whole.boundary.push(left.min(right));
            } else if (left.1 + right.1) as usize == self.graph.degree(left.0) {
                closed += 1;
            } else {
                whole.boundary.push((left.0, left.1 + right.1));
            }
            i += usize::from(left.0 <= right.0);
            j += usize::from(right.0 <= left.0);
        }
        whole.boundary.extend_from_slice(&a.boundary[i..]);
        whole.boundary.extend_from_slice(&b.boundary[j..]);
        if whole.boundary.len() > WIDEST {
            return None;
        }
        let is_wide = |&&(vertex, inside): &&(u32, u32)| {
            (inside > 1) & (inside as usize + 1 < self.graph.degree(vertex))
        };
        let wide = whole.boundary.iter().filter(is_wide).count();
        whole.freedom = a.freedom + b.freedom - closed as i32;
        whole.states = self.growth.states(whole.boundary.len() - wide, wide, whole.freedom)
            * self.graph.pooling(&whole.boundary);
        (whole.is_edge, whole.edges) = (false, a.edges + b.edges);
        whole.hubs = a.hubs.map(|hub| if b.hubs.contains(&hub) { hub } else { u32::MAX });
        if self.growth.is_of_matchings() && whole.hubs != [u32::MAX; 2] {
            whole.states = whole.states.min(f64::from(whole.edges + 1));
        }
        whole.cost = self.join_cost([a, b], closed, whole);
        Some(())
    }

    /// The cost of joining two parts into `whole`, which finishes `closed` vertices.
    fn join_cost(&self, [a, b]: [&Part; 2], closed: usize, whole: &Part) -> f64 {
        let length = self.growth.length([a.edges, b.edges]);
        let cost = if a.is_edge || b.is_edge {
            STEP_COST + 0.5 * (a.states.max(b.states) + whole.states) * length
        } else {
            let shared = a.boundary.len() + b.boundary.len() - whole.boundary.len() - 2 * closed;
            JOIN_COST
                + a.states
                + b.states
                + 4.0 * a.states.min(b.states)
                + self.growth.pairing([a.states, b.states, whole.states], [closed, shared], length)
        };
        if whole.boundary.len() + closed > self.growth.slots { cost * OVERFLOW } else { cost }
    }

    /// The cost of `node` if it had these children instead.
    pub(super) fn rejoin(&self, node: usize, [a, b]: [&Part; 2]) -> f64 {
        let whole = &self.parts[node];
        self.join_cost([a, b], (a.freedom + b.freedom - whole.freedom) as usize, whole)
    }

    pub fn root(&self) -> usize {
        self.parts.len() - 1
    }

    pub fn total(&self) -> f64 {
        self.parts.iter().map(|part| part.cost).sum()
    }

    /// A node's children: the trunk, then the edge or the smaller table that is added to it.
    pub fn split(&self, node: usize) -> Option<[usize; 2]> {
        let [a, b] = self.children[node];
        let weight = |node: usize| (!self.parts[node].is_edge, self.parts[node].states);
        (!self.parts[node].is_edge).then(|| if weight(a) >= weight(b) { [a, b] } else { [b, a] })
    }

    /// Every node after its children.
    pub fn bottom_up(&self) -> impl Iterator<Item = usize> {
        let mut order = vec![self.root()];
        for next in 0..self.parts.len() {
            order.extend(self.split(order[next]).into_iter().flatten());
        }
        order.into_iter().rev()
    }

    pub fn boundary(&self, node: usize) -> &[(u32, u32)] {
        &self.parts[node].boundary
    }

    /// How many of a vertex's edges lie under `node`, if it is on the boundary.
    pub fn inside(&self, node: usize, vertex: u32) -> Option<usize> {
        self.boundary(node).iter().find(|entry| entry.0 == vertex).map(|entry| entry.1 as usize)
    }

    pub fn states(&self, node: usize) -> f64 {
        self.parts[node].states
    }

    pub fn cost(&self, node: usize) -> f64 {
        self.parts[node].cost
    }
}
