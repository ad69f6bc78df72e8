; The classic puzzle: anyone steers, and cannibals never outnumber the missionaries on a bank.
; A state counts who is on the left bank. A crossing carries ?m missionaries and ?c cannibals.
(define (domain missionaries-classic)
  (:requirements :strips :typing)
  (:types count)
  (:predicates (on-left ?missionaries ?cannibals - count) (boat-left) (boat-right)
               (boat-holds ?missionaries ?cannibals - count)
               (safe ?missionaries ?cannibals - count) ; on both banks, with so many on the left
               (sum ?a ?b ?total - count))

  (:action cross
    :parameters (?m ?c ?m-before ?c-before ?m-after ?c-after - count)
    :precondition (and (boat-left) (on-left ?m-before ?c-before) (boat-holds ?m ?c)
                       (sum ?m-after ?m ?m-before) (sum ?c-after ?c ?c-before) (safe ?m-after ?c-after))
    :effect (and (boat-right) (on-left ?m-after ?c-after)
                 (not (boat-left)) (not (on-left ?m-before ?c-before))))

  (:action return
    :parameters (?m ?c ?m-before ?c-before ?m-after ?c-after - count)
    :precondition (and (boat-right) (on-left ?m-before ?c-before) (boat-holds ?m ?c)
                       (sum ?m-before ?m ?m-after) (sum ?c-before ?c ?c-after) (safe ?m-after ?c-after))
    :effect (and (boat-left) (on-left ?m-after ?c-after)
                 (not (boat-right)) (not (on-left ?m-before ?c-before)))))
