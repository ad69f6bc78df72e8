; Two missionaries and two cannibals cross.
(define (problem two-and-two)
  (:domain missionaries)
  (:objects b - boat m1 m2 - missionary c1 c2 - cannibal)
  (:init (g b) (g m1) (g m2) (g c1) (g c2))
  (:goal (and (d b) (d m1) (d m2) (d c1) (d c2))))
