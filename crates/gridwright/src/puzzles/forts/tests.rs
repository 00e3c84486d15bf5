use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::ground::Ground;
use super::peel::peel;
use super::rules::{FortRules, Pool};
use crate::engine::subsets;
use crate::engine::sweep::{Graph, Growth, Plan, scrambled};
use crate::{
    Attempt, Board, Cell, Count, Forts, Layout, Limits, Presence, Puzzle, Shape, Tile, Verdict,
    brute,
};

fn span(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    (a.row..=b.row)
        .flat_map(move |row| (a.column..=b.column).map(move |column| Cell::flat(row, column)))
}

fn shoot(board: &Board, a: Cell, b: Cell) -> bool {
    (a.row == b.row || a.column == b.column)
        && span(a.min(b), a.max(b)).all(|cell| board.tile(cell) != Ok(Tile::Wall))
}

/// Every legal layout of any size, by the classic backtracking, which tries a fort before none.
fn layouts(board: &Board) -> Vec<Vec<Cell>> {
    fn extend(board: &Board, index: usize, forts: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
        let Some(&tile) = board.tiles.get(index) else { return found.push(forts.clone()) };
        let cell = board.shape.cell(index);
        if tile.is_ground() && forts.iter().all(|&fort| !shoot(board, fort, cell)) {
            forts.push(cell);
            extend(board, index + 1, forts, found);
            forts.pop();
        }
        if tile != Tile::Fort {
            extend(board, index + 1, forts, found);
        }
    }
    let mut found = Vec::new();
    extend(board, 0, &mut Vec::new(), &mut found);
    found
}

fn boards() -> impl Strategy<Value = Board> {
    (brute::boards(brute::flat(4, 6)), prop::collection::vec(0..100usize, 0..3)).prop_map(
        |(mut board, forts)| {
            for fort in forts {
                board.tiles.get_mut(fort / 2).into_iter().for_each(|tile| *tile = Tile::Fort);
            }
            board
        },
    )
}

/// Checks that the solution is legal and that the certificate leaves no room for more.
fn assert_proven(forts: &Forts) {
    let (board, limits) = (forts.board(), Limits::default());
    let (layout, runs) =
        (forts.solve(&limits).unwrap().unwrap(), forts.certificate(&limits).unwrap());
    let placed: Vec<Cell> =
        brute::cells(board).filter(|&cell| board.tile(cell) == Ok(Tile::Fort)).collect();
    assert_eq!(placed.len() + runs.len(), layout.max);
    for (nth, &fort) in layout.forts.iter().enumerate() {
        assert!(
            board.ground(fort).is_ok()
                && layout.forts[..nth].iter().all(|&other| !shoot(board, fort, other))
        );
    }
    assert!(runs.iter().all(|&[first, last]| shoot(board, first, last)));
    for cell in brute::cells(board).filter(|&cell| board.tile(cell) == Ok(Tile::Open)) {
        assert!(
            runs.iter().any(|&[first, last]| span(first, last).any(|other| other == cell))
                || placed.iter().any(|&fort| shoot(board, fort, cell))
        );
    }
}

