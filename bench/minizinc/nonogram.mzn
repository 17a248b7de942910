% A nonogram of a scrambled picture, with an automaton for each line.
include "regular.mzn";
int: n = 25;
array[1..n, 1..n] of bool: picture = array2d(1..n, 1..n, [(i * i * 131 + j * j * j * 71 + i * j * 197) mod 1009 mod 2 = 0 | i, j in 1..n]);
array[1..n, 1..n] of var 1..2: x;
% The states spell the line with each gap shrunk to one cell.
predicate has_runs_of(array[int] of var int: line, array[int] of bool: drawn) = let {
    array[int] of bool: padded = [false] ++ drawn ++ [false];
    array[int] of bool: s = [padded[k] | k in 1..n + 2 where k = 1 \/ padded[k] \/ padded[max(1, k - 1)]];
    int: q = length(s);
} in regular(line, q, 2, array2d(1..q, 1..2, [
    if v = 1 /\ not s[k] then k elseif k < q /\ s[min(q, k + 1)] = (v = 2) then k + 1 else 0 endif | k in 1..q, v in 1..2
]), 1, max(1, q - 1)..q);
constraint forall(i in 1..n)(has_runs_of(x[i, ..], picture[i, ..]) /\ has_runs_of(x[.., i], picture[.., i]));
solve :: int_search(x, dom_w_deg, indomain_max) satisfy;
