% An idempotent quasigroup in which ((b a) b) b = a.
include "all_different.mzn";
int: n = 10;
array[0..n - 1, 0..n - 1] of var 0..n - 1: q;
constraint forall(a in 0..n - 1)(all_different(q[a, ..]) /\ all_different(q[.., a]) /\ q[a, a] = a /\ q[a, n - 1] + 2 >= a);
constraint forall(a, b in 0..n - 1)(q[q[q[b, a], b], b] = a);
solve :: int_search(q, first_fail, indomain_min) satisfy;