proptest! {
    #![proptest_config(brute::config(400))]

    #[test]
    fn every_verb_agrees_with_backtracking(board in boards()) {
        let (limits, legal) = (Limits::default(), layouts(&board));
        let Some(max) = legal.iter().map(Vec::len).max() else {
            prop_assert!(Forts::new(board).unwrap_err().to_string().contains("shoot each other"));
            return Ok(());
        };
        let forts = Forts::new(board).unwrap();
        let best: Vec<Layout> = legal.iter().filter(|cells| cells.len() == max).map(|cells| Layout { max, forts: cells.clone() }).collect();
        prop_assert_eq!(forts.maximum(&limits).unwrap(), max);
        brute::assert_verbs(&forts, &best, |layout| layout.forts.clone(), |layout| Attempt::of_cells(layout.forts.clone()));
        let presence = |cell| match best.iter().filter(|layout| layout.forts.contains(&cell)).count() {
            0 => Presence::Never,
            layouts if layouts == best.len() => Presence::Always,
            _ => Presence::Sometimes,
        };
        prop_assert_eq!(forts.presence(&limits).unwrap(), brute::cells(forts.board()).map(presence).collect::<Vec<_>>());
        assert_proven(&forts);
        for cells in legal.into_iter().filter(|cells| cells.len() < max).take(3) {
            prop_assert!(matches!(forts.check(&Attempt::of_cells(cells), &limits).unwrap(), Verdict::Valid(_)));
        }
    }

    #[test]
    fn layouts_of_any_size_agree_with_backtracking(board in boards(), size in 0..7usize) {
        let legal = layouts(&board);
        prop_assume!(!legal.is_empty());
        let forts = Forts::new(board).unwrap().exactly(size);
        let of_size = |size| legal.iter().filter(move |cells| cells.len() == size);
        let sizes = (0..=legal.iter().map(Vec::len).max().unwrap()).map(|size| of_size(size).count().into());
        prop_assert_eq!(forts.count_by_size(&Limits::default()).unwrap(), sizes.collect::<Vec<Count>>());
        let wanted: Vec<Layout> = of_size(size).map(|cells| Layout { max: size, forts: cells.clone() }).collect();
        brute::assert_verbs(&forts, &wanted, |layout| layout.forts.clone(), |layout| Attempt::of_cells(layout.forts.clone()));
    }

    #[test]
    fn the_maximum_is_proven_on_boards_too_large_to_backtrack(board in brute::boards(brute::flat(40, 40))) {
        assert_proven(&Forts::new(board).unwrap());
    }

    #[test]
    fn the_maximum_is_proven_where_runs_span_words(board in brute::boards(brute::flat(5, 200)), fort in 0..2000usize) {
        let mut forts = Forts::new(board).unwrap();
        assert_proven(&forts);
        if fort < forts.board().tiles.len() && forts.place(forts.board().shape.cell(fort)).is_ok() {
            assert_proven(&forts);
        }
    }

    #[test]
    fn a_fort_can_be_placed_exactly_where_some_layout_has_one(board in boards()) {
        let legal = layouts(&board);
        prop_assume!(!legal.is_empty());
        for cell in brute::cells(&board) {
            let fits = board.tile(cell) == Ok(Tile::Open) && legal.iter().any(|cells| cells.contains(&cell));
            prop_assert_eq!(Forts::new(board.clone()).unwrap().place(cell).is_ok(), fits);
        }
    }

    #[test]
    fn any_order_and_any_sweep_count_the_matchings(
        edges in prop::collection::btree_set((0..5u32, 5..10u32), 1..14),
        required in prop::collection::vec(prop::bool::weighted(0.3), 10),
        order in Just((0..10).collect::<Vec<u32>>()).prop_shuffle(),
        seed: u64,
    ) {
        let graph = Graph::new(10, edges.iter().map(|&(row, column)| [row, column]).collect());
        let is_solution = |taken: &u32| (0..10).all(|vertex| {
            let degree = graph.around(vertex).filter(|(edge, _)| taken >> edge & 1 == 1).count();
            degree == 1 || (degree == 0 && (!required[vertex as usize] || graph.degree(vertex) == 0))
        });
        let expected = (0..1 << edges.len()).filter(is_solution).count();
        let is_required = |vertex| required[vertex as usize] && graph.degree(vertex) > 0;
        let dense = subsets::Line::new(&graph, &order, is_required).unwrap();
        prop_assert_eq!(dense.count(&Limits::default()).unwrap(), expected.into());
        let growth = Growth::of_subsets(26);
        let joins = subsets::Joins::new(&graph, &scrambled(&graph, &growth, seed).unwrap(), is_required).unwrap();
        prop_assert_eq!(joins.count(&Limits::default()).unwrap(), expected.into());
        let rules = FortRules::new(required.iter().map(|&required| Pool { runs: 1, required }).collect(), None);
        let plan = Plan::scrambled(&graph, &rules.growth(), seed).unwrap();
        let totals = plan.totals(&rules, &Limits::default()).unwrap();
        prop_assert_eq!(totals.into_values().sum::<Count>(), expected.into());
    }
}

