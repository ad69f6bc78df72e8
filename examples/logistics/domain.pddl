; Trucks carry any number of parcels along roads.
(define (domain logistics)
  (:requirements :strips :typing)
  (:types truck parcel place)
  (:predicates (truck-at ?t - truck ?p - place) (at ?x - parcel ?p - place)
               (in ?x - parcel ?t - truck) (road ?from ?to - place))

  (:action drive
    :parameters (?t - truck ?from ?to - place)
    :precondition (and (truck-at ?t ?from) (road ?from ?to))
    :effect (and (truck-at ?t ?to) (not (truck-at ?t ?from))))

  (:action load
    :parameters (?x - parcel ?t - truck ?p - place)
    :precondition (and (at ?x ?p) (truck-at ?t ?p))
    :effect (and (in ?x ?t) (not (at ?x ?p))))

  (:action unload
    :parameters (?x - parcel ?t - truck ?p - place)
    :precondition (and (in ?x ?t) (truck-at ?t ?p))
    :effect (and (at ?x ?p) (not (in ?x ?t)))))
