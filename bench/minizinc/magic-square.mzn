% Rows, columns and diagonals with one sum.
include "all_different.mzn";
int: n = 6; int: total = n * (n * n + 1) div 2;
array[1..n, 1..n] of var 1..n * n: x;
constraint all_different(x) /\ forall(i in 1..n)(sum(x[i, ..]) = total /\ sum(x[.., i]) = total);
constraint sum(i in 1..n)(x[i, i]) = total /\ sum(i in 1..n)(x[i, n + 1 - i]) = total;
solve :: int_search(x, dom_w_deg, indomain_split) satisfy;
