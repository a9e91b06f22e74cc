use shared_io::Writer;

#[test]
fn everything_arrives_in_order() {
    let (mut written, long) = (Vec::new(), "가".repeat(100_000));
    let mut output = Writer::new(&mut written);
    output.row([-1, 20], ", ");
    output.row(Vec::<u8>::new(), " ");
    output.row("a한".chars(), "");
    output.line(&long);
    output.bytes(b"#.");
    writeln!(output, "{:>5.2}", 0.5);
    drop(output);
    assert!(written == format!("-1, 20\n\na한\n{long}\n#. 0.50\n").as_bytes());
}

#[test]
fn tuples_reals_and_formats_are_written() {
    let mut written = Vec::new();
    let mut output = Writer::new(&mut written);
    output.line((
        1,
        "a",
        -0.25,
        (2.5f32, 'x'),
        format_args!("{:.2}", 1.0 / 3.0),
    ));
    output.row([(1, 2), (3, 4)], "; ");
    drop(output);
    assert_eq!(written, b"1 a -0.25 2.5 x 0.33\n1 2; 3 4\n");
}

#[test]
fn the_first_failure_is_kept_for_flush() {
    let mut room = [0; 4];
    let mut output = Writer::new(&mut room[..]);
    (0..100_000).for_each(|number| output.line(number));
    for _ in 0..2 {
        assert!(output
            .flush()
            .unwrap_err()
            .to_string()
            .starts_with("cannot write the output: "));
    }
    drop(output);
    assert_eq!(&room, b"0\n1\n");
}
