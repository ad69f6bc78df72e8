; Counting without numbers: each amount is an object, and `next` links it to the one above.
(define (domain piggy-bank)
  (:requirements :strips :typing)
  (:types amount)
  (:predicates (balance ?a - amount) (next ?lower ?higher - amount))

  (:action deposit
    :parameters (?from ?to - amount)
    :precondition (and (balance ?from) (next ?from ?to))
    :effect (and (balance ?to) (not (balance ?from))))

  (:action withdraw
    :parameters (?from ?to - amount)
    :precondition (and (balance ?from) (next ?to ?from))
    :effect (and (balance ?to) (not (balance ?from)))))
