// A photograph with words beside it, and never on it: a poster, a banner, a step of the rules or an end card.
//
// Where the photograph lies depends on the layout, and on the parts that the page has room for. It does not
// depend on the words, so one photograph serves every language.
#import "paper.typ": *

#let words = data.wording
#let has(name) = name in data.room-for
#let margin = 0.06 * unit
#let accent = rgb(brand.accent)

// The parts in the order in which they get their room. One that cannot be read is left out, unless it is needed.
#let by-importance = ("headline", "logo", "legal", "age", "price", "qr", "subhead")
#let needed = if data.is-banner { ("headline",) } else { ("headline", "legal") }

// Each part's piece, for one attempt. `sizes` are for the first attempt.
#let maker(kept, attempt, sizes, to) = (name, room) => {
  if name not in kept { return none }
  // A long headline gives way faster than the smaller parts, which have less to give.
  let size = sizes.at(name) * if name == "headline" { attempt.scale } else { calc.pow(attempt.scale, 0.6) }
  let breaks = if attempt.breaks == "kept" { "free" } else { attempt.breaks }
  if name == "headline" {
    // A sub-headline is worth its room only if the headline still stands out.
    let size = calc.max(size, attempt.at("emphasis", default: if "subhead" in kept { 2 } else { 1.4 }) * least)
    let headline = if width > 5 * height { words.headline.replace("\n", " ") } else { words.headline }
    part(name, headline, size, room, strong: true, breaks: attempt.breaks, to: to)
  } else if name == "subhead" {
    part(name, words.subhead, calc.max(size, 1.2 * least), room, breaks: breaks, to: to)
  } else if name == "legal" {
    part(name, words.legal, size, room, breaks: breaks, to: to)
  } else if name == "logo" {
    logo(words.logo, size, room)
  } else if name == "price" {
    let size = calc.max(size, least)
    let tag = lines(words.price, size, room - 1.3 * size, ink(accent, size, ground), strong: true, breaks: breaks)
    on-plate(tag, accent, 0.65 * size, 0.26 * size, 0.8 * size)
  } else if name == "age" {
    let size = calc.max(size, least)
    let figure = part(name, words.age, size, 5 * size, strong: true, breaks: "kept")
    let across = calc.max(figure.width + 0.8 * size, 2.1 * size)
    let ring = circle(radius: across / 2 - 0.05 * size, stroke: 0.1 * size + ink(ground, size))
    piece(place(center + horizon, ring) + place(center + horizon, figure.body), across, across, fits: figure.fits)
  } else {
    // The rows include the quiet border. One shape for all the dark modules leaves no hairlines between them.
    let module = calc.max(size / words.qr.len(), 0.18 * least)
    let steps = for (y, modules) in words.qr.enumerate() {
      for run in modules.matches(regex("1+")) {
        let corners = ((run.start, y), (run.end, y), (run.end, y + 1), (run.start, y + 1))
        let (first, ..others) = corners.map(corner => corner.map(count => count * module))
        (curve.move(first), ..others.map(curve.line), curve.close(mode: "straight"))
      }
    }
    let side = module * words.qr.len()
    piece(place(square(size: side, radius: 1.5 * module, fill: white)) + place(curve(fill: black, ..steps)), side, side)
  }
}

// Fill an area with as many of those parts as can be read there, and as large as they can be.
// `arrange` joins their pieces, and is given a function that makes each.
#let zone(area, names, sizes, arrange, to: center) = context {
  let given = by-importance.filter(name => name in names and words.at(name) not in ("", none))
  let make(kept, attempt) = arrange(maker(kept, attempt, sizes, to), calc.max(attempt.scale, 0.35))
  let kept = given.filter(name => name in needed)
  let smallest = ((scale: 0, breaks: "hyphens"), (scale: 0, breaks: "hyphens", emphasis: 1)).find(attempt => {
    goes-in(make(kept, attempt), area)
  })
  if smallest == none {
    return for name in kept { report(too-long: name) }
  }
  for name in given.filter(name => name not in needed) {
    if goes-in(make((..kept, name), smallest), area) { kept.push(name) } else { report(left-out: name) }
  }
  // Where the writer has broken the headline, it would rather shrink by half than be broken again.
  let as-written = if "\n" in words.headline { shrinking(1, 0.5, "kept") } else { () }
  let attempt = (..as-written, ..attempts, smallest).find(attempt => goes-in(make(kept, attempt), area))
  put(area, make(kept, attempt), to: to + horizon)
}

#let sizes(unit, ..others) = (
  headline: data.headline-size * unit,
  subhead: 0.044 * unit,
  logo: 0.095 * unit,
  price: 0.046 * unit,
  age: 0.04 * unit,
  qr: 0.15 * unit,
  legal: 0.019 * unit,
  ..others.named(),
)

