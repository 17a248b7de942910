% Models, with an empty line between them.
include "all_different.mzn"; array[1..3] of var 0..3: x; var bool: b;
constraint all_different([x[1], x[2] + 1, x[3], 2]) /\ b = all_different(x);

include "table.mzn"; array[0..2] of var 0..3: x; array[1..2] of var bool: b; var bool: c;
constraint table(x, array2d(1..4, 0..2, [0, 1, 2, 3, 3, 3, 9, 1, 1, 0, 1, 0]));
constraint table(b, [| true, false | false, false |]) /\ c = table([x[0], x[2]], [| 0, 2 | 3, 3 |]);

include "regular.mzn"; array[0..4] of var 0..3: x; array[1..3] of var -1..2: y;
constraint regular(x, 3, 2, [| 1, 2 | 3, 0 | 3, 1 |], 1, {1, 3});
constraint regular(y, 2, -1..0, array2d(1..2, -1..0, [2, 1, 0, 1]), 2, {2});

include "inverse.mzn"; array[0..3] of var 0..9: f; array[5..8] of var -1..4: g;
constraint inverse(f, g);

% No solution, since the lengths differ.
include "inverse.mzn"; array[1..2] of var 1..3: f; array[1..3] of var 1..2: g;
constraint inverse(f, g);

include "circuit.mzn"; array[-1..3] of var -2..4: x; array[1..2] of var 1..2: y;
constraint circuit(x) /\ circuit(y);

% No solution, since a node cannot follow itself.
include "circuit.mzn"; array[1..1] of var 1..2: x; constraint circuit(x);

include "lex_less.mzn"; include "lex_lesseq.mzn"; array[1..2] of var 0..1: x; array[0..2] of var 0..2: y; var bool: b;
constraint lex_less(x, y) /\ lex_lesseq([y[2], y[1], y[0]], x) /\ b = lex_less([y[1], y[2]], x);

include "lex_less.mzn"; include "lex_lesseq.mzn"; array[1..3, 1..3] of var bool: b;
constraint lex_less(b[1, ..], b[2, ..]) /\ lex_lesseq(b[2, ..], b[3, ..]);

include "disjunctive_strict.mzn"; array[1..3] of var 0..3: s; var -1..2: d;
constraint disjunctive_strict(s, [2, d, 0]);

include "disjunctive.mzn"; array[1..3] of var 0..3: s; var 0..1: d;
constraint disjunctive(s, [2, d, 1]);

include "cumulative.mzn"; array[1..3] of var 0..2: s; var 0..2: d; var 0..3: r; var -1..2: b;
constraint cumulative(s, [2, d, 1], [1, r, 1], b);

include "diffn.mzn"; array[1..3] of var 0..1: x; array[1..3] of var 0..1: y; var 0..2: w; var 0..1: h;
constraint diffn(x, y, [2, w, 1], [2, 1, h]);

include "diffn.mzn"; array[1..2] of var 0..2: x; array[1..2] of var 0..1: y; var -1..1: w;
constraint diffn(x, y, [2, w], [2, 1]);
