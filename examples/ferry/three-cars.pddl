; Take three cars to the right bank.
(define (problem three-cars)
  (:domain ferry)
  (:objects car1 car2 car3 - car left right - bank)
  (:init (ferry-at left) (empty)
         (at car1 left) (at car2 left) (at car3 left))
  (:goal (and (at car1 right) (at car2 right) (at car3 right))))
