// Arrows and rings that lie on a photograph.
#import "pieces.typ": *
#set page(width: data.size.at(0) * 1pt, height: data.size.at(1) * 1pt, margin: 0pt, fill: none)

#for arrow in data.at("arrows", default: ()) {
  let accent = rgb(brand.accent)
  let rim = if contrast(accent, black) > contrast(accent, white) { rgb("#16161A") } else { white }
  for (paint, grown) in ((rim, 0.5), (accent, 0)) {
    let pen(share) = (paint: paint, thickness: (share + grown) * arrow.width * px, cap: "round", join: "round")
    through(arrow.shaft, stroke: pen(1))
    through((..arrow.head, arrow.head.first()), fill: paint, stroke: pen(0.2))
  }
}

// A ring is given by its outlines, since stones hide parts of it.
#if "ring" in data {
  let steps = for outline in data.ring.outlines {
    let (first, ..others) = outline.map(point => point.map(length => length * px))
    (curve.move(first), ..others.map(curve.line))
  }
  place(curve(fill: rgb(data.ring.colour), fill-rule: "even-odd", ..steps))
}
