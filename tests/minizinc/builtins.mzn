% Models, with an empty line between them.
var -5..5: x; var -3..3: y; var -9..9: q; var -9..9: r; var -9..9: p;
constraint q = x div y /\ r = x mod y /\ p = x * y;

var -4..4: x; var -2..2: y; var bool: b; var bool: c;
constraint b = (x div y + x mod 3 > 0) /\ c = (abs(x) + min(x, y) = max(x * x, 2 * y));

var -3..3: x; var 0..3: y; var -9..9: z; var -9..9: s;
constraint z = [pow(a, b) | a in -3..3, b in 0..3][4 * (x + 3) + y + 1] /\ int_plus(x, y, s);

var 1..4: x; var {0, 2, 3}: y; array[1..9] of var bool: b;
constraint b = [x = y, x != y, x <= y, x < y, x = 3, 2 * x + y = 6, 2 * x - y != 2, x + 3 * y <= 7, x in {1, 2, 4}];

array[1..4] of var -1..3: x;
constraint int_ne(x[1], x[2]) /\ int_le(x[2], x[3]) /\ int_lt(x[4], x[3]) /\ int_eq(x[4], x[2]);

array[1..4] of var -1..3: x;
constraint sum(x) = 4 /\ 2 * x[1] - x[2] + x[3] != 1 /\ 3 * x[1] - 2 * x[4] <= 2;

var 1..3: x; var 1..3: y; array[1..3] of var bool: b;
constraint int_lt_reif(x, y, b[1]) /\ int_le_reif(x, 2, b[2]) /\ set_in_reif(y, 2..5, b[3]);

var bool: p; var bool: q; var bool: r; array[1..10] of var bool: b;
constraint bool_and(p, q, b[1]) /\ bool_or(p, q, b[2]) /\ bool_xor(p, q, b[3]) /\ bool_not(p, b[4]);
constraint bool_eq_reif(p, q, b[5]) /\ bool_le_reif(p, q, b[6]) /\ bool_lt_reif(p, q, b[7]);
constraint b[8] = forall([p, q, r]) /\ b[9] = exists([p, q, r]) /\ b[10] = (p \/ not q \/ not r);

array[1..8] of var bool: b; var 0..4: n;
constraint bool_le(b[1], b[2]) /\ bool_lt(b[3], b[4]) /\ xorall(b) /\ (b[5] \/ not b[6] \/ b[1]);
constraint bool_lin_eq([1, 2, -1], b[5..7], n) /\ bool_lin_le([2, 3, -1], [b[2], b[7], b[8]], 2);
constraint sum(b) <= 6;

var 0..5: i; var 0..9: c; var bool: b; array[1..3] of var 0..1: x; array[1..3] of var bool: p; var 1..3: j;
constraint c = [4, 7, 4, 12][i] + x[j] /\ b = [true, false, true][j] /\ p[i] != p[j] /\ x[i] = 1;

array[0..1, 2..4] of var 0..1: x; array[0..1, 2..3] of var bool: b; var -1..2: i; var 2..5: j; var 0..1: e;
constraint x[i, j] = e /\ x[1 - i, 6 - j] = 1 /\ b[i, 2 + e] /\ sum(x) <= 2 /\ sum(b) = 1;

array[1..2, 1..2] of var 1..2: x; var 0..2: i; var 1..3: j; var bool: b;
constraint b = (x[i, j] = 2);

array[1..3] of var {-2, 0, 1, 5}: x; var -2..1: least; var 0..9: most;
constraint least = min(x) /\ most = max(x);

% Sets, which come as Booleans.
var set of 1..3: s; var set of 2..4: t; var 1..4: x;
constraint card(s union t) = 3 /\ x in s diff t /\ not (t subset s);

% Solutions differ only in what is shown.
var 1..4: x; var 1..9: y; constraint y > 2 * x; output ["\(x)"];

% No solution.
array[1..3] of var 1..2: x; constraint x[1] != x[2] /\ x[2] != x[3] /\ x[1] != x[3];
