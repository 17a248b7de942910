% Groups for each week, in which no two golfers meet twice.
int: groups = 5; int: size = 3; int: weeks = 6;
array[1..weeks, 1..groups] of var set of 1..groups * size: group;
constraint forall(w in 1..weeks, g in 1..groups)(card(group[w, g]) = size);
constraint forall(w in 1..weeks, g, h in 1..groups where g < h)(group[w, g] intersect group[w, h] = {});
constraint forall(v, w in 1..weeks, g, h in 1..groups where v < w)(card(group[v, g] intersect group[w, h]) <= 1);
