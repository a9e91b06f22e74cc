use super::{describe, KnownLength, Measured, UnknownLength, MAX_ROWS, MAX_WIDTH};
use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Debug};

/// Gives what `debug!` prints after `name =`.
macro_rules! shown {
    ($value:expr) => {
        match &$value {
            value => describe(value, (&Measured(value)).outer_length()),
        }
    };
}

/// It prints as this text.
struct Raw(&'static str);

impl Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[test]
fn what_is_no_list_stays_on_its_line() {
    assert_eq!(shown!(3), " 3");
    assert_eq!(shown!("[a, b]"), " \"[a, b]\"");
    assert_eq!(shown!(Some([1, 2])), " Some([1, 2])");
    assert_eq!(shown!(BTreeMap::from([(1, 'a')])), " {1: 'a'}");
    assert_eq!(shown!([0u8; 0]), " []");
    for text in ["[1, 5)", "[1] and more", "[1, [2]]", "[[1], 2]", "[it's]"] {
        assert_eq!(shown!(Raw(text)), format!(" {text}"));
    }
}

#[test]
fn a_list_gets_a_row_of_indices() {
    let expected = "
        0       1    2
        7  -12345    0";
    assert_eq!(shown!([7, -12345, 0]), expected);
}

#[test]
fn commas_and_brackets_inside_a_cell_do_not_end_it() {
    let expected = r#"
                     0           1
      (',', "]\", [x")  ('\'', "")"#;
    assert_eq!(shown!([(',', "]\", [x"), ('\'', "")]), expected);
}

#[test]
fn a_list_of_lists_is_a_grid_in_any_container() {
    let rows = [[0, i32::MAX, i32::MAX, i32::MAX], [0, 5, 4711, i32::MAX]];
    let expected = "
        0    1     2    3
   0    0  INF   INF  INF
   1    0    5  4711  INF";
    assert_eq!(shown!(rows), expected);
    assert_eq!(shown!(rows[..]), expected);
    assert_eq!(shown!(&mut VecDeque::from(rows.map(Vec::from))), expected);
    assert_eq!(shown!(std::rc::Rc::new(rows)), expected);
}

#[test]
fn rows_may_differ_in_length() {
    let expected = "
        0    1
   0
   1    1    2
   2    3";
    assert_eq!(shown!([vec![], vec![1, 2], vec![3]]), expected);
}

#[test]
fn a_third_level_is_one_grid_after_another_and_a_fourth_is_a_cell() {
    let expected = "
  [0]
        0
   0  [1]
  [1]
        0
   0  [2]";
    assert_eq!(shown!([[[[1]]], [[[2]]]]), expected);
}

#[test]
fn chars_and_bools_are_narrow() {
    assert_eq!(
        shown!([['#', '.'], [',', ']']]),
        "\n     0 1\n   0 # .\n   1 , ]"
    );
    assert_eq!(shown!([true, false]), "\n     0 1\n     T .");
}

#[test]
fn only_the_ends_of_the_values_own_wide_type_are_infinite() {
    assert_eq!(
        shown!((i64::MIN, i64::MAX, i64::MAX - 1)),
        " (-INF, INF, 9223372036854775806)"
    );
    assert_eq!(shown!(Some(usize::MAX)), " Some(INF)");
    assert_eq!(shown!(i64::from(i32::MAX)), " 2147483647");
    assert_eq!(shown!((0u32, u8::MAX)), " (0, 255)");
    assert_eq!(
        shown!((2147483647.0, -i32::MAX)),
        " (2147483647.0, -2147483647)"
    );
    assert_eq!(shown!("2147483647"), " \"2147483647\"");
    assert_eq!(
        shown!(Raw("Edge { cost: 4294967295 }")),
        " Edge { cost: INF }"
    );
}

#[track_caller]
fn assert_fits_a_screen(text: &str, sizes: &[&str]) {
    assert!(text.lines().count() <= MAX_ROWS + 6, "{text}");
    assert!(text.lines().all(|line| line.len() <= MAX_WIDTH), "{text}");
    assert!(sizes.iter().all(|size| text.contains(size)), "{text}");
}

#[test]
fn a_large_value_shows_its_corner_and_its_true_size() {
    assert_fits_a_screen(&shown!(vec![1u64 << 60; 9000]), &["... 9000 in all"]);
    assert_fits_a_screen(&shown!(["x".repeat(9000)]), &["xx..."]);
    let grid = vec![vec![true; 300]; 200];
    let sizes = ["... 300 in all", "... 200 rows in all"];
    assert_fits_a_screen(&shown!(grid), &sizes);
    assert_fits_a_screen(&shown!(std::rc::Rc::new(&grid)), &sizes);
    assert_fits_a_screen(
        &shown!([&grid; 3]),
        &[sizes[0], sizes[1], "... 3 grids in all"],
    );
    assert_fits_a_screen(&shown!([[[0; 2]; 2]; 70]), &["[11]", "... 70 grids in all"]);
    assert!(!shown!([[0; 2]; MAX_ROWS]).contains("..."));
    assert!(shown!("y".repeat(9000)).ends_with("yy ... 9000 in all"));
}

#[test]
fn rows_that_are_left_out_are_not_formatted() {
    struct Counted<'a>(&'a Cell<usize>);
    impl Debug for Counted<'_> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            self.0.set(self.0.get() + 1);
            f.write_str("0")
        }
    }
    let count = Cell::new(0);
    let rows = Vec::from_iter((0..10_000).map(|_| [Counted(&count)]));
    assert!(shown!(rows).ends_with("... 10000 rows in all"));
    assert_eq!(count.get(), MAX_ROWS);
}

#[test]
fn a_type_may_be_inferred_from_later_code() {
    let mut stack = Vec::new();
    assert_eq!(shown!(stack), " []");
    stack.push(Raw(""));
    let total = [1, 2].iter().sum();
    assert_eq!(shown!(total), " 3");
    let _: u64 = total;
}
