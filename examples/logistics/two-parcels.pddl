; Deliver two parcels from the depot to the shop.
(define (problem two-parcels)
  (:domain logistics)
  (:objects van - truck parcel1 parcel2 - parcel depot shop - place)
  (:init (truck-at van depot) (at parcel1 depot) (at parcel2 depot)
         (road depot shop) (road shop depot))
  (:goal (and (at parcel1 shop) (at parcel2 shop))))
