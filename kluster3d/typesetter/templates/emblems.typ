// Small drawings of the game. Each is one unit wide and half a unit high, and its stones are tablets.
#import "pieces.typ": *

#let outlines = (
  ((-1, -0.5), (0.3, -0.75), (1, -0.2), (0.75, 0.6), (-0.7, 0.7)),
  ((-1, -0.2), (-0.3, -0.75), (0.9, -0.55), (0.95, 0.45), (-0.4, 0.7)),
  ((-0.9, -0.6), (0.7, -0.65), (1, 0.3), (0, 0.75), (-0.95, 0.35)),
)

// A stone's face over its side. A stroke as wide as this rounds the corners.
#let tablet(unit, x, y, kind, size: 0.034) = {
  let corners(drop) = outlines.at(kind).map(((across, down)) => ((x + across * size) * unit, (y + 0.8 * down * size + drop) * unit))
  let layer(drop, paint, grown) = place(polygon(
    fill: paint,
    stroke: (paint: paint, thickness: (0.75 + grown) * size * unit, join: "round"),
    ..corners(drop * size),
  ))
  for drop in (0.55, 0.3, 0) { layer(drop, rgb("#565D68"), 0.08) }
  layer(0, rgb("#E6EAEF"), 0)
  layer(0.03, rgb("#AEB6C1"), -0.18)
}

#let loop(unit, colour) = {
  let at(x, y) = (x * unit, y * unit)
  place(curve(
    stroke: (paint: colour, thickness: 0.016 * unit, cap: "round"),
    curve.move(at(0.13, 0.26)),
    curve.cubic(at(0.11, 0.1), at(0.33, 0.05), at(0.5, 0.055)),
    curve.cubic(auto, at(0.89, 0.07), at(0.87, 0.25)),
    curve.cubic(auto, at(0.68, 0.45), at(0.5, 0.44)),
    curve.cubic(auto, at(0.15, 0.42), at(0.13, 0.26)),
  ))
}

#let stones = (
  apart: ((0.28, 0.24), (0.5, 0.14), (0.72, 0.24), (0.5, 0.34)),
  kluster: ((0.27, 0.22), (0.56, 0.16), (0.655, 0.185), (0.59, 0.235), (0.42, 0.34)),
  outside: ((0.3, 0.25), (0.52, 0.16), (0.6, 0.33), (0.935, 0.42)),
)

// The loop with stones that lie `apart`, or in a `kluster`, or with one `outside`.
#let emblem(kind, unit, cord) = {
  let drawing = {
    loop(unit, cord)
    if kind == "outside" {
      let (x, y) = stones.outside.last()
      let ring = (paint: cord, thickness: 0.01 * unit, dash: (0.02 * unit, 0.016 * unit))
      place(dx: (x - 0.075) * unit, dy: (y - 0.067) * unit, circle(radius: 0.075 * unit, stroke: ring))
    }
    for (index, (x, y)) in stones.at(kind).enumerate() { tablet(unit, x, y, calc.rem(index, 3)) }
  }
  piece(drawing, unit, 0.5 * unit)
}

// The cord's own colour if it shows on that ground, or else one that does.
#let cord-on(ground) = {
  (rgb(brand.cord), rgb(brand.accent), ink(ground, large)).find(colour => contrast(colour, ground) > 2)
}
