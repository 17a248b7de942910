//! Tests of the renderer through its entry points.

use super::format::{bitmap, svg};
use super::*;
use crate::puzzle::drawing::*;

const ONE_BIN: Board = Board::Bins { count: 1, decimals: 0 };

fn drawing(size: [u32; 2], board: Board, marks: impl IntoIterator<Item = Mark>) -> Drawing {
    Drawing { marks: marks.into_iter().collect(), ..Drawing::new(size[0], size[1], board) }
}

fn figure(at: [u32; 2], glyph: char) -> Mark {
    Mark::Figure { at, glyph, role: Role::Found }
}

fn value(at: [u32; 2], text: &str) -> Mark {
    Mark::Text { at, text: text.into(), role: Role::Given }
}

fn blocked(at: [u32; 2]) -> Mark {
    Mark::Shade { at, role: Role::Blocked }
}

fn piece(rectangle: [u32; 4], label: &str, bin: u32) -> Mark {
    Region { rectangles: vec![rectangle], label: label.into(), bin, ..Region::of_cells([], 0) }
        .into()
}

fn svg_text(bytes: Result<Vec<u8>>) -> String {
    String::from_utf8(bytes.unwrap()).unwrap()
}

#[test]
fn a_chessboard_is_spaced_characters() {
    let marks = [figure([1, 0], '♛'), blocked([1, 0]), blocked([2, 1]), figure([0, 1], '♜')];
    let board = drawing([3, 2], Board::Chess, marks);
    assert_eq!(board_text(&board, 5).unwrap(), ". Q .\nR . x\n");
    assert_eq!(board_text(&board, 4), None);
    assert_eq!(board_text(&Drawing::new(2, 1_000_000, Board::Chess), usize::MAX), None);
}

#[test]
fn boxes_have_borders_and_right_aligned_values() {
    let marks = [value([0, 0], "12"), value([3, 1], "3"), figure([1, 1], '★')];
    let board = drawing([4, 2], Board::Boxes { rows: 1, columns: 2 }, marks);
    let border = "+-------+-------+\n";
    let expected = format!("{border}| 12  . |  .  . |\n{border}|  .  * |  .  3 |\n{border}");
    assert_eq!(board_text(&board, 17).unwrap(), expected);
    assert_eq!(board_text(&board, 16), None);
}

#[test]
fn bins_are_lettered_in_the_order_of_the_marks() {
    let marks = [piece([0, 0, 1, 2], "", 1), blocked([2, 1]), piece([0, 0, 2, 1], "", 0)];
    let mut board = drawing([3, 2], Board::Bins { count: 2, decimals: 0 }, marks);
    assert_eq!(board_text(&board, 80).unwrap(), "bin 1\nB B .\n. . #\nbin 2\nA . .\nA . #\n");
    board.board = Board::Bins { count: 2, decimals: 1 };
    assert_eq!(board_text(&board, 80), None);
    let crowded = drawing([63, 1], ONE_BIN, (0..63).map(|x| piece([x, 0, 1, 1], "", 0)));
    assert_eq!(board_text(&crowded, 200), None);
    assert_eq!([0, 26, 61, 62].map(region_letter), ['A', 'a', '9', 'A']);
}

#[test]
fn text_from_users_stays_text() {
    let hostile = "<b>&\"\u{1}\u{ffff}";
    let mut board = drawing([4, 4], ONE_BIN, [piece([0, 0, 4, 4], hostile, 0)]);
    board.caption = hostile.into();
    let svg = board.to_svg().unwrap();
    assert_eq!(svg.matches("&lt;b&gt;&amp;&quot;\u{fffd}\u{fffd}").count(), 2);
    assert!(!svg.contains(['\u{1}', '\u{ffff}']));
}

#[test]
fn figures_need_no_font_in_svg() {
    let svg = drawing([1, 1], Board::Chess, [figure([0, 0], '♛')]).to_svg().unwrap();
    assert!(svg.contains("<polygon") && !svg.contains('♛'));
}

#[test]
fn a_huge_board_is_binned_and_says_so() {
    let size = 200_000;
    let queens = (0..size).map(|y| figure([(u64::from(y).pow(2) % 199_999) as u32, y], '♛'));
    let svg = drawing([size; 2], Board::Chess, queens).to_svg().unwrap();
    assert!(svg.len() < 3_000_000, "{} bytes", svg.len());
    assert!(svg.contains("200,000 pieces, counted in patches"));
}

