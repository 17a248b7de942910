% The densest pattern that the Game of Life leaves as it is.
int: n = 7;
array[-1..n + 2, -1..n + 2] of var 0..1: a;
constraint forall(i, j in -1..n + 2 where not ({i, j} subset 1..n))(a[i, j] = 0);
constraint forall(i, j in 0..n + 1)(let { var 0..8: around = sum(k, l in -1..1)(a[i + k, j + l]) - a[i, j] } in
    (a[i, j] = 1 -> around in 2..3) /\ (a[i, j] = 0 -> around != 3));
solve :: int_search(a, input_order, indomain_max) maximize sum(a);
