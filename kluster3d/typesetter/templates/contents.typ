// What is in the box: a title over a photograph, on which Python has found a place for each label and line.
#import "paper.typ": *

#let words = data.wording
#let margin = 0.055 * unit
#let head = area(margin, 0.7 * margin, width - 2 * margin, 0.085 * unit)
#let view-top = head.y + head.height
#let fill = ink(ground, least)

#let title(attempt) = row(
  margin,
  across: head.width,
  part("headline", words.headline, 0.058 * unit * attempt.scale, 0.68 * head.width, strong: true, breaks: attempt.breaks, to: left),
  logo(words.logo, 0.058 * unit * attempt.scale, 0.26 * head.width),
)

#let label(label) = {
  let size = words.size * px
  column(
    0.1 * size,
    if label.name != "" { part("labels", label.name, size, width, strong: true) },
    if label.measure != "" { part("labels", label.measure, 0.85 * size, width) },
  )
}

#paper((area(0pt, view-top, width, height - view-top),), context {
  put(head, largest(head, title), to: left + horizon)
  for points in words.lines {
    through(points, stroke: (paint: fill, thickness: 0.05 * words.size * px, cap: "round"))
  }
  for each in words.labels {
    let piece = label(each)
    report(label: (piece.width / px, piece.height / px))
    let (x, y) = each.at("middle", default: (0, 0))
    put(area(x * px, y * px, 0pt, 0pt), piece)
  }
})
