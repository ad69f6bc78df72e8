; Turn two towers of two upside down.
(define (problem reverse)
  (:domain blocks)
  (:objects a b c d - block)
  (:init (on a b) (on-table b) (clear a)
         (on c d) (on-table d) (clear c)
         (hand-empty))
  (:goal (and (on b a) (on d c))))
