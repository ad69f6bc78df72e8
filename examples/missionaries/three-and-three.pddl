; Three missionaries and three cannibals cross.
(define (problem three-and-three)
  (:domain missionaries)
  (:objects b - boat m1 m2 m3 - missionary c1 c2 c3 - cannibal)
  (:init (g b) (g m1) (g m2) (g m3) (g c1) (g c2) (g c3))
  (:goal (and (d b) (d m1) (d m2) (d m3) (d c1) (d c2) (d c3))))
