//! Each form of a piece list gives the right pieces, and each slip the right error.

use super::*;

fn drawn(outline: &Outline) -> String {
    match outline {
        Outline::Rectangle(width, height) => format!("{width}x{height}"),
        Outline::Drawn(rows) => rows.join("/"),
        Outline::Strip(width) => width.to_string(),
    }
}

/// The list on one line, much as words would give it.
fn summary(list: &PieceList) -> String {
    let pieces = list.pieces.iter().map(|piece| {
        let copies = piece.copies.map_or("any".to_owned(), |copies| copies.to_string());
        let mut text = format!("{}={}:{copies}", piece.name, drawn(&piece.outline));
        text.extend(piece.value.map(|value| format!("@{value}")));
        text.extend(piece.rotate.map(|rotate| format!(" rotate {rotate}")));
        text.extend((!piece.material.is_empty()).then(|| format!(" of {}", piece.material)));
        text
    });
    let bin = list.bin.iter().map(|bin| format!("bin {}", drawn(bin)));
    bin.chain(pieces)
        .chain(list.unit.clone())
        .chain(list.notes.clone())
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_width_that_comes_first_but_runs_along_y_is_noted() {
    assert!(
        super::file("width,length\n2,3").unwrap().notes[0].contains("`width` along its height")
    );
}

#[test]
fn words_give_their_pieces() {
    for (word, expected) in [
        ("3x1", "3x1=3x1:1"),
        ("A=3×1.50:2@7.5", "A=3x1.5:2@7.5"),
        ("a=3mm*1MM:any", "a=3x1:any; mm"),
        ("a=23 1/2X3/4\"", "a=23.5x0.75:1; in"),
        ("t4@2", "t4=XXX/.X.:1@2"),
        ("a=..../.xx./..x.", "a=XX/.X:1"),
    ] {
        assert_eq!(summary(&words(&[word]).unwrap()), expected);
    }
    assert_eq!(words(&["tetrominoes", "pentominoes:2"]).unwrap().pieces.len(), 17);
    for (name, drawing) in shape::NAMED {
        assert_eq!(drawing.matches('X').count().to_string(), name[1..]);
    }
}

#[test]
fn bins_and_lengths_keep_their_unit() {
    for (text, outline, unit) in [
        ("2440 x 1220 mm", "2440x1220", Some("mm")),
        ("7.50", "7.5", None),
        (".X/.X", ".X/.X", None),
    ] {
        let (found, found_unit) = bin(text).unwrap();
        assert_eq!((drawn(&found).as_str(), found_unit.as_deref()), (outline, unit));
    }
    assert_eq!(length("0").unwrap(), (Decimal::ZERO, None));
    assert_eq!(length("1/8in").unwrap(), (Decimal::new(125, 3), Some("in".to_owned())));
}

#[test]
fn files_give_their_pieces() {
    for (text, expected) in [
        ("# width, height\nbin 4x4\n3x1:2, I2 # two", "bin 4x4; 3x1=3x1:2; I2=XX:1"),
        ("\"Side #1\" = 6 x 4 mm : 2 X", "Side #1=6x4:2; X=X:1; mm"),
        ("bin 9x9\nheight,width\n1,2", "bin 9x9; 2x1=2x1:1"),
        ("Qty,Length (in),Width (in)\n2,23½,14", "23.5x14=23.5x14:2; in"),
        ("ID\tlength_mm\tHeight\tCanRotate\n7\t5\t4\tNo", "7=5x4:1 rotate false; mm"),
        ("sep=;\nShelves;;\n;;\nw;h;price\n1,5;1 200;2,50 €", "1.5x1200=1.5x1200:1@2.5"),
        ("w,h\n1.234,1.2E+03", "1.234x1200=1.234x1200:1"),
        (
            "w;h\n1.234;2,5",
            "1234x2.5=1234x2.5:1; 1.234 is read as 1234, since other numbers have `,` as their decimal mark",
        ),
        (
            "w,h,material,thickness\n1,2,MDF,18.0\n3,4,mdf,18mm",
            "1x2=1x2:1 of MDF 18 mm; 3x4=3x4:1 of MDF 18 mm",
        ),
        (
            "length,width,height\n600,400,18",
            "600x400=600x400:1 of 18; pieces are length by width; height is read as their thickness",
        ),
        (
            "name,w,h,qty,enabled\na,1,2,1,\n\nb,1,2,0,\nc,,,1,false\nTotal,,,2,",
            "a=1x2:1; left out, since the quantity is 0: b (line 4); left out as disabled: c (line 5); not read as pieces: Total (line 6)",
        ),
        ("w,h,material\n1,2,Chêne\n3,4,Che\u{302}ｎe", "1x2=1x2:1 of Chêne; 3x4=3x4:1 of Chêne"),
        ("name,x,y,width,height,bin,material\n'=A,0,0,3,1,1,oak", "=A=3x1:1 of oak"),
        ("shape,copies,colour\nL3,any,red", "L3=X./XX:any; columns not used: colour"),
    ] {
        assert_eq!(file(text).map_or_else(|e| e.to_string(), |list| summary(&list)), expected);
    }
}

#[test]
fn slips_are_errors_with_their_line() {
    for (text, expected) in [
        ("", "there are no pieces"),
        ("1x1\n0x1", "line 2: the width `0` is zero"),
        ("1x-1", "line 1: the height `-1` is negative"),
        ("Q7", "line 1: the shape `Q7` is unknown"),
        ("XX/X", "line 1: the drawing `XX/X` has rows of different"),
        ("bin 4x4mm\n1x1in", "line 2: the sizes mix mm and in"),
        ("1x1000000001", "line 1: the height `1000000001` is over the limit"),
        ("1x1@1000000000001", "line 1: the value `1000000000001` is over the limit"),
        ("1x1:60000\n1x2:60000", "line 2: there are more than 100000"),
        ("1x1:1.5", "line 1: the number of copies `1.5` is not whole"),
        ("1/3x1", "line 1: the width `1/3` needs more than 6 decimals"),
        ("3,1,2", "line 1: the line `3,1,2` looks like CSV"),
        ("Title\nname,width,height\n\nShelf,,", "line 4: the width is missing"),
        ("width (mm),height\n1,2\n3 cm,4", "line 3: the sizes mix mm and cm"),
        ("width,height\n\"1,234\",5", "line 2: the width `1,234` is ambiguous"),
        ("width;height\n1.234;5", "line 2: the width `1.234` is ambiguous"),
        ("width,height\n1,5,2", "line 2: this row has more cells"),
        ("w,h,name\n1,2,\"a\n3,4,b", "line 2: the cell `a\\n3,4,b` runs on"),
        ("w,h,rotate\n1,2,maybe", "line 2: the rotate `maybe` is unclear"),
        ("length,width,height\n30,20,10", "line 1: the column `height` is a third size"),
        ("width,height,Width\n1,2,3", "line 1: the column `Width` is one size too many"),
    ] {
        let found = file(text).map_or_else(|error| error.to_string(), |list| summary(&list));
        assert!(found.starts_with(expected), "{text}\n{found}");
    }
}