/// Permanents, by a table of every subset of the columns. These have tables of many blocks, and
/// counts of many words.
#[test]
fn subsets_count_the_matchings_of_larger_graphs() {
    let (mut random, limits) = (Pcg64Mcg::seed_from_u64(1), Limits::default());
    for (rows, columns, chance) in
        [(9, 11, 0.9), (11, 11, 0.6), (10, 12, 0.4), (60, 10, 0.7), (400, 7, 0.8)]
    {
        let cells =
            (0..rows).flat_map(|row| (0..columns).map(move |column| [columns + row, column]));
        let graph = Graph::new(
            (rows + columns) as usize,
            cells.filter(|_| random.random_bool(chance)).collect(),
        );
        let is_required = |vertex| (vertex < columns) == (columns < rows);
        let mut ways = vec![Count::ZERO; 1 << columns];
        ways[0] += 1u32;
        for row in columns..columns + rows {
            for set in (0..ways.len()).rev() {
                let taken = graph.around(row).filter(|(_, column)| set >> column & 1 == 1);
                let stays = &ways[set] * u32::from(!is_required(row));
                ways[set] =
                    stays + taken.map(|(_, column)| &ways[set ^ 1 << column]).sum::<Count>();
            }
        }
        let expected: Count = if is_required(0) { ways.pop().unwrap() } else { ways.iter().sum() };
        assert!(expected > Count::ZERO);
        let order: Vec<u32> = (0..rows + columns).rev().collect();
        let line = subsets::Line::new(&graph, &order, is_required).unwrap();
        assert_eq!(line.count(&limits).unwrap(), expected);
        let joins =
            subsets::Joins::search(&graph, is_required, f64::INFINITY, &limits).unwrap().unwrap();
        assert_eq!(joins.count(&limits).unwrap(), expected);
    }
}

/// Heatmaps come from the sparse sweep, and counts from subsets, here with factors of many words.
#[test]
fn both_engines_agree_on_boards_too_large_to_backtrack() {
    let (mut random, limits) = (Pcg64Mcg::seed_from_u64(1), Limits::default());
    for (rows, columns, walls) in [(12, 12, 0.1), (30, 30, 0.2), (90, 90, 0.22), (8, 900, 0.13)] {
        let mut board = Board::open(Shape::flat(rows, columns).unwrap());
        board.tiles.fill_with(|| if random.random_bool(walls) { Tile::Wall } else { Tile::Open });
        let forts = Forts::new(board).unwrap();
        assert_eq!(forts.count(&limits).unwrap(), forts.heatmap(&limits).unwrap().count);
    }
}

#[test]
fn a_staircase_needs_no_search() {
    let steps = (1..=150).map(|cells| format!("{:#<150}\n", ".".repeat(cells)));
    let (board, limits) = (steps.collect::<String>().parse().unwrap(), Limits::default());
    let mut ground = Ground::new(&board, &limits).unwrap();
    assert!(peel(&mut ground, &limits).unwrap().iter().eq((0..150).map(|at| Cell::flat(at, at))));
    assert_eq!(ground.free.len(), 0);
}

#[test]
fn every_pattern_of_walls_on_a_small_board_is_counted_right() {
    for board in brute::every_board(4, 4) {
        let sizes: Vec<usize> = layouts(&board).iter().map(Vec::len).collect();
        let (most, limits) = (*sizes.iter().max().unwrap(), Limits::default());
        let forts = Forts::new(board).unwrap();
        assert_eq!(forts.maximum(&limits).unwrap(), most, "{:?}", forts.board());
        let best = sizes.iter().filter(|&&size| size == most).count();
        assert_eq!(forts.count(&limits).unwrap(), best.into(), "{:?}", forts.board());
    }
}
