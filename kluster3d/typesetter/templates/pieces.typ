// A piece is content that knows its size, and whether all of it fits the width that it was given.
// Pieces are joined in rows and columns, and `largest` tries one attempt after another until they fit.
// All of these need a `context`.
#import "brand.typ": *

#let piece(body, width, height, fits: true) = (
  body: block(width: width, height: height, spacing: 0pt, body),
  width: width,
  height: height,
  fits: fits,
)

#let present(pieces) = pieces.pos().filter(piece => piece != none)

#let column(gap, to: center, ..pieces) = {
  let pieces = present(pieces)
  if pieces == () { return none }
  piece(
    stack(spacing: gap, ..pieces.map(piece => align(to, piece.body))),
    calc.max(..pieces.map(piece => piece.width)),
    pieces.map(piece => piece.height).sum() + gap * (pieces.len() - 1),
    fits: pieces.all(piece => piece.fits),
  )
}

// With `across`, the first and the last of several pieces are pushed that far apart.
#let row(gap, across: 0pt, ..pieces) = {
  let pieces = present(pieces)
  if pieces == () { return none }
  let gaps = pieces.len() - 1
  let filled = pieces.map(piece => piece.width).sum()
  let gap = if gaps > 0 { calc.max(gap, (across - filled) / gaps) } else { gap }
  piece(
    stack(dir: ltr, spacing: gap, ..pieces.map(piece => align(horizon, piece.body))),
    filled + gap * gaps,
    calc.max(..pieces.map(piece => piece.height)),
    fits: pieces.all(piece => piece.fits),
  )
}

// Words in as few lines as they need, and those about equally long. Lines break only where their writer
// broke them ("kept"), or between words too ("free"), or within a word that is too long for a line ("hyphens").
#let lines(words, size, width, fill, strong: false, breaks: "free", to: center) = {
  let set-in-type = styled.with(strong: strong)
  let is-too-long(word) = breaks == "hyphens" and measure(set-in-type(word, size, fill)).width >= width
  let body = set-in-type(words, size, fill, hyphenated: words.split(" ").filter(is-too-long))
  // Typst reports a line that is too long as exactly as long as its room.
  let fits-in(room) = room > 0pt and measure(body, width: room).width < room - 0.01pt
  let room = calc.max(width, 1pt)
  let wraps = measure(body).width >= room
  let fits = fits-in(width) and not (wraps and breaks == "kept")
  let height = measure(body, width: room).height
  while fits and wraps and fits-in(0.95 * room) and measure(body, width: 0.95 * room).height == height {
    room *= 0.95
  }
  piece(align(to, body), measure(body, width: room).width + 0.005pt, height, fits: fits)
}

#let on-plate(inner, fill, across, down, radius) = {
  let (width, height) = (inner.width + 2 * across, inner.height + 2 * down)
  let plate = place(rect(width: width, height: height, radius: radius, fill: fill))
  piece(plate + place(center + horizon, inner.body), width, height, fits: inner.fits)
}

// A logo about so high, and no wider than that. A compact one is taller, so that all look equally large.
#let logo(logo, height, width) = {
  if logo == none { return none }
  let margin = if logo.plate == none { 0 } else { 0.22 } // of its height
  let tall = calc.max(height, 1.5 * least) * calc.clamp(calc.pow(3.5 / logo.aspect, 0.3), 0.8, 1.4)
  let tall = calc.max(0.1pt, calc.min(tall / (1 + 2 * margin), width / (logo.aspect + 2 * margin)))
  let wide = tall * logo.aspect
  let bare = piece(image(logo.file, width: wide, height: tall), wide, tall, fits: tall >= least or wide >= 6 * least)
  if logo.plate == none { bare } else { on-plate(bare, rgb(logo.plate), margin * tall, margin * tall, margin * tall) }
}

#let shrinking(from, to, breaks) = {
  let steps = calc.ceil(calc.log(to / from, base: 0.95))
  range(steps + 1).map(step => (scale: from * calc.pow(0.95, step), breaks: breaks))
}

// Words would rather shrink a little than break, and rather shrink a great deal than be hyphenated.
#let attempts = (
  shrinking(1, 0.72, "kept")
    + shrinking(1, 0.36, "free")
    + shrinking(0.56, 0.03, "hyphens")
)

#let goes-in(piece, area) = {
  piece == none or (piece.fits and piece.width <= area.width + 0.01pt and piece.height <= area.height + 0.01pt)
}

// The piece that `make` gives for the first attempt that goes in the area, or else for the last.
#let largest(area, make) = {
  let attempt = attempts.find(attempt => goes-in(make(attempt), area))
  make(if attempt == none { attempts.last() } else { attempt })
}

#let area(x, y, width, height) = (x: x, y: y, width: width, height: height)

#let inset(outer, across, down) = area(outer.x + across, outer.y + down, outer.width - 2 * across, outer.height - 2 * down)

#let put(area, piece, to: center + horizon) = {
  if piece != none {
    place(top + left, dx: area.x, dy: area.y, block(width: area.width, height: area.height, place(to, piece.body)))
  }
}

// Words as large as their area allows, up to that size.
#let put-words(area, words, size, fill, strong: false, to: center + horizon) = {
  let make(attempt) = lines(words, size * attempt.scale, area.width, fill, strong: strong, breaks: attempt.breaks)
  if words != "" { put(area, largest(area, make), to: to) }
}

// A line through points that are given in pixels.
#let through(points, ..style) = {
  let (first, ..others) = points.map(point => (point.at(0) * px, point.at(1) * px))
  place(top + left, curve(..style, curve.move(first), ..others.map(curve.line)))
}
