//! Predicts the size of a table from its frontier.

/// The search gives up on a frontier of this many vertices.
pub(super) const WIDEST: usize = 64;

/// What multiplying two more words adds to the cost of a pair.
const WORD_COST: f64 = 0.3;

/// How a puzzle's number of states grows.
pub(crate) struct Growth {
    /// The number of vertices that a key has room for.
    pub slots: usize,
    /// The cost of each pair that a join tries, and of each that it only looks at.
    pair_cost: f64,
    scan_cost: f64,
    /// The words that each edge adds to a count, if their cost is reckoned.
    words: f64,
    /// This many edges at one vertex are best joined as a table.
    pub(super) star: usize,
    narrow: [f64; WIDEST + 1],
    wide: [f64; WIDEST + 1],
    agreement: [f64; WIDEST + 1],
    /// The chance that a pair is tried, by the vertices that both leave on the frontier.
    overlap: [f64; WIDEST + 1],
    discount: [f64; WIDEST + 1],
}

impl Growth {
    /// A *narrow* vertex has just one edge on one side of the frontier, and a *wide* one more on
    /// both; each multiplies the states by its factor, and `discount` corrects the product for
    /// the number of vertices. `agreement` is the chance that two states agree on a vertex that
    /// they finish.
    pub fn new(
        slots: usize,
        [narrow, wide]: [f64; 2],
        agreement: f64,
        discount: impl Fn(f64) -> f64,
    ) -> Self {
        let discount = std::array::from_fn(|vertices| discount(vertices as f64));
        Self {
            slots,
            pair_cost: 5.0,
            scan_cost: 0.0,
            words: 0.0,
            star: usize::MAX,
            narrow: powers(narrow),
            wide: powers(wide),
            agreement: powers(agreement),
            overlap: powers(1.0),
            discount,
        }
    }

    /// For rules that take at most one edge at a vertex, and join two keys by a sum.
    pub fn of_matchings(self) -> Self {
        Self { pair_cost: 2.0, star: 4, ..self }
    }

    pub(super) fn is_of_matchings(&self) -> bool {
        self.star < usize::MAX
    }

    /// For matchings that cover their required vertices.
    pub fn of_covers(slots: usize, agreement: f64) -> Self {
        let discount = |vertices: f64| 1.0 / (1.0 + vertices / 2.0).sqrt();
        Self::new(slots, [2.0, 2.0], agreement, discount).of_matchings()
    }

    /// The same, where a join scans for the pairs of subsets that do not clash.
    pub fn of_subsets(slots: usize) -> Self {
        let covers = Self::of_covers(slots, 0.55);
        Self { pair_cost: 1.0, scan_cost: 0.008, words: 0.003, overlap: powers(0.75), ..covers }
    }

    /// The states on a frontier, for a part with `freedom` more edges than inner vertices.
    pub fn states(&self, narrow: usize, wide: usize, freedom: i32) -> f64 {
        let by_frontier = self.narrow[narrow] * self.wide[wide] * self.discount[narrow + wide];
        // A power of two, without the slow conversion of a long integer.
        let by_choices = f64::from_bits(((1023 + freedom.clamp(0, 120)) as u64) << 52);
        by_frontier.min(by_choices).max(1.0)
    }

    /// How many times dearer a product is for the lengths of two parts' counts.
    pub(super) fn length(&self, edges: [u32; 2]) -> f64 {
        let [a, b] = edges.map(|edges| 1.0 + self.words * f64::from(edges));
        1.0 + WORD_COST * (a * b - 1.0)
    }

    /// The cost of pairing the states of two tables into a third. They finish `closed` vertices
    /// between them, and both leave `shared` others.
    pub(super) fn pairing(
        &self,
        [a, b, whole]: [f64; 3],
        [closed, shared]: [usize; 2],
        length: f64,
    ) -> f64 {
        let pairs = (a * b * self.agreement[closed] * self.overlap[shared]).max(whole);
        self.scan_cost * a * b + self.pair_cost * pairs * length
    }
}

fn powers(base: f64) -> [f64; WIDEST + 1] {
    let mut power = 1.0 / base;
    [(); WIDEST + 1].map(|()| {
        power *= base;
        power
    })
}