#[test]
fn odd_drawings_give_pictures_of_capped_size() {
    let far = u32::MAX;
    let marks = [
        figure([0, 0], '\0'),
        figure([far, far], '♛'),
        value([0, 0], &"9".repeat(500)),
        blocked([far - 1, 0]),
        Mark::Link { from: [0, 0], to: [0, 0], role: Role::Conflict },
        Mark::Link { from: [0, 0], to: [far - 1, 0], role: Role::Found },
        piece([far - 1, 0, far, far], "far", 0),
        piece([0, 0, 0, 0], "nothing", far),
        Region::of_cells([[0, 0], [far, far]], usize::MAX).into(),
        Mark::Candidate { at: [0, 0], index: u16::MAX, text: "".into(), role: Role::Pruned },
        Mark::Tint { at: [0, 0], class: far },
        Outline::cage([[0, 0], [far, far]], "9".repeat(500)).into(),
        Outline::wall([]).into(),
        Stroke {
            arrow: true,
            ..Stroke::new([[0.0; 2], [0.0; 2], [f32::NAN, 1e30]], 1e9, Paint::Grey)
        }
        .into(),
        Badge::circle([f32::INFINITY, -1e30], f32::NAN, Paint::White).into(),
    ];
    let boxes = Board::Boxes { rows: 0, columns: far };
    let many = Board::Bins { count: far, decimals: far };
    for board in
        [Board::Chess, boxes, ONE_BIN, Board::Bins { count: 0, decimals: 9 }, many, Board::Graph]
    {
        for size in [[0, 0], [1, 1], [0, 7], [far, 1], [3, far], [far, far]] {
            let mut odd = drawing(size, board, marks.clone());
            odd.caption = "word".repeat(1250);
            board_text(&odd, usize::MAX);
            let scene = page::single(&odd).capped();
            let (width, height) = scene.pixel_size();
            assert!(width.max(height) <= 8192 && width * height <= 42_000_000);
            if board != many {
                bitmap::pixels(&scene).unwrap();
            }
            assert!(!svg::document(scene).unwrap().contains("NaN"));
        }
    }
}

#[test]
fn a_gallery_shows_every_caption() {
    let board =
        |number| Drawing { caption: format!("#{number}"), ..Drawing::new(4, 4, Board::Chess) };
    let boards: Vec<_> = (0..MAX_GALLERY).map(board).collect();
    assert_eq!(
        svg_text(Picture::Gallery(&boards, "all").encode(Format::Svg)).matches("\n#").count(),
        MAX_GALLERY
    );
    assert!(
        svg_text(Picture::Gallery(&[], "no solution").encode(Format::Svg)).contains("no solution")
    );
    assert!(Picture::Gallery(&[], "").encode(Format::Png).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn an_animation_keeps_every_frame_until_a_stop_and_holds_the_last() {
    let frames = [4, 4, 200].map(|size| drawing([size; 2], Board::Chess, [figure([1, 0], '♛')]));
    for (count, stop, expected) in
        [(3, false, &[60, 60, 400][..]), (0, false, &[400]), (3, true, &[400])]
    {
        let mut bytes = Vec::new();
        animation(frames.iter().take(count).cloned(), &mut bytes, &|| stop).unwrap();
        let mut decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
        let delays = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay));
        assert_eq!(delays.collect::<Vec<_>>(), expected);
    }
    let mut full: &mut [u8] = &mut [0; 100];
    assert!(matches!(animation(frames.into_iter(), &mut full, &|| false), Err(Error::Io { .. })));
}

fn timings(sizes: &[Option<f64>], finished: bool) -> Vec<Timing> {
    let run = |(number, (&x, seconds)): (usize, _)| Timing {
        method: "sat".into(),
        instance: format!("file {number}"),
        x,
        seconds,
        finished,
        satisfiable: Some(number == 0),
        ..Timing::default()
    };
    sizes.iter().zip([0.02, 0.0, f64::NAN, f64::INFINITY]).enumerate().map(run).collect()
}

fn chart_text(kind: ChartKind, runs: Vec<Timing>) -> String {
    svg_text(Picture::Chart(&Chart { kind, runs, ..Chart::default() }).encode(Format::Svg))
}

