% The solver's MiniZinc library. `puzzlesat minizinc` writes each part to the file that its heading
% names, where it stands in for MiniZinc's own decomposition. FlatZinc counts every array from 1, so
% a constraint whose values are indices passes its first index along. Reified uses keep MiniZinc's
% own decompositions.

%%% redefinitions.mzn
include "nosets.mzn";

%%% redefinitions-2.0.mzn
predicate bool_clause_reif(array[int] of var bool: as, array[int] of var bool: bs, var bool: b);
predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);
predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);

%%% redefinitions-2.5.2.mzn
predicate puzzlesat_element2d(var int: row, var int: column, int: first_row, int: first_column,
                              int: width, array[int] of var int: x, var int: entry);
function var int: puzzlesat_place(var int: i, var int: j, set of int: rows, set of int: columns) =
    (i - min(rows)) * card(columns) + j - min(columns) + 1;
predicate array_var_int_element2d_nonshifted(var int: i, var int: j, array[int, int] of var int: x, var int: c) =
    puzzlesat_element2d(i, j, min(index_set_1of2(x)), min(index_set_2of2(x)), card(index_set_2of2(x)), array1d(x), c);
predicate array_var_bool_element2d_nonshifted(var int: i, var int: j, array[int, int] of var bool: x, var bool: c) =
    puzzlesat_element2d(i, j, min(index_set_1of2(x)), min(index_set_2of2(x)), card(index_set_2of2(x)), array1d(x), c);
predicate array_var_float_element2d_nonshifted(var int: i, var int: j, array[int, int] of var float: x, var float: c) =
    array_var_float_element(puzzlesat_place(i, j, index_set_1of2(x), index_set_2of2(x)), array1d(x), c);
predicate array_var_set_element2d_nonshifted(var int: i, var int: j, array[int, int] of var set of int: x, var set of int: c) =
    array_var_set_element(puzzlesat_place(i, j, index_set_1of2(x), index_set_2of2(x)), array1d(x), c);

%%% fzn_all_different_int.mzn
predicate fzn_all_different_int(array[int] of var int: x);

%%% fzn_lex_less_int.mzn
predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y);

%%% fzn_lex_lesseq_int.mzn
predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y);

%%% fzn_lex_less_bool.mzn
predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y);

%%% fzn_lex_lesseq_bool.mzn
predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y);

%%% fzn_disjunctive_strict.mzn
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d);

%%% fzn_cumulative.mzn
predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b);

%%% fzn_table_int.mzn
predicate puzzlesat_table(array[int] of var int: x, array[int] of int: rows);
predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
    if length(x) = 0 then card(index_set_1of2(t)) > 0 else puzzlesat_table(x, array1d(t)) endif;

%%% fzn_table_bool.mzn
include "fzn_table_int.mzn";
predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
    fzn_table_int([bool2int(b) | b in x], array2d(index_set_1of2(t), index_set_2of2(t), [bool2int(b) | b in t]));

%%% fzn_regular.mzn
predicate puzzlesat_regular(array[int] of var int: x, int: first_value, int: values,
                            array[int] of int: moves, int: start, set of int: accepting);
predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F) =
    puzzlesat_regular(x, 1, S, array1d(d), q0, F);

%%% fzn_regular_set.mzn
include "fzn_regular.mzn";
predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
    puzzlesat_regular(x, min(S), card(S), array1d(d), q0, F);

%%% fzn_inverse.mzn
predicate puzzlesat_inverse(array[int] of var int: f, int: first, array[int] of var int: g, int: first_of_g);
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
    if length(f) = 0 \/ length(invf) = 0 then length(f) = length(invf)
    else puzzlesat_inverse(f, min(index_set(f)), invf, min(index_set(invf))) endif;

%%% fzn_circuit.mzn
predicate puzzlesat_circuit(array[int] of var int: x, int: first);
predicate fzn_circuit(array[int] of var int: x) =
    if length(x) = 0 then true else puzzlesat_circuit(x, min(index_set(x))) endif;

%%% fzn_diffn.mzn
predicate puzzlesat_diffn(array[int] of var int: x, array[int] of var int: y,
                          array[int] of var int: dx, array[int] of var int: dy);
% MiniZinc allows negative sizes here.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx, array[int] of var int: dy) =
    if forall(size in array1d(dx) ++ array1d(dy))(has_bounds(size) /\ lb(size) >= 0) then puzzlesat_diffn(x, y, dx, dy)
    else forall(i, j in index_set(x) where i < j)(
        min([x[i] + dx[i] - x[j], x[j] + dx[j] - x[i], y[i] + dy[i] - y[j], y[j] + dy[j] - y[i]]) <= 0
    ) endif;
