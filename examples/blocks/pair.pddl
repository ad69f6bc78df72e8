; Put a onto b.
(define (problem pair)
  (:domain blocks)
  (:objects a b - block)
  (:init (on-table a) (on-table b)
         (clear a) (clear b)
         (hand-empty))
  (:goal (on a b)))
