// A position at true size, on several sheets if it must be. Lengths in the data are in millimetres, with y upwards.
#let data = json(bytes(sys.inputs.data))
#let words = data.words
#let (tile-width, tile-height) = data.tile.map(side => side * 1mm)
#let (columns, rows) = data.counts
#set page(width: data.page.at(0) * 1mm, height: data.page.at(1) * 1mm, margin: data.margin * 1mm)
#set text(font: data.families, size: 9pt)
#set par(leading: 0.45em, spacing: 0.7em)

// From the top left corner of the first sheet's part.
#let spot((x, y)) = ((x - data.corner.at(0)) * 1mm, (data.corner.at(1) - y) * 1mm)

#let centred((x, y), body) = place(dx: x, dy: y, box(width: 0pt, height: 0pt, place(center + horizon, body)))

#let position = {
  if data.cord != () {
    place(polygon(stroke: (paint: rgb("#F9C08F"), thickness: 4mm, join: "round"), ..data.cord.map(spot)))
    place(polygon(stroke: 0.2mm + black, ..data.cord.map(spot)))
  }
  if data.zone != none {
    centred(spot(data.zone.at_mm), circle(radius: data.zone.radius_mm * 1mm, stroke: (thickness: 0.4mm, dash: "dashed")))
  }
  for stone in data.stones {
    place(polygon(fill: luma(if stone.stands { 60% } else { 92% }), stroke: 0.25mm + black, ..stone.outline.map(spot)))
    centred(spot(stone.mark-at), text(size: 12pt, weight: 700, stone.mark))
  }
}

#let cross = place(center + horizon, line(length: 8mm, stroke: 0.2mm)) + place(center + horizon, line(length: 8mm, angle: 90deg, stroke: 0.2mm))

#let joins = {
  let dashed = (thickness: 0.3mm, dash: "dashed")
  for column in range(1, columns) {
    place(line(start: (column * tile-width, 0pt), length: rows * tile-height, angle: 90deg, stroke: dashed))
    for step in range(2 * rows) { centred((column * tile-width, (step + 0.5) * tile-height / 2), rotate(45deg, box(cross))) }
  }
  for row in range(1, rows) {
    place(line(start: (0pt, row * tile-height), length: columns * tile-width, stroke: dashed))
    for step in range(2 * columns) { centred(((step + 0.5) * tile-width / 2, row * tile-height), rotate(45deg, box(cross))) }
  }
}

#let ruler = box(width: 100mm, height: 3mm, {
  place(bottom, line(length: 100mm, stroke: 0.25mm))
  for step in range(11) { place(bottom, dx: step * 10mm, line(length: 3mm, angle: 90deg, stroke: 0.25mm)) }
})

#for row in range(rows) {
  for column in range(columns) {
    let number = row * columns + column + 1
    page({
      place(block(width: 100%, {
        text(size: 14pt, weight: 600, words.title)
        if rows * columns > 1 [#h(1fr) #number / #(rows * columns)]
        parbreak()
        if number == 1 { words.lesson + linebreak() + words.legend } else { words.joining }
      }))
      place(dy: data.head * 1mm - 5mm, ruler + h(3mm) + words.scale)
      place(dy: data.head * 1mm, block(width: tile-width, height: tile-height, clip: true, {
        place(dx: -column * tile-width, dy: -row * tile-height, position + joins)
      }))
    })
  }
}
