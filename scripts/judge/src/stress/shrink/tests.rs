use super::*;
use judge_kit::call::Scope;
use judge_kit::stress::record;
use judge_kit::Random;

/// A generator of numbers, and a property of them that stands for a failure.
struct Planted<'a> {
    generator: &'a dyn Fn(&mut Random) -> String,
    fails: &'a dyn Fn(&[i64]) -> bool,
    smallest: Vec<i64>,
    tests: usize,
}

impl Subject for Planted<'_> {
    fn generate(&mut self, source: Source) -> Option<(Vec<u8>, Vec<Choice>)> {
        let (input, choices) = record(source, self.generator);
        Some((input.into(), choices))
    }

    fn time_used(&self) -> Duration {
        Duration::ZERO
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
            generator: &as_text,
            fails,
            smallest: Vec::new(),
            tests: 0,
        };
        let mut attempt = |number: u64| {
            let scope = [Scope::Mixed, Scope::Uniform, Scope::Small(9)][number as usize % 3];
            let (input, choices) = planted.generate(Source::for_run(seed, number, scope))?;
            planted.still_fails(&input).then_some(choices)
        };
        let choices = (0..2000).find_map(&mut attempt).expect("no failure");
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

#[test]
fn a_list_a_word_and_parts_shrink() {
    let list = |random: &mut Random| {
        let count = random.int(1..=100);
        random.list(count, -1000..=1000)
    };
    let falls = |values: &[i64]| {
        values
            .windows(2)
            .any(|pair| pair[0] > pair[1] && pair[1] > 0)
    };
    assert_eq!(shrunk(&list, &falls), [[2, 1]; 10]);
    let word = |random: &mut Random| {
        let length = random.int(1..=100);
        Vec::from_iter(random.word(length, 'a'..='z').bytes().map(i64::from))
    };
    assert_eq!(
        shrunk(&word, &|letters| letters.iter().any(|&letter| letter > 109)),
        [[110]; 10]
    );
    let parts = |random: &mut Random| {
        let count = random.int(1..=50);
        Vec::from_iter(
            random
                .parts(1000, count)
                .into_iter()
                .map(|part| part as i64),
        )
    };
    assert_eq!(
        shrunk(&parts, &|parts| parts[1..].iter().any(|&part| part > 6)),
        [[1, 7]; 10]
    );
}

#[test]
fn a_graph_with_a_cycle_shrinks_to_a_triangle() {
    let graph = |random: &mut Random| {
        let nodes = random.int(2..=30);
        let edges = random.int(nodes - 1..=nodes * (nodes - 1) / 2);
        let ends = random
            .graph(1..=nodes, edges)
            .into_iter()
            .flat_map(|(a, b)| [a, b]);
        Vec::from_iter(ends.map(|node| node as i64))
    };
    let has_cycle = |ends: &[i64]| ends.len() as i64 / 2 >= *ends.iter().max().unwrap();
    for ends in shrunk(&graph, &has_cycle) {
        assert_eq!(ends.len(), 6, "{ends:?}");
    }
}

#[test]
fn a_lone_number_gets_its_least_failing_value_although_failures_are_far_apart() {
    let number = |random: &mut Random| vec![random.int(1..=1_000_000)];
    let fails = |values: &[i64]| values[0] > 600 && values[0] % 97 == 60;
    assert_eq!(shrunk(&number, &fails), [[642]; 10]);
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
