// An SVG, with its longer side as long as is asked.
#let data = json(bytes(sys.inputs.data))
#let drawing = image.with(bytes(data.svg), format: "svg")
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: data.families)

#context {
  let (width, height) = measure(drawing())
  let scale = data.side * 1pt / calc.max(width, height)
  let whole(length) = calc.max(1, calc.round(length.pt() * scale)) * 1pt
  drawing(width: whole(width), height: whole(height), fit: "stretch")
}
