; Bring both balls to the other room.
(define (problem two-balls)
  (:domain gripper)
  (:objects room-a room-b - room ball1 ball2 - ball left right - gripper)
  (:init (robot-in room-a) (free left) (free right)
         (lies-in ball1 room-a) (lies-in ball2 room-a))
  (:goal (and (lies-in ball1 room-b) (lies-in ball2 room-b))))
