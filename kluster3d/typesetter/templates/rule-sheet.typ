// How to play, on one sheet: a title, a photograph and its words for each step, and the rule of the loop.
#import "paper.typ": *
#import "emblems.typ": cord-on, emblem

#let words = data.wording
#let margin = 0.055 * unit
#let gap = 0.03 * unit
#let columns = if width > 1.05 * height { 3 } else { 2 }
#let rows = calc.ceil(words.steps.len() / columns)

#let head = area(margin, 0.8 * margin, width - 2 * margin, 0.09 * unit)
#let foot-height = unit * if words.legal == "" { 0.115 } else { 0.155 }
#let foot = area(margin, height - 0.8 * margin - foot-height, head.width, foot-height)
#let grid-top = head.y + head.height + 0.8 * gap
#let cell-width = (head.width - (columns - 1) * gap) / columns
#let cell-height = (foot.y - grid-top) / rows
#let words-height = calc.min(0.112 * unit, 0.4 * cell-height)

#let views = range(words.steps.len()).map(step => area(
  margin + calc.rem(step, columns) * (cell-width + gap),
  grid-top + calc.quo(step, columns) * cell-height,
  cell-width,
  cell-height - words-height,
))

#let under(view) = area(view.x, view.y + view.height + 0.01 * unit, view.width, words-height - 0.016 * unit)

#let rule(step, width, attempt) = column(
  0.004 * unit,
  to: left,
  part("steps", step.heading, 0.03 * unit * attempt.scale, width, strong: true, breaks: attempt.breaks, to: left),
  part("steps", step.text, 0.021 * unit * attempt.scale, width, breaks: attempt.breaks.replace("kept", "free"), to: left),
)

#let title(attempt) = row(
  gap,
  across: head.width,
  part("headline", words.headline, 0.07 * unit * attempt.scale, 0.66 * head.width, strong: true, breaks: attempt.breaks, to: left),
  logo(words.logo, 0.062 * unit * attempt.scale, 0.3 * head.width),
)

#let closing(attempt) = {
  let drawing = emblem("outside", 0.2 * unit * calc.max(attempt.scale, 0.6), cord-on(ground))
  column(
    0.014 * unit,
    to: left,
    row(gap, drawing, rule(words.outside, foot.width - drawing.width - gap, attempt)),
    if words.legal != "" { part("legal", words.legal, 0.015 * unit * attempt.scale, foot.width, to: left) },
  )
}

#let put-or-report(name, area, piece, to) = if goes-in(piece, area) { put(area, piece, to: to) } else { report(too-long: name) }

#paper(views, context {
  put-or-report("headline", head, largest(head, title), left + horizon)
  // All the steps are set alike, so the longest decides.
  let all-fit(attempt) = words.steps.all(step => goes-in(rule(step, cell-width, attempt), under(views.first())))
  let attempt = (..attempts.filter(all-fit), attempts.last()).first()
  for (step, view) in words.steps.zip(views) {
    put-or-report("steps", under(view), rule(step, cell-width, attempt), left + top)
  }
  place(dx: foot.x, dy: foot.y - 0.004 * unit, line(length: foot.width, stroke: 0.002 * unit + rgb(brand.accent)))
  let room = inset(foot, 0pt, 0.006 * unit)
  put-or-report("legal", room, largest(room, closing), left + bottom)
})
