% A balanced incomplete block design: v points in b blocks of k, with each pair together in lambda.
include "lex_lesseq.mzn";
int: v = 13; int: k = 3; int: lambda = 1;
int: r = lambda * (v - 1) div (k - 1); int: b = v * r div k;
array[1..v, 1..b] of var 0..1: m;
constraint forall(i in 1..v)(sum(m[i, ..]) = r) /\ forall(j in 1..b)(sum(m[.., j]) = k);
constraint forall(i, j in 1..v where i < j)(sum(c in 1..b)(m[i, c] * m[j, c]) = lambda);
constraint forall(i in 2..v)(lex_lesseq(m[i, ..], m[i - 1, ..])) /\ forall(j in 2..b)(lex_lesseq(m[.., j], m[.., j - 1]));
solve :: int_search(m, input_order, indomain_max) satisfy;
