// What every printout is drawn with: the page, the type, and the boxes and lines for a pencil.

#let data = json(bytes(sys.inputs.document))

#let ink = luma(20)
#let soft = luma(85)
#let faint = luma(160)
#let red = rgb("#9f3722")
#let hairline = 0.4pt + faint
#let gutter = 6mm
#let line-height = 6mm
#let line-inset = (top: line-height - 6.5pt - 1.5mm, bottom: 1.5mm)

#let paper = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(data.paper)
#let margin = (x: 13mm, top: 12mm, bottom: 15mm)
#let area = (width: paper.width - 2 * margin.x, height: paper.height - margin.top - margin.bottom)

#let printout(body) = {
  set document(title: data.title, date: none)
  set page(..paper, margin: margin, footer-descent: 3mm)
  // Typst carries Libertinus. For other scripts it falls back on any font that the host has.
  set text(font: "Libertinus Serif", size: 10pt, fill: ink, number-type: "lining", overhang: false)
  set par(leading: 0.5em, spacing: 0.5em)
  set block(spacing: 0pt)
  body
}

// So that a right-to-left name does not reorder what stands beside it. Its own overrides of direction are dropped.
#let right-to-left = regex("[\u{590}-\u{8ff}\u{200f}\u{fb1d}-\u{fdff}\u{fe70}-\u{fefc}\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]")
#let overrides = regex("[\u{202a}-\u{202e}]")
#let isolated(line) = {
  let plain = line.replace(overrides, "")
  if plain.contains(right-to-left) { "\u{2068}" + plain + "\u{2069}" } else { plain }
}

#let line-end = regex("\r\n|[\r\n\u{2028}\u{2029}]")

// Someone's own text. Typst lets a long word run off the page, so one that is wider than `room` may break anywhere.
#let typed(words, room: 36mm) = context {
  let breakable(word) = if measure(word.text).width > room { word.text.clusters().join("\u{200b}") } else { word.text }
  let lines = words.trim().split(line-end)
  lines
    .map(line => line.replace(regex("\p{Cc}"), " ").replace(regex("[^ ]{6,}"), breakable))
    .map(isolated)
    .join("\n")
}

// A letter that no font has is drawn as the first font's empty box. A real letter may be the size of one font's box,
// but not of both. Typst carries these two fonts.
#let lacks-font(letter) = ("Libertinus Serif", "DejaVu Sans Mono").all(font => {
  let size(it) = measure(text(font: font, top-edge: "bounds", bottom-edge: "bounds", it))
  size(letter) == size("\u{10fffd}")
})
#let font-warning(letters) = context {
  let lacking = letters.keys().filter(script => letters.at(script).codepoints().any(lacks-font))
  if lacking != () {
    block(above: 1mm, below: 2mm, width: 100%, stroke: 0.7pt + ink, radius: 1mm, inset: 2mm, text(size: 9pt)[
      *Some letters print as boxes.* The computer that runs Scarbook lacks a font for
      #lacking.join(", ", last: " and "). Install one there, and print again.
    ])
  }
}

// For names and numbers. The vendored file has Latin, Greek and Cyrillic.
#let display = text.with(font: ("Alegreya", "Libertinus Serif"), weight: "bold")
#let caption(words, fill: soft) = text(size: 0.85em, fill: fill, tracking: 0.03em, smallcaps(lower(words)))
#let aside(body) = text(size: 0.85em, fill: soft, body)
#let number(value) = if value == none { "–" } else { str(value) }
#let stamp(words) = box(stroke: 0.9pt + red, inset: (x: 0.55em), outset: (y: 0.3em), radius: 0.6em, {
  text(fill: red, weight: "bold", tracking: 0.04em, smallcaps(lower(words)))
})

// Open, marked, solid, or optional: one to ink in if the character has it. They differ in shape, not in colour.
#let tick(state, size: 1.05em) = box(
  width: size,
  height: size,
  baseline: (size - 0.65em) / 2,
  radius: 0.14em,
  fill: if state == "solid" { ink },
  stroke: if state == "optional" { (thickness: 0.6pt, paint: soft, dash: "densely-dotted") } else { 0.7pt + ink },
  if state == "marked" {
    set line(stroke: (thickness: 0.12em, paint: red, cap: "round"))
    place(top + left, line(start: (20%, 20%), end: (80%, 80%)))
    place(top + left, line(start: (80%, 20%), end: (20%, 80%)))
  },
)
#let flag(on, size: 1.05em) = tick(if on { "marked" } else { "open" }, size: size)
// In one box, so that no line or page can split it.
#let track(states, size: 1.05em) = box(states.map(state => tick(state, size: size)).join(h(0.22em)))

// Room to write a value, with today's at the left to be struck out.
#let field(value, width: 14mm) = box(
  width: width,
  height: 5.2mm,
  baseline: 1.5mm,
  stroke: 0.5pt + soft,
  radius: 1mm,
  place(horizon + left, dx: 1.3mm, value),
)

// A ruled line, written on or empty. Only what may be taller than a page should be `breakable`.
#let ruled(body, breakable: false) = block(
  width: 100%,
  breakable: breakable,
  stroke: (bottom: hairline),
  inset: line-inset,
  if body == none { block(height: 6.5pt) } else { body },
)
#let spare-lines(count, body: none) = for _ in range(count) { ruled(body) }

// Ruled lines in whatever is left of the page.
#let lines-to-foot = block(height: 1fr, width: 100%, layout(size => {
  spare-lines(calc.max(0, calc.floor((size.height - 1mm) / line-height)))
}))

#let headline(name) = {
  let length = name.clusters().len()
  let size = if length > 70 { 13pt } else if length > 24 { 18pt } else { 27pt }
  display(size: size, typed(name, room: 95mm))
}
#let banner(title, beside) = block(inset: (bottom: 2mm), {
  grid(columns: (1fr, 50mm), column-gutter: gutter, align: (bottom + left, bottom + right), title, beside)
})

#let section(title, note: none) = block(above: 4mm, width: 100%, sticky: true, inset: (bottom: 1mm), grid(
  columns: (auto, 1fr, auto),
  align: horizon,
  display(size: 1.3em, title),
  pad(left: 2.5mm, right: if note == none { 0mm } else { 2.5mm }, line(length: 100%, stroke: 0.7pt + ink)),
  aside(note),
))
#let subhead(title, note: none) = block(sticky: true, width: 100%, height: 5.2mm, inset: (top: 2.8mm), {
  caption(strong(title), fill: ink)
  place(right + horizon, aside(note))
})
#let halves(..cells) = grid(columns: (1fr, 1fr), column-gutter: gutter, ..cells)

#let foot(words) = context {
  set text(size: 7.5pt, fill: soft)
  let page = counter(page).get().first()
  let name = if words.clusters().len() > 50 { words.clusters().slice(0, 50).join() + "…" } else { words }
  if page > 1 [#typed(name), page #page]
  h(1fr) + smallcaps[Scarbook]
}

// For the summary.
#let box-size = 0.8em
#let small(words) = text(size: 0.9em, typed(words, room: 28mm))
#let fact(title, items) = if items.any(item => item != "") [#caption(title)~#small(items.map(isolated).join(", "))]
