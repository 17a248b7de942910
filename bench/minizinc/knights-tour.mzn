% A closed tour of a knight.
include "circuit.mzn";
int: n = 12;
array[0..n * n - 1] of var 0..n * n - 1: next;
constraint forall(s in 0..n * n - 1)(next[s] in {t | t in 0..n * n - 1 where abs((s div n - t div n) * (s mod n - t mod n)) = 2});
constraint circuit(next);
solve :: int_search(next, first_fail, indomain_min) satisfy;
