; A disk rests on a larger disk or on a peg.
(define (domain hanoi)
  (:requirements :strips :typing)
  (:types disk peg - support
          support)
  (:predicates (on ?d - disk ?s - support) (clear ?s - support) (fits-on ?d - disk ?s - support))

  (:action move
    :parameters (?d - disk ?from ?to - support)
    :precondition (and (on ?d ?from) (clear ?d) (clear ?to) (fits-on ?d ?to))
    :effect (and (on ?d ?to) (clear ?from) (not (on ?d ?from)) (not (clear ?to)))))
