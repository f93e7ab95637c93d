// The page on which a poster or a sheet is set.
//
// As a picture it is clear and includes its bleed, and Python lays it over the photographs. As a PDF it holds
// its ground and the photographs too, and has crop marks if it has a bleed.
#import "pieces.typ": *

#let (width, height) = data.size.map(side => side * px)
#let unit = calc.min(width, height)
#let bleed = data.bleed * px
#let ground = rgb(data.ground)
#let whole = area(0pt, 0pt, width, height)

#let mark-gap = 1mm // beyond the bleed
#let mark-length = 5mm

#let crop-marks = for (x, outwards) in ((0pt, -1), (width, 1)) {
  for (y, downwards) in ((0pt, -1), (height, 1)) {
    let (near, far) = (bleed + mark-gap, bleed + mark-gap + mark-length)
    let mark = line.with(stroke: 0.25pt + black)
    place(mark(start: (x + outwards * near, y), end: (x + outwards * far, y)))
    place(mark(start: (x, y + downwards * near), end: (x, y + downwards * far)))
  }
}

// `views` are the areas that the photographs fill.
#let paper(views, body) = {
  if "photographs" in data {
    let slug = if bleed > 0pt { bleed + mark-gap + mark-length + 1mm } else { 0pt }
    set page(width: width, height: height, margin: 0pt, bleed: slug, fill: none)
    place(dx: -bleed, dy: -bleed, rect(width: width + 2 * bleed, height: height + 2 * bleed, fill: ground))
    for photograph in data.photographs {
      let (x, y, wide, tall) = photograph.area.map(length => length * px)
      place(dx: x, dy: y, image(photograph.file, width: wide, height: tall, fit: "stretch"))
    }
    if bleed > 0pt { crop-marks }
    body
  } else {
    set page(width: width + 2 * bleed, height: height + 2 * bleed, margin: bleed, fill: none)
    for view in views { report(view: (view.x, view.y, view.width, view.height).map(length => length / px)) }
    body
  }
}

// One part of the wording on the page's ground, at that size or else the least that can be read.
#let part(name, words, size, width, ..style) = {
  let size = calc.max(size, least)
  let fill = ink(ground, size)
  let piece = lines(words, size, width, fill, ..style)
  if brand.text != none and fill != rgb(brand.text) { piece.body = place(report(recoloured: name)) + piece.body }
  piece
}
