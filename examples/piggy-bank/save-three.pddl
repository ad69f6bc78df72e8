; From 0 to 3, one coin at a time.
(define (problem save-three)
  (:domain piggy-bank)
  (:objects n0 n1 n2 n3 - amount)
  (:init (balance n0)
         (next n0 n1) (next n1 n2) (next n2 n3))
  (:goal (balance n3)))
