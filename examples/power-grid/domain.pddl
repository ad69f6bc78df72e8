; Beyond the course: a recursive derived predicate, a quantified conditional effect and action costs.
(define (domain power-grid)
  (:requirements :adl :derived-predicates :action-costs)
  (:types node)
  (:predicates (generator ?n - node) (cable ?from ?to - node) (closed ?from ?to - node)
               (powered ?n - node) (flooded ?n - node))
  (:functions (total-cost) (effort ?from ?to - node))

  (:derived (powered ?n - node)
    (or (generator ?n) (exists (?m - node) (and (powered ?m) (closed ?m ?n)))))

  (:action close
    :parameters (?from ?to - node)
    :precondition (and (cable ?from ?to) (not (closed ?from ?to)) (not (powered ?to)))
    :effect (and (closed ?from ?to) (increase (total-cost) (effort ?from ?to))))

  (:action isolate
    :parameters (?n - node)
    :precondition (and)
    :effect (and (forall (?m - node) (when (closed ?m ?n) (not (closed ?m ?n))))
                 (increase (total-cost) 1))))
