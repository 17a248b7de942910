% The shortest ruler whose marks all lie at different distances.
include "all_different.mzn";
int: n = 8;
array[1..n] of var 0..n * n: mark;
constraint mark[1] = 0 /\ forall(i in 2..n)(mark[i - 1] < mark[i]) /\ mark[2] < mark[n] - mark[n - 1];
constraint all_different([mark[j] - mark[i] | i, j in 1..n where i < j]);
solve :: int_search(mark, input_order, indomain_min) minimize mark[n];
