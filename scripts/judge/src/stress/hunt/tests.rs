//! Whole hunts, with functions in place of programs.

use super::*;
use crate::judging::verdict::Code;
use crate::stress::answers::TIME_PER_ANSWER;
use crate::stress::fakes::Act::{self, Crash, Hang, Linger, Print, PrintNothing};
use crate::stress::fakes::Generator::{self, Function, Program};
use crate::stress::fakes::{numbers, Fakes};
use crate::stress::finding::{Finding, Shrinking};
use crate::stress::plan::Budget;
use judge_kit::Random;
use std::collections::HashSet;
use std::time::Duration;

type Behaviour = fn(&[i64]) -> Act;

const SEEDS: [u64; 3] = [1, 2, 3];

fn fakes(generator: Generator, reference: Option<Behaviour>, solution: Behaviour) -> Fakes {
    Fakes {
        generator,
        reference,
        solution,
        judged: Default::default(),
        timeouts: Default::default(),
    }
}

fn hunt(fakes: &Fakes, seed: u64, runs: u64) -> Ending {
    let hunt = Hunt {
        programs: fakes,
        seed,
        budget: Budget::Runs(runs),
        has_choices: matches!(fakes.generator, Function(_)),
        answers: fakes.reference.map(|_| Answers::new(Duration::MAX)),
        has_judging_helper: false,
        observe: &|_| {},
    };
    match hunt.probe() {
        Ok(probe) => hunt.run(&probe),
        Err(fault) => Ending::Faulty(fault),
    }
}

impl Ending {
    #[track_caller]
    fn tally(self) -> Tally {
        let Self::Passed(tally) = self else {
            panic!("the hunt did not pass");
        };
        tally
    }

    #[track_caller]
    fn finding(self) -> Finding {
        let Self::Found(finding) = self else {
            panic!("the hunt found nothing");
        };
        *finding
    }

    #[track_caller]
    fn input(self) -> Vec<i64> {
        numbers(&self.finding().example.input)
    }
}

/// A count, and then that many values.
fn list(random: &mut Random, longest: usize, largest: i64) -> Vec<i64> {
    let count = random.int(1..=longest);
    [vec![count as i64], random.list(count, 0..=largest)].concat()
}

fn sum(values: &[i64]) -> Act {
    Print(values.iter().sum())
}

fn act_if(is_so: bool, act: Act, values: &[i64]) -> Act {
    if is_so {
        act
    } else {
        sum(values)
    }
}

const LISTS: Generator = Function(|random| list(random, 100, 1000));
const UP_TO_90: Generator = Function(|random| vec![random.int(0..=90)]);

#[test]
fn a_reference_that_is_slow_for_large_numbers_still_answers_small_ones() {
    let reference: Behaviour = |n| act_if(n[0] > 40, Hang, n);
    for seed in SEEDS {
        let wrong = fakes(UP_TO_90, Some(reference), |n| {
            act_if(n == [17], Print(0), n)
        });
        assert_eq!(hunt(&wrong, seed, 2000).input(), [17]);
        let tally = hunt(&fakes(UP_TO_90, Some(reference), sum), seed, 5000).tally();
        assert_eq!((tally.inputs, tally.compared), (91, 41));
        assert_eq!(tally.too_large.unwrap().largest, 41);
    }
}

#[test]
fn a_reference_that_gave_up_on_a_long_input_still_answers_short_ones_with_larger_numbers() {
    let generator = Function(|random| list(random, 100, 1_000_000_000));
    let solution: Behaviour = |list| act_if(list.iter().any(|&n| n > 999_999), Print(0), list);
    let wrong = fakes(
        generator,
        Some(|list| act_if(list[0] > 5, Hang, list)),
        solution,
    );
    assert_eq!(hunt(&wrong, 1, 200).input(), [1, 1_000_000]);
}

#[test]
fn a_reference_that_hangs_never_lets_a_wrong_solution_pass() {
    let near_zero = Function(|random| vec![random.int(0..=999), random.int(0..=999)]);
    let from_100 = Function(|random| vec![random.int(100..=999), random.int(0..=999)]);
    for (generator, seed) in [near_zero, from_100]
        .into_iter()
        .flat_map(|one| SEEDS.map(|seed| (one, seed)))
    {
        let wrong = fakes(
            generator,
            Some(|pair| act_if(pair[1] == 0, Hang, pair)),
            |_| Print(-1),
        );
        match hunt(&wrong, seed, 300) {
            Ending::Found(finding) => assert_ne!(numbers(&finding.example.input)[1], 0),
            Ending::Faulty(fault) => assert_eq!(numbers(fault.input().unwrap())[1], 0),
            Ending::Passed(_) => panic!("it passed with the seed {seed}"),
        }
    }
}

