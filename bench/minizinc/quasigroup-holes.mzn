% A Latin square with about 42% of its cells empty.
include "all_different.mzn";
int: n = 30;
array[1..n, 1..n] of var 1..n: x;
constraint forall(i in 1..n)(all_different(x[i, ..]) /\ all_different(x[.., i]));
constraint forall(i, j in 1..n where (i * i * 131 + j * j * j * 71 + i * j * 197) mod 1009 >= 424)(x[i, j] = 1 + (i + j) mod n);
solve :: int_search(x, first_fail, indomain_min) satisfy;
