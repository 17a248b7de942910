#!/bin/sh
# Writes small valid inputs into fuzz/corpus/, given the puzzlesat command to make some of them.
set -eu
puzzlesat=${1:-puzzlesat}
corpus=$(dirname "$0")/corpus
for target in board stars sudoku pencil pack dimacs flatzinc decode journal; do mkdir -p "$corpus/$target"; done

printf '.Q..\n....\nx...\n....\n' >"$corpus/board/plain"
printf 'Title,,\n,,\n.,Q,.,\n.,.,x,\n.,.,., # note\n' >"$corpus/board/sheet"
printf 'size 9000\nQ 1 5\nx,2,7\n' >"$corpus/board/list"
printf 'letting n = 4\nletting blocks = [[1,2]]\nletting init = [[1,0]]\n' >"$corpus/board/param"
printf 'array([[0., 1.],\n [0., 0.]], dtype=float32)' >"$corpus/board/numpy"

printf 'Title\nBABB\nBBBB\nCCDD\nCCDD\n# stars 1\n' >"$corpus/stars/letters"
printf '4 4 1\n2,1,2,2\n2,2,2,2\n3,3,4,4\n3,3,4,4\n' >"$corpus/stars/numbers"
"$puzzlesat" generate stars 8 --seed 1 >"$corpus/stars/unstated"

for size in 4 6 9; do
    "$puzzlesat" generate sudoku --size $size --seed 1 >"$corpus/sudoku/generated$size"
done
printf '{"puzzle":[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]],"box":[2,2]}' >"$corpus/sudoku/json"
printf 'id,puzzle\n1,1.....2..3.....4\n' >"$corpus/sudoku/table"
printf '[Puzzle]\nA .|. .\n. .|B .\n---+---\n. C|. .\n. .|. D\n' >"$corpus/sudoku/letters"
printf '1...............\ncage 3 r1c1 r1c2\nsandwich 2 r0c1\nregions\nAAAB\nCABB\nCCDB\nCDDD\n' >"$corpus/sudoku/rules"
printf '{"grid":[[{"region":1},{}],[{"region":0},{}]],"odd":[{"cell":"R1C1"}]}' >"$corpus/sudoku/fpuzzles"
printf '<opensudoku><game data="1..4..2......3.2"/></opensudoku>' >"$corpus/sudoku/xml"

for genre in nonogram heyawake akari tents slitherlink masyu yajilin hashi slant kakuro kenken \
    skyscrapers fillomino galaxies stars; do
    puzzle=$("$puzzlesat" generate $genre 5 --seed 1)
    answer=$(echo "$puzzle" | "$puzzlesat" solve $genre -)
    printf '%s\n%s\n---\n%s\n' $genre "$puzzle" "$answer" >"$corpus/pencil/$genre"
    if url=$(echo "$puzzle" | "$puzzlesat" convert $genre - --to link 2>/dev/null); then
        printf 'link\n%s\n' "$url" >"$corpus/pencil/$genre-link"
    fi
done
printf 'nonogram\nwidth 2\nheight 2\n\nrows\n1\n0\n\ncolumns\n1\n\ngoal "1000"\n' >"$corpus/pencil/non"

printf '4x4\n1\nA=3x1:2@5 T4:any@1 XXX/.X.@2 tetrominoes@3' >"$corpus/pack/words"
printf '\n\nbin XXX/X.X # holed\n1x1:3' >"$corpus/pack/drawn"
printf '20\n0.5mm\nname,width (mm),height,copies,value,rotate\n"a, b",1.5,2 1/2,2,7,yes\n' >"$corpus/pack/list"
printf '9x9\n\nsep=;\nLength;Width;Thickness;Qty;Material\n1.200,5;3;18;1e1;oak\nTotal;;;1\n' >"$corpus/pack/sheet"

printf 'c note\np cnf 3 2\nc p show 1 2 0\nc ind 3 0\n1 -2 0\n2\n3 0\n%%\n0\n' >"$corpus/dimacs/plain"

"$puzzlesat" generate flatzinc 3 --seed 1 >"$corpus/flatzinc/square"
printf 'var {1,3}: x :: output_var; var int: y; var bool: b;
constraint int_lin_eq([2,-1],[x,y],0x1) :: defines_var(y); constraint set_in_reif(y,2..4,b);
constraint array_int_element(x,[1,5,5],y); solve :: a("b",[1.5]) maximize y;' >"$corpus/flatzinc/defined"

dump() {
    name=$1
    shift
    {
        "$puzzlesat" dimacs "$@" | sed '/^p/q'
        printf -- '---\ns SATISFIABLE\nv -1 2 8 9 15 0\n'
    } >"$corpus/decode/$name"
}
dump queens queens 4
dump sudoku sudoku --size 4
dump cnf cnf "$corpus/dimacs/plain"
dump rectangles pack --bin 4x4 3x1:2 2x2 --rotate
dump drawn pack --bin 4x4 T4 2x1 --rotate

"$puzzlesat" count queens 5 --journal "$corpus/journal/whole" >/dev/null
"$puzzlesat" count pack --bin 2x2 2x1:2 --rotate --shard 1/2 --journal "$corpus/journal/shard" >/dev/null