#[test]
fn a_chart_explains_runs_that_were_cut_off() {
    for sizes in [&[None][..], &[None; 4], &[4.0, 5.0, 6.0, 1e6].map(Some)] {
        for finished in [true, false] {
            let svg = chart_text(ChartKind::Size, timings(sizes, finished));
            assert_eq!(svg.contains("ran out of time"), !finished);
        }
    }
    assert!(chart_text(ChartKind::Cactus, timings(&[None; 3], false)).contains("sat (0 of 3)"));
    assert!(chart_text(ChartKind::Ratio, timings(&[Some(3.0), Some(5.0)], true)).contains("100%"));
    assert!(chart_text(ChartKind::Ratio, Vec::new()).contains("time (log scale)"));
}

#[test]
fn only_sizes_of_one_family_are_joined() {
    let lines = |runs| chart_text(ChartKind::Size, runs).matches("<line").count();
    let sized = timings(&[4.0, 5.0, 6.0].map(Some), true);
    let apart = sized.iter().map(|run| Timing { family: run.instance.clone(), ..run.clone() });
    // Each curve also has a line in the legend, which has no length for unrelated files.
    assert_eq!(lines(apart.collect()), 3);
    assert_eq!(lines(sized), 2 + 1);
    assert!(lines(timings(&[None; 3], true)) <= 1);
}

#[test]
fn text_shows_walls_and_candidates() {
    let candidate = |index: u16, role| Mark::Candidate {
        at: [1, 0],
        index,
        text: (index + 1).to_string().into(),
        role,
    };
    let marks = [
        Outline::wall([[0, 0], [0, 1], [1, 1]]).into(),
        value([0, 0], "1"),
        candidate(2, Role::Given),
        candidate(1, Role::Highlight),
        candidate(0, Role::Pruned),
    ];
    let board = drawing([2, 2], Board::Boxes { rows: 0, columns: 0 }, marks);
    let lines = ["+---+------+", "| 1 | {23} |", "|   +------+", "| .      . |", "+----------+"];
    assert_eq!(board_text(&board, 80).unwrap().lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_graph_puts_effects_right_of_their_causes() {
    let nodes = ["a", "b", "c", "d"].map(|name| (name.to_owned(), Role::Found));
    let graph = graph(&nodes, &[[0, 2], [2, 3], [1, 3], [3, 0], [0, 9]]);
    let columns: Vec<u32> = graph::nodes(&graph).map(|node| node.0[0]).collect();
    assert_eq!(columns, [0, 1, 1, 2]);
    assert_eq!(board_text(&graph, 80).unwrap(), "a => c\nb and c => d\n");
}

#[test]
fn a_plan_names_every_part_even_a_sliver() {
    let marks = [piece([0, 0, 1800, 560], "Side", 0), piece([0, 0, 30, 9], "Spacer", 1)];
    let mut plan = drawing([2440, 1220], Board::Bins { count: 2, decimals: 0 }, marks);
    let sheet =
        |title: &str| Sheet { width: 2440, height: 1220, title: title.into(), ..Sheet::default() };
    plan.sheets = vec![sheet("Oak"), sheet("Pine")];
    plan.left_out.push(Region { label: "Lid".into(), ..Region::of_cells([[7, 7]], 0) });
    let svg = plan.to_svg().unwrap();
    for words in ["Oak", "Pine", "Side", "1800 × 560", "Spacer, 30 × 9", "Left out: 1", "Lid"] {
        assert!(svg.contains(words), "{words}");
    }
}

#[test]
fn a_long_table_runs_on_under_its_header() {
    let rows = (0..120).map(|number| vec![format!("part {number}")]).collect();
    let blocks = vec![Block::Table { header: vec!["Name".into()], rows }];
    let pages = [Page { heading: "Tür".into(), blocks, ..Page::default() }];
    let svg = svg_text(Picture::Pages(&pages).encode(Format::Svg));
    assert_eq!(["Tür", "Name", "part "].map(|words| svg.matches(words).count()), [3, 3, 120]);
    let pdf = Picture::Pages(&pages).encode(Format::Pdf).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 3"));
}

#[test]
fn saving_goes_by_the_ending() {
    let folder = tempfile::tempdir().unwrap();
    let board = Drawing::new(2, 2, Board::Chess);
    for (name, start) in [("a.PNG", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")] {
        board.save(folder.path().join(name)).unwrap();
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start));
    }
    assert!(matches!(board.save(folder.path().join("a.jpg")), Err(Error::Refused(_))));
    assert!(!folder.path().join("a.jpg").exists());
}
