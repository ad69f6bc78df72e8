begin_version
3
end_version
begin_metric
0
end_metric
5
begin_variable
var0
-1
4
Atom aboard(car1)
Atom aboard(car2)
Atom aboard(car3)
Atom empty()
end_variable
begin_variable
var1
-1
2
Atom ferry-at(left)
Atom ferry-at(right)
end_variable
begin_variable
var2
-1
3
Atom at(car1, left)
Atom at(car1, right)
<none of those>
end_variable
begin_variable
var3
-1
3
Atom at(car2, left)
Atom at(car2, right)
<none of those>
end_variable
begin_variable
var4
-1
3
Atom at(car3, left)
Atom at(car3, right)
<none of those>
end_variable
3
begin_mutex_group
3
2 0
2 1
0 0
end_mutex_group
begin_mutex_group
3
3 0
3 1
0 1
end_mutex_group
begin_mutex_group
3
4 0
4 1
0 2
end_mutex_group
begin_state
3
0
0
0
0
end_state
begin_goal
3
2 1
3 1
4 1
end_goal
14
begin_operator
sail left right
0
1
0 1 0 1
1
end_operator
begin_operator
sail right left
0
1
0 1 1 0
1
end_operator
begin_operator
board car1 left
1
1 0
2
0 0 3 0
0 2 0 2
1
end_operator
begin_operator
board car1 right
1
1 1
2
0 0 3 0
0 2 1 2
1
end_operator
begin_operator
board car2 left
1
1 0
2
0 0 3 1
0 3 0 2
1
end_operator
begin_operator
board car2 right
1
1 1
2
0 0 3 1
0 3 1 2
1
end_operator
begin_operator
board car3 left
1
1 0
2
0 0 3 2
0 4 0 2
1
end_operator
begin_operator
board car3 right
1
1 1
2
0 0 3 2
0 4 1 2
1
end_operator
begin_operator
debark car1 left
1
1 0
2
0 0 0 3
0 2 -1 0
1
end_operator
begin_operator
debark car1 right
1
1 1
2
0 0 0 3
0 2 -1 1
1
end_operator
begin_operator
debark car2 left
1
1 0
2
0 0 1 3
0 3 -1 0
1
end_operator
begin_operator
debark car2 right
1
1 1
2
0 0 1 3
0 3 -1 1
1
end_operator
begin_operator
debark car3 left
1
1 0
2
0 0 2 3
0 4 -1 0
1
end_operator
begin_operator
debark car3 right
1
1 1
2
0 0 2 3
0 4 -1 1
1
end_operator
0
