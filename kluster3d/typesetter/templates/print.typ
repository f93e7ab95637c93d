// What is printed on the pouch, and on a box or a booklet for which the brand has no artwork.
#import "emblems.typ": *

#let (width, height) = data.size.map(side => side * 1pt)
#let ground = rgb(data.ground)
#let fill = if data.ink == none { ink(ground, large) } else { rgb(data.ink) }
#let cord = cord-on(ground)
#set page(width: width, height: height, margin: 0pt, fill: if data.side == "pouch" { none } else { ground })

// The part of the side between two shares of its height, less a margin.
#let band(from, to) = area(0.08 * width, from * height, 0.84 * width, (to - from) * height)

#let put-logo(area) = put(area, largest(area, attempt => logo(data.logo, attempt.scale * area.height, 0.7 * area.width)))

#let put-emblem(area, kind) = put(area, emblem(kind, calc.min(area.width / 0.84, 2 * area.height), cord))

#let front() = {
  put-logo(band(0.06, 0.16))
  put-words(band(0.18, 0.39), data.title, 0.26 * width, fill, strong: true)
  put-emblem(band(0.39, 0.78), "kluster")
  put-words(band(0.8, 0.94), data.text, 0.066 * width, fill, strong: true)
}

// The rules as three numbered drawings, which need no language.
#let steps(from, to) = for (index, kind) in ("apart", "kluster", "outside").enumerate() {
  let room = band(from + (to - from) * index / 3, from + (to - from) * (index + 1) / 3)
  let unit = calc.min(0.62 * width, 1.9 * room.height)
  put(room, row(0pt, lines(str(index + 1), 0.22 * unit, width, fill, strong: true), emblem(kind, unit, cord)))
}

#let back() = {
  put-words(band(0.05, 0.16), data.title, 0.13 * width, fill, strong: true)
  steps(0.18, 0.72)
  put-words(band(0.74, 0.86), data.legal, 0.028 * width, fill)
  put-logo(band(0.88, 0.95))
}

#let cover() = {
  put-words(band(0.05, 0.2), data.title, 0.17 * width, fill, strong: true)
  steps(0.22, 0.84)
  put-logo(band(0.86, 0.95))
}

#let spine() = {
  let (long, short) = (calc.max(width, height), calc.min(width, height))
  let title = block(width: long, height: short, {
    put-words(inset(area(0pt, 0pt, long, short), 0.1 * long, 0.15 * short), data.title, 0.45 * short, fill, strong: true)
  })
  place(center + horizon, if height > width and data.side != "top" { rotate(90deg, title) } else { title })
}

#let pouch() = {
  let make(attempt) = column(
    0.05 * height,
    logo(data.logo, 0.6 * height * attempt.scale, width),
    if data.text != "" { lines(data.text, 0.17 * height * attempt.scale, width, fill, strong: true, breaks: attempt.breaks) },
  )
  let room = area(0pt, 0pt, width, height)
  put(room, largest(room, make))
}

#context (front: front, back: back, cover: cover, pouch: pouch).at(data.side, default: spine)()
