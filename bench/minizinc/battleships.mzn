% Ten ships that do not touch, with the number of their cells in each row and column.
include "diffn.mzn";
array[1..10] of int: ship = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
array[1..10] of int: rows = [3, 1, 3, 1, 2, 2, 3, 1, 2, 2];
array[1..10] of int: columns = [4, 1, 2, 1, 3, 1, 2, 3, 0, 3];
array[1..10] of var 1..10: x; array[1..10] of var 1..10: y; array[1..10] of var bool: across;
array[1..10] of var int: w = [1 + (ship[s] - 1) * across[s] | s in 1..10];
array[1..10] of var int: h = [1 + ship[s] - w[s] | s in 1..10];
constraint diffn(x, y, [k + 1 | k in w], [k + 1 | k in h]);
constraint forall(s in 1..10)(x[s] + w[s] <= 11 /\ y[s] + h[s] <= 11);
constraint forall(k in 1..10)(
    rows[k] = sum(s in 1..10)(w[s] * (y[s] <= k /\ k < y[s] + h[s])) /\
    columns[k] = sum(s in 1..10)(h[s] * (x[s] <= k /\ k < x[s] + w[s])));
