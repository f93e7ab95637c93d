// What the studio's templates share: their data, the brand's type, and inks that can be read.
#let data = json(bytes(sys.inputs.data))
#let brand = data.brand

// Lengths in the data are in pixels. On paper, a pixel is so many points.
#let px = data.at("px", default: 1) * 1pt
// No type is smaller than `least`. From `large` up, it reads with less contrast.
#let least = data.at("least", default: 1) * px
#let large = data.at("large", default: 0) * px

// Something that Python should know of the layout.
#let report(..finding) = [#metadata(finding.named())<finding>]

// A press cannot print every colour, so on paper it is what comes out that counts.
#let as-printed(colour) = rgb(data.at("printed", default: (:)).at(upper(rgb(colour).to-hex()), default: colour))

#let luminance(colour) = {
  let (red, green, blue, _) = color.linear-rgb(as-printed(colour)).components()
  (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 100%
}

// The ratio of the Web Content Accessibility Guidelines.
#let contrast(one, other) = {
  let (dark, light) = (luminance(one), luminance(other)).sorted()
  (light + 0.05) / (dark + 0.05)
}

#let reads(ink, ground, size) = contrast(ink, ground) >= if size >= large { 3 } else { 4.5 }

// The brand's own text colour wherever it reads at that size, and else one of `others`, dark or white.
#let ink(ground, size, ..others) = {
  let dark = rgb("#16161A")
  let plain = if contrast(dark, ground) > contrast(white, ground) { dark } else { rgb(white) }
  let wanted = if brand.text == none { () } else { (rgb(brand.text),) }
  (..wanted, ..others.pos(), plain, rgb(black)).find(ink => reads(ink, ground, size))
}

// Only the words in `hyphenated` may be broken where their writer did not allow it.
#let styled(words, size, fill, strong: false, hyphenated: ()) = {
  let starts-on-the-right = words.match(regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]")) != none
  set text(
    font: data.families,
    weight: if strong { brand.weight } else { 400 },
    size: size,
    fill: fill,
    lang: data.at("language", default: "en"),
    dir: if starts-on-the-right { rtl } else { ltr },
    hyphenate: false,
    overhang: false,
    top-edge: 0.82em,
    bottom-edge: -0.24em,
  )
  // Such a word begins a line, so that it is broken as seldom as can be.
  let parts = words.split(" ").enumerate().map(((index, word)) => {
    let is-long = word in hyphenated
    if index > 0 { if is-long { "\n" } else { " " } }
    if is-long { text(hyphenate: true, word) } else { word }
  })
  par(leading: if strong { 0.06em } else { 0.18em }, linebreaks: "simple", parts.join())
}
