; The rules of missionaries.json. The banks are g (gauche, left) and d (droite, right). A missionary steers: he takes
; one passenger across and comes back alone. There is no rule about being outnumbered.
(define (domain missionaries)
  (:requirements :strips :typing :equality)
  (:types boat person - object
          missionary cannibal - person)
  (:predicates (g ?x - object) (d ?x - object))

  (:action gd
    :parameters (?b - boat ?m - missionary ?p - person)
    :precondition (and (g ?b) (g ?m) (g ?p) (not (= ?m ?p)))
    :effect (and (d ?b) (d ?m) (d ?p) (not (g ?b)) (not (g ?m)) (not (g ?p))))

  (:action dg
    :parameters (?b - boat ?m - missionary)
    :precondition (and (d ?b) (d ?m))
    :effect (and (g ?b) (g ?m) (not (d ?b)) (not (d ?m)))))
