% Fillomino: each area has as many cells as its number. A cell joins its area through a neighbour that came earlier.
int: n = 7;
array[1..n, 1..n] of var 1..6: size;
array[1..n, 1..n] of var 1..n * n: area;
array[1..n, 1..n] of var 1..6: step;
array[1..n * n] of var 0..6: cells;
constraint forall(a in 1..n * n)(cells[a] = sum(i, j in 1..n)(area[i, j] = a));
constraint forall(i, j in 1..n where (3 * i + 5 * j) mod 4 = 0)(size[i, j] = 2 + (i * i + 2 * j) mod 5);
constraint forall(i, j in 1..n)(
    size[i, j] = cells[area[i, j]] /\
    (step[i, j] = 1 <-> area[i, j] = (i - 1) * n + j) /\
    (step[i, j] = 1 \/ exists(k, l in 1..n where abs(i - k) + abs(j - l) = 1)(area[k, l] = area[i, j] /\ step[i, j] = step[k, l] + 1)) /\
    forall(k in i..n, l in j..n where k - i + l - j = 1)(size[k, l] = size[i, j] <-> area[k, l] = area[i, j]));
solve :: int_search(area, first_fail, indomain_min) satisfy;