// All the parts that an area is given, one under the other.
#let in-column(area, names, sizes, to: center) = {
  let arrange(make, scale) = {
    let gap = 0.5 * sizes.logo * scale
    let offer = (make("price", area.width), make("age", area.width), make("qr", area.width))
    let in-row = row(0.5 * gap, ..offer)
    column(
      gap,
      to: to,
      make("logo", area.width),
      column(0.45 * gap, to: to, make("headline", area.width), make("subhead", area.width)),
      if goes-in(in-row, area) { in-row } else { column(0.5 * gap, to: to, offer.first(), row(0.5 * gap, ..offer.slice(1))) },
      make("legal", area.width),
    )
  }
  zone(area, names, sizes, arrange, to: to)
}

// The headline lies above the photograph or below it, and the rest in a foot.
#let in-bands(is-head-on-top) = {
  let head = height * (0.23 + if has("subhead") and not data.is-banner { 0.05 } else { 0 })
  let is-signed = ("logo", "price", "age", "qr").any(has)
  let foot = if is-signed { 0.13 * height } else { 0pt }
  if has("legal") { foot += calc.max(0.06 * height, 3.2 * least) + if is-signed { 0pt } else { 0.7 * margin } }
  if has("qr") { foot += 0.02 * height }
  let view = area(0pt, if is-head-on-top { head } else { 0pt }, width, height - head - foot)
  let head-area = if is-head-on-top {
    area(margin, 0.04 * height, width - 2 * margin, head - 0.06 * height)
  } else {
    area(margin, view.height + 0.025 * height, width - 2 * margin, head - 0.05 * height)
  }
  let foot-area = area(margin, height - foot + 0.008 * height, width - 2 * margin, foot - 0.008 * height - 0.7 * margin)
  let arrange-foot(make, scale) = {
    let gap = 0.025 * unit * scale
    let badges = row(gap, make("age", foot-area.width), make("qr", foot-area.width))
    let room = foot-area.width - if badges == none { 0pt } else { badges.width + gap }
    let mark = make("logo", 0.46 * room)
    let price = make("price", room - if mark == none { 0pt } else { mark.width + gap })
    column(0.7 * gap, row(gap, across: foot-area.width, mark, row(gap, price, badges)), make("legal", foot-area.width))
  }
  paper((view,), {
    in-column(head-area, ("headline", "subhead"), sizes(unit))
    zone(foot-area, ("logo", "price", "age", "qr", "legal"), sizes(unit), arrange-foot)
  })
}

#let beside(is-on-the-left) = {
  let wide = 0.38 * width
  let view = area(if is-on-the-left { wide } else { 0pt }, 0pt, width - wide, height)
  let column-area = inset(area(if is-on-the-left { 0pt } else { view.width }, 0pt, wide, height), margin, margin)
  paper((view,), in-column(column-area, by-importance, sizes(unit), to: left))
}

// A long, low banner has the photograph, then the words, and then the logo over the price.
#let strip() = {
  let view = area(0pt, 0pt, calc.min(0.34 * width, 1.45 * height), height)
  let rest = inset(area(view.width, 0pt, width - view.width - 0.1 * height, height), 0.04 * height, 0.08 * height)
  let arrange(make, scale) = {
    let gap = 0.16 * height * scale
    let badges = row(0.4 * gap, make("price", 0.34 * rest.width), make("age", rest.width), make("qr", rest.width))
    let sign = column(0.5 * gap, make("logo", 0.3 * rest.width), badges)
    let room = rest.width - if sign == none { 0pt } else { sign.width + gap }
    let message = column(0.25 * gap, to: left, ..("headline", "subhead", "legal").map(name => make(name, room)))
    row(gap, across: rest.width, message, sign)
  }
  let low = calc.clamp(width / height / 4, 1, 1.7) * height
  let sizes = sizes(1.8 * low, headline: 0.27 * low, legal: 0.04 * low)
  paper((view,), zone(rest, by-importance, sizes, arrange, to: left))
}

// A tall, narrow banner has words above the photograph and below it.
#let tower() = {
  let tall = calc.min(1.15 * width, 0.4 * height)
  let view = area(0pt, 0.6 * (height - tall), width, tall)
  let below = view.y + tall
  let sizes = sizes(1.7 * width)
  paper((view,), {
    in-column(inset(area(0pt, 0.02 * height, width, view.y - 0.02 * height), margin, 0.5 * margin), ("logo", "headline", "subhead"), sizes)
    in-column(inset(area(0pt, below, width, height - below - 0.5 * margin), margin, 0.3 * margin), ("price", "age", "legal", "qr"), sizes)
  })
}

// A phone's own controls cover the top 14 %, the bottom 35 % and 12 % at each side, so no word lies there.
#let phone() = {
  let words-area = area(0.12 * width, 0.14 * height, 0.76 * width, 0.32 * height)
  paper((area(0pt, 0.46 * height, width, 0.46 * height),), {
    in-column(words-area, by-importance, sizes(1.15 * width, subhead: 0.06 * width))
  })
}

#let layouts = (
  top: () => in-bands(true),
  bottom: () => in-bands(false),
  left: () => beside(true),
  right: () => beside(false),
  strip: strip,
  tower: tower,
  phone: phone,
  "none": () => paper((whole,), []),
)
#layouts.at(data.layout)()
