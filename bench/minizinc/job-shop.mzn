% Each job visits every machine, in an order of its own.
include "disjunctive.mzn";
int: jobs = 9; int: machines = 7;
array[1..jobs, 1..machines] of int: time = array2d(1..jobs, 1..machines, [1 + (j * j * 131 + k * k * k * 71 + j * k * 197) mod 1009 mod 60 | j in 1..jobs, k in 1..machines]);
function int: machine(int: j, int: k) = 1 + (k * (1 + j mod 6) + j * j) mod machines;
array[1..jobs, 1..machines] of var 0..sum(time): start; var 0..sum(time): end;
constraint forall(j in 1..jobs, k in 1..machines)(start[j, k] + time[j, k] <= if k < machines then start[j, k + 1] else end endif);
constraint forall(m in 1..machines)(disjunctive(
    [start[j, k] | j in 1..jobs, k in 1..machines where machine(j, k) = m], [time[j, k] | j in 1..jobs, k in 1..machines where machine(j, k) = m]));
solve :: int_search(start, smallest, indomain_min) minimize end;
