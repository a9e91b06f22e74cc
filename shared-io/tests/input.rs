//! `input!`, in each form that it takes.

use shared_io::{input, Readable, Reader, Result};

fn reader(text: &str) -> Reader<'_> {
    Reader::new(text.as_bytes())
}

#[test]
fn a_graph_and_a_grid() -> Result<()> {
    let input = &mut reader("2 1\n-5 7\n2 1 9\n#.\n.가\n");
    input! { from input, n: usize, m: usize, mut a: [i64; n], edges: [(Usize1, Usize1, i64); m], grid: [Chars; n] }
    a.reverse();
    assert_eq!((a, edges), (vec![7, -5], vec![(1, 0, 9)]));
    assert_eq!(grid, [['#', '.'], ['.', '가']]);
    Ok(())
}

#[test]
fn nested_lists_and_lists_that_bring_their_length() -> Result<()> {
    let mut source = reader("1 2 3 4 5 6  2 7 8 0  2 1 x 0  a 1 3 b 0");
    let rows = 2;
    shared_io::input! {
        from &mut source,
        table: [[u8; rows + 1]; rows],
        lists: [[u8]; rows],
        words: [[Bytes]],
        named: [(char, [Usize1]); 2],
    }
    assert_eq!(table, [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(lists, [vec![7, 8], vec![]]);
    assert_eq!(words, [vec![b"x"], vec![]]);
    assert_eq!(named, [('a', vec![2]), ('b', vec![])]);
    Ok(())
}

#[test]
fn patterns_and_types_of_several_tokens() -> Result<()> {
    #[derive(Debug, PartialEq)]
    struct Pair<T, U>(T, U);

    impl<T: Readable, U: Readable> Readable for Pair<T, U> {
        fn read_from(input: &mut Reader) -> Result<Self> {
            Ok(Pair(input.read()?, input.read()?))
        }
    }

    input! {
        from reader("1 0.5 skipped 0 ab 2 x 3 cd 4 y ef"),
        (a, mut b): (u8, f64),
        _: String,
        shift: Isize1,
        mut word: Vec<u8>,
        (pair, (node, letters)): (Pair<u8, char>, (Usize1, Vec<char>,)),
        pairs: [Pair<u8, char>; a.into()],
        name: std::string::String
    }
    b += 1.0;
    word.pop();
    assert_eq!((a, b, shift, word), (1, 1.5, -1, vec![b'a']));
    assert_eq!((pair, node, letters), (Pair(2, 'x'), 2, vec!['c', 'd']));
    assert_eq!((pairs, name), (vec![Pair(4, 'y')], "ef".to_owned()));
    Ok(())
}

#[test]
fn it_works_in_a_loop_and_takes_no_name_from_its_caller() -> Result<()> {
    let input = &mut reader("1 5\n2 6 7\n");
    let mut all = Vec::new();
    while !input.at_end()? {
        input! { from input, count: usize, values: [u8; count] }
        all.push(values);
    }
    assert_eq!(all, [vec![5], vec![6, 7]]);
    Ok(())
}

#[test]
fn bad_input_is_an_error_with_its_line() {
    let refusal = |text| {
        let read = || -> Result<()> {
            input! { from reader(text), _: [Usize1], _: Isize1 }
            Ok(())
        };
        read().unwrap_err().to_string()
    };
    assert_eq!(
        refusal("2\n1\n0"),
        "line 3: expected a position counted from 1, found 0"
    );
    assert_eq!(
        refusal("18446744073709551615\n1"),
        "line 2: expected usize, found the end of the input"
    );
    assert_eq!(refusal("-1"), r#"line 1: expected usize, found "-1""#);
    assert_eq!(
        refusal("0\n-9223372036854775808"),
        "line 2: expected an isize that 1 can be taken from"
    );
}

#[deny(unused_imports)]
mod ported_from_proconio {
    use shared_io::marker::{Bytes, Chars, Isize1, Usize1};

    #[test]
    fn imported_markers_count_as_used() -> shared_io::Result<()> {
        shared_io::input! { from super::reader("a b 1 2"), all: (Bytes, Chars, [Usize1; 1], Isize1) }
        assert_eq!(all, (vec![b'a'], vec!['b'], vec![0], 1));
        Ok(())
    }
}