#[test]
fn giving_up_is_the_references_fault_only_on_a_tiny_input() {
    let ending = |reference| hunt(&fakes(UP_TO_90, Some(reference), sum), 1, 1000);
    let at_3 = ending(|n| act_if(n == [3], Hang, n));
    assert!(matches!(at_3, Ending::Faulty(Fault::Hang(give_up)) if give_up.input == b"3\n"));
    assert_eq!(ending(|n| act_if(n[0] > 8, Hang, n)).tally().compared, 9);
}

#[test]
fn a_reference_that_has_given_up_gets_a_short_timeout() {
    let fakes = fakes(UP_TO_90, Some(|_| Hang), sum);
    let answers = Answers::new(Duration::MAX);
    for input in [b"90\n", b"80\n"] {
        assert!(matches!(answers.ask(input, &mut &fakes), Ok(None)));
    }
    assert_eq!(
        *fakes.timeouts.lock().unwrap(),
        [Duration::MAX, TIME_PER_ANSWER]
    );
}

#[test]
fn a_hunt_that_compares_almost_nothing_does_not_pass() {
    let from_50 = Function(|random| vec![random.int(50..=90)]);
    let ending = hunt(
        &fakes(from_50, Some(|n| act_if(n[0] > 51, Hang, n)), sum),
        1,
        500,
    );
    assert!(
        matches!(ending, Ending::Faulty(Fault::FewAnswers(give_up)) if give_up.input == b"52\n")
    );
    // Three answers are few too, but they are for most of the inputs.
    let four_inputs = Function(|random| vec![random.int(50..=53)]);
    let reference: Behaviour = |n| act_if(n[0] == 53, Hang, n);
    assert_eq!(
        hunt(&fakes(four_inputs, Some(reference), sum), 1, 500)
            .tally()
            .compared,
        3
    );
}

/// It is slow from 21 values on, and from 31 on its mask wraps, and it answers at once.
fn subsets_by_a_mask(list: &[i64]) -> Act {
    match list[0] {
        21..=30 => Hang,
        31.. => Print(-1),
        _ => sum(list),
    }
}

#[test]
fn an_answer_beyond_the_references_reach_blames_no_right_solution() {
    let mut doubtful = 0;
    for seed in 1..=12 {
        let right = fakes(LISTS, Some(subsets_by_a_mask), sum);
        doubtful += hunt(&right, seed, 200).tally().doubtful;
    }
    assert!(doubtful > 0);
}

#[test]
fn a_doubtful_finding_does_not_hide_a_true_one() {
    for seed in 1..=6 {
        let solution: Behaviour = |list| act_if(list[0] == 19, Print(0), list);
        let wrong = fakes(LISTS, Some(subsets_by_a_mask), solution);
        assert_eq!(hunt(&wrong, seed, 2000).input()[0], 19);
    }
}

#[test]
fn a_crash_beyond_the_references_reach_has_no_answer() {
    let solution: Behaviour = |list| act_if(list[0] >= 31, Crash, list);
    for seed in SEEDS {
        let found = hunt(&fakes(LISTS, Some(subsets_by_a_mask), solution), seed, 200).finding();
        assert!(found.example.is_unanswered && found.example.answer.is_none());
        assert_eq!(
            numbers(&found.example.input),
            [&[31][..], &[0; 31]].concat()
        );
    }
}

#[test]
fn no_input_is_judged_twice_and_most_are_new() {
    let number = Function(|random| vec![random.int(1..=1_000_000)]);
    let right = fakes(number, Some(sum), sum);
    let tally = hunt(&right, 1, 1000).tally();
    let judged = right.judged.into_inner().unwrap();
    assert_eq!(HashSet::<_>::from_iter(&judged).len(), judged.len());
    assert_eq!((tally.runs, tally.inputs as usize), (1000, judged.len()));
    assert!(
        tally.inputs > 500 && !tally.is_exhausted,
        "{}",
        tally.inputs
    );
}

#[test]
fn a_hunt_stops_when_the_generator_has_nothing_new() {
    let fifteen = Program(|seed| vec![seed as i64 % 15]);
    let tally = hunt(&fakes(fifteen, Some(sum), sum), 1, 1_000_000).tally();
    assert!(tally.is_exhausted && tally.runs < 1000);
    assert_eq!((tally.inputs, tally.compared), (15, 15));
}

#[test]
fn the_classic_faults_are_found() {
    let large = Function(|random| vec![random.int(1..=3_000_000_000_000_000_000)]);
    let root_by_f64: Behaviour = |n| {
        let root = (n[0] as f64).sqrt() as i64;
        act_if(root * root > n[0], Crash, n)
    };
    let three = Function(|random| Vec::from([(); 3].map(|()| random.int(1..=1_000_000_000))));
    let rare: Behaviour = |n| act_if(n.iter().all(|&n| n > 1 << 24) && n[0] % 101 == 57, Crash, n);
    let long = Function(|random| list(random, 500, 1_000_000));
    let slow_if_rising: Behaviour = |list| {
        let is_rising = list[1..].windows(2).all(|pair| pair[0] <= pair[1]);
        act_if(
            list[0] == 500 && is_rising && list[1] < list[500],
            Hang,
            list,
        )
    };
    for (generator, solution) in [(large, root_by_f64), (three, rare), (long, slow_if_rising)] {
        for seed in SEEDS {
            assert!(
                hunt(&fakes(generator, None, solution), seed, 2000)
                    .finding()
                    .run
                    < 2000
            );
        }
    }
}

