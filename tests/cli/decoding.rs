//! Text in other encodings is read right, or refused with its line.

use crate::common::*;

fn cut_list(rows: &[u8]) -> Vec<u8> {
    [b"Name;Length;Width;Qty\n", rows].concat()
}

#[test]
fn short_lists_keep_their_letters() {
    let shell = Shell::new();
    for (rows, name) in [
        (&b"P\xf3\xb3ka;5;5;1\n\x8cciana;7;5;1\nBlat g\xf3rny;9;6;1\n"[..], "Półka"),
        (b"Dv\xed\xf8ka;5;5;1\nZ\xe1da sk\xf8\xedn\xec;7;5;1\n", "Dvířka"),
        (b"\xcf\xee\xeb\xea\xe0;5;5;1\n\xc4\xe2\xe5\xf0\xfc;7;5;1\n", "Полка"),
        (b"T\xfcr;5;5;1\nR\xfcckwand;7;5;1\n", "Rückwand"),
        (b"C\xf4t\xe9;5;5;1\n\xc9tag\xe8re;7;5;1\n", "Étagère"),
    ] {
        shell.write("list.csv", cut_list(rows));
        shell.run("solve pack list.csv --bin 30x30 --json").exits(0).says(name);
    }
}

#[test]
fn a_late_byte_is_decoded_or_refused() {
    let shell = Shell::new();
    let padding = format!("c {}\n", "x".repeat(1 << 20)).repeat(9);
    let late = b"c var 1 R\xfcckwand\np cnf 1 1\n1 0\n";
    shell.write("late.cnf", [padding.as_bytes(), late].concat());
    shell.run("trace cnf late.cnf --engine dpll").exits(0).says("Rückwand");
    shell.write("mixed.cnf", ["c Tür\n".as_bytes(), padding.as_bytes(), late].concat());
    shell.run("solve cnf mixed.cnf").exits(2).says("line 11: this line is not UTF-8");
    // Half of a surrogate pair is no character.
    let units = "\u{FEFF}p cnf 1 0\nc ".encode_utf16().chain([0xD800, 10]);
    shell.write("half.cnf", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    shell.run("solve cnf half.cnf").exits(2).says("line 2: this line is not UTF-16");
}
