// One line of the window's text, in white.
//
// With `marks_letters`, there is a page for each letter. It is one pixel high, and covered where that letter is.
#let data = json(bytes(sys.inputs.data))
#set text(font: data.families, size: data.size * 1pt, weight: data.weight, fill: white, overhang: false)
#set text(top-edge: "baseline", bottom-edge: "baseline")

#context {
  // A space at the end would count for nothing.
  let ended(body) = body + h(0.001pt)
  let width = measure(ended(data.text)).width
  let at(baseline, body) = place(dx: data.margin * 1pt, dy: baseline, box(width: 2 * width + 1em, ended(body)))
  set page(width: calc.ceil(width.pt() + 2 * data.margin + 1) * 1pt, margin: 0pt, fill: none)
  if data.marks_letters {
    let letters = data.text.clusters()
    for (index, letter) in letters.enumerate() {
      let marked = highlight(top-edge: 5em, letter)
      page(height: 1pt, at(4em, letters.slice(0, index).join() + marked + letters.slice(index + 1).join()))
    }
  } else {
    page(height: data.height * 1pt, [#metadata(width.pt())<finding>] + at(data.baseline * 1pt, data.text))
  }
}