#[test]
fn the_run_that_fails_does_not_depend_on_the_budget() {
    let wrong = fakes(LISTS, Some(sum), |list| {
        act_if(list[0] > 70, Print(0), list)
    });
    let run = hunt(&wrong, 1, 1000).finding().run;
    assert_eq!(hunt(&wrong, 1, run).finding().run, run);
    assert_eq!(hunt(&wrong, 1, run - 1).tally().runs, run - 1);
}

#[test]
fn a_hang_is_shrunk_only_if_its_input_is_tiny() {
    let on_two = hunt(
        &fakes(LISTS, None, |list| act_if(list[0] >= 2, Hang, list)),
        1,
        40,
    );
    assert_eq!(on_two.input(), [2, 0, 0]);
    let long = Function(|random| list(random, 2000, 9));
    let slow = hunt(
        &fakes(long, None, |list| act_if(list[0] > 900, Hang, list)),
        1,
        40,
    )
    .finding();
    assert_eq!(slow.shrinking, Shrinking::NearLimit);
}

#[test]
fn a_wrong_answer_does_not_shrink_to_a_timeout() {
    let solution: Behaviour = |n| match n[0] {
        0..=30 => sum(n),
        31..=49 => Hang,
        _ => Print(0),
    };
    let mut found = Vec::new();
    for seed in 1..=6 {
        let finding = hunt(&fakes(UP_TO_90, Some(sum), solution), seed, 400).finding();
        found.push((finding.is_over_limit(), numbers(&finding.example.input)[0]));
    }
    assert!(
        found
            .iter()
            .all(|one| [(true, 31), (false, 50)].contains(one)),
        "{found:?}"
    );
    assert!(found.contains(&(false, 50)));
}

#[test]
fn after_a_run_just_over_the_limit_the_hunt_seeks_a_clear_one_past_its_runs() {
    let clear: Behaviour = |n| if n == [9] { Hang } else { Linger };
    let count = Program(|seed| vec![seed.min(12) as i64]);
    let found = hunt(&fakes(count, None, clear), 1, 2).finding();
    assert!(found.example.input == b"9\n" && !found.is_marginal());
    let found = hunt(&fakes(count, None, |_| Linger), 1, 2).finding();
    assert!(found.example.input == b"10\n" && found.is_marginal());
    assert!(found.trial.verdict().code() == Code::TimeLimit);
}

#[test]
fn with_a_generator_program_the_shortest_failure_counts() {
    let falling = Program(|seed| vec![[1000, 100, 7, 10, 8][seed as usize - 1]]);
    let found = hunt(&fakes(falling, Some(sum), |_| Crash), 1, 5).finding();
    assert_eq!(
        (found.run, found.example.answer),
        (3, Some(b"7\n".to_vec()))
    );
}

#[test]
fn a_helper_that_gives_nothing_or_always_the_same_is_blamed() {
    let fault = |generator, reference| match hunt(&fakes(generator, Some(reference), sum), 1, 5) {
        Ending::Faulty(fault) => fault,
        _ => panic!("no helper was blamed"),
    };
    assert!(matches!(
        fault(Program(|_| vec![]), sum),
        Fault::BlankInputs
    ));
    assert!(matches!(fault(Program(|_| vec![1]), sum), Fault::SameInput));
    assert!(matches!(
        fault(LISTS, |_| PrintNothing),
        Fault::BlankAnswers
    ));
    assert!(matches!(fault(LISTS, |_| Crash), Fault::Reference { .. }));
    let silent = fakes(LISTS, Some(|_| PrintNothing), |_| PrintNothing);
    assert!(matches!(
        hunt(&silent, 1, 5),
        Ending::Faulty(Fault::BlankAnswers)
    ));
}

#[test]
fn a_few_empty_answers_or_equal_inputs_are_no_fault() {
    let count = Program(|seed| vec![seed as i64]);
    let late = fakes(count, Some(|n| act_if(n[0] < 50, PrintNothing, n)), sum);
    assert_eq!(hunt(&late, 1, 5).finding().example.answer, Some(Vec::new()));
    let steps = Program(|seed| vec![seed as i64 / 50]);
    assert_eq!(hunt(&fakes(steps, Some(sum), sum), 1, 5).tally().inputs, 1);
    let constant = fakes(Program(|_| vec![1]), None, sum);
    assert_eq!(hunt(&constant, 1, 5).tally().inputs, 1);
}
