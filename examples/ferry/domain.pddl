; A ferry takes one car at a time.
(define (domain ferry)
  (:requirements :strips :typing :equality)
  (:types car bank)
  (:predicates (ferry-at ?b - bank) (at ?c - car ?b - bank) (aboard ?c - car) (empty))

  (:action sail
    :parameters (?from ?to - bank)
    :precondition (and (ferry-at ?from) (not (= ?from ?to)))
    :effect (and (ferry-at ?to) (not (ferry-at ?from))))

  (:action board
    :parameters (?c - car ?b - bank)
    :precondition (and (at ?c ?b) (ferry-at ?b) (empty))
    :effect (and (aboard ?c) (not (at ?c ?b)) (not (empty))))

  (:action debark
    :parameters (?c - car ?b - bank)
    :precondition (and (aboard ?c) (ferry-at ?b))
    :effect (and (at ?c ?b) (empty) (not (aboard ?c)))))
