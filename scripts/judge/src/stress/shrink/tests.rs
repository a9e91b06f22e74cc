use super::*;
use judge_kit::wire::{decode_choices, receive};
use judge_kit::{serve::Functions, Random};

/// A generator of numbers, and a property of them that stands for a failure.
struct Planted<'a> {
    generator: Functions<'a>,
    fails: &'a dyn Fn(&[i64]) -> bool,
    smallest: Vec<i64>,
    tests: usize,
}

impl Subject for Planted<'_> {
    fn generate(&mut self, request: Request) -> Option<(Vec<u8>, Vec<Choice>)> {
        let mut reply = &self.generator.reply(request)?[..];
        Some((receive(&mut reply).ok()?, decode_choices(reply)))
    }

    fn still_fails(&mut self, input: &[u8]) -> bool {
        let numbers: Vec<i64> = String::from_utf8_lossy(input)
            .split_whitespace()
            .map(|token| token.parse().unwrap())
            .collect();
        self.tests += 1;
        (self.fails)(&numbers)
            .then(|| self.smallest = numbers)
            .is_some()
    }
}

/// Gives the shrunk failure for each of ten seeds.
fn shrunk(
    generate: &dyn Fn(&mut Random) -> Vec<i64>,
    fails: &dyn Fn(&[i64]) -> bool,
) -> Vec<Vec<i64>> {
    let as_text = |random: &mut Random| {
        let numbers = generate(random).into_iter();
        numbers.fold(String::new(), |text, number| format!("{text} {number}"))
    };
    let hunt = |seed| {
        let mut planted = Planted {
            generator: Functions::new(&as_text, None),
            fails,
            smallest: Vec::new(),
            tests: 0,
        };
        let mut attempt = |number: u64| {
            let growth = (number % 40 + 1) as f64 / 40.0;
            let (input, choices) = planted.generate(Request::for_run(seed, number, growth))?;
            planted.still_fails(&input).then_some(choices)
        };
        let choices = (0..300).find_map(&mut attempt).expect("no failure");
        assert!(
            shrink(&mut planted, choices) && planted.tests < 3000,
            "{} tests for {:?}",
            planted.tests,
            planted.smallest
        );
        planted.smallest
    };
    (1..=10).map(hunt).collect()
}

fn list(random: &mut Random) -> Vec<i64> {
    (0..random.int(1..=100))
        .map(|_| random.int(0..=1_000_000_000))
        .collect()
}

#[test]
fn a_threshold_is_found_exactly() {
    assert_eq!(
        shrunk(&list, &|values| values
            .iter()
            .any(|&value| value >= 123_456_789)),
        [[123_456_789]; 10]
    );
}

#[test]
fn elements_go_from_anywhere_in_a_list() {
    assert_eq!(
        shrunk(
            &list,
            &|values| matches!(*values, [first, .., last] if first > 900 && last > 70)
        ),
        [[901, 71]; 10]
    );
}

#[test]
fn many_small_values_give_way_to_a_few_large_ones() {
    for values in shrunk(&list, &|values| values.iter().sum::<i64>() >= 1 << 31) {
        assert_eq!((values.len(), values.iter().sum::<i64>()), (3, 1 << 31));
    }
}

#[test]
fn a_removed_value_moves_to_a_neighbour() {
    let small = |random: &mut Random| {
        (0..random.int(1..=12))
            .map(|_| random.int(0..=40))
            .collect()
    };
    assert_eq!(
        shrunk(&small, &|values| values.iter().sum::<i64>() % 1000 == 12),
        [[12]; 10]
    );
}

#[test]
fn a_generator_may_draw_everything_through_one_helper() {
    let generate = |random: &mut Random| {
        let mut draw = |range| random.int(range);
        (0..draw(1..=100))
            .map(|_| draw(0..=1_000_000_000))
            .collect()
    };
    assert_eq!(
        shrunk(&generate, &|values| values
            .iter()
            .filter(|&&value| value > 5000)
            .count()
            > 1),
        [[5001, 5001]; 10]
    );
}

#[test]
fn distinct_values_and_reals_shrink() {
    let distinct = |random: &mut Random| {
        let count = random.int(1..=30);
        random.distinct(count, -1000..=1000)
    };
    assert_eq!(
        shrunk(&distinct, &|values| values.len() > 2),
        [[0, 1, -1]; 10]
    );
    let millionths = |random: &mut Random| vec![(random.real(-50.0..=50.0) * 1e6) as i64];
    assert_eq!(
        shrunk(&millionths, &|values| values[0] >= 7_000_000),
        [[7_000_000]; 10]
    );
}

/// Takes edges as two nodes and a weight, and says whether a distance from node 1 overflows `i32`.
fn overflows(edges: &[i64]) -> bool {
    fn farthest(edges: &[i64], node: i64, from: i64) -> i64 {
        let at_node = edges
            .chunks(3)
            .filter(|edge| edge[..2].contains(&node) && !edge[..2].contains(&from));
        at_node
            .map(|edge| edge[2] + farthest(edges, edge[0] + edge[1] - node, node))
            .max()
            .unwrap_or(0)
    }
    farthest(edges, 1, 0) > i64::from(i32::MAX)
}

#[test]
fn a_hand_written_tree_shrinks_to_four_nodes() {
    let generate = |random: &mut Random| {
        let mut labels: Vec<i64> = (1..=random.int(2..=50)).collect();
        for last in (1..labels.len()).rev() {
            labels.swap(last, random.int(0..=last));
        }
        (1..labels.len())
            .flat_map(|node| {
                [
                    labels[random.int(0..node)],
                    labels[node],
                    random.int(1..=1_000_000_000),
                ]
            })
            .collect()
    };
    shrunk(&generate, &overflows)
        .iter()
        .for_each(|edges| assert_eq!(edges.len(), 9, "{edges:?}"));
}

#[test]
fn a_drawn_tree_shrinks_to_four_nodes() {
    let generate = |random: &mut Random| {
        let nodes = random.int(2..=50);
        random
            .tree(1..=nodes)
            .into_iter()
            .flat_map(|(a, b)| [a as i64, b as i64, random.int(1..=1_000_000_000)])
            .collect()
    };
    shrunk(&generate, &overflows)
        .iter()
        .for_each(|edges| assert_eq!(edges.len(), 9, "{edges:?}"));
}
