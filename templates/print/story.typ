// Who a character is, whatever the game: their face, what they carry, and what has marked them.

#import "ink.typ": *

// Typst is given only text, and reads base64 only within an SVG.
#let picture(digest, size) = image(format: "svg", width: size, height: size, bytes({
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image width='1' height='1' "
  "href='data:image/jpeg;base64," + data.pictures.at(digest) + "'/></svg>"
}))

// Round for a hero and square for a foe: a portrait, an initial, or room for a drawing.
#let face(who, size) = {
  let pictured = who.portrait in data.pictures
  let radius = if who.is_pc { 50% } else { 16% }
  let inner = if pictured { picture(who.portrait, size) } else {
    place(center + horizon, rect(width: 88%, height: 88%, radius: radius, stroke: hairline))
    place(center + horizon, display(who.initial, size: size * 0.52, top-edge: "cap-height"))
  }
  box(width: size, height: size, radius: radius, clip: true, stroke: 0.8pt + ink, inner)
}

#let is-long(words) = words.len() > 400 or words.split(line-end).len() > 6
#let counted(body, count) = grid(columns: (1fr, auto), column-gutter: 2mm, body, aside[×] + box(width: 9mm, {
  align(center, block(height: 6.5pt, count))
}))

#let item-line(item) = ruled(breakable: is-long(item.text), {
  counted(typed(item.name), display(str(item.count)))
  if item.text.trim() != "" { block(above: 1.5mm, aside(typed(item.text))) }
})

#let scar-line(scar) = ruled(breakable: is-long(scar.story), {
  display(typed(scar.name), size: 1.05em)
  if scar.facts != "" { block(above: 1.5mm, aside(scar.facts)) }
  if scar.story.trim() != "" { block(above: 1.5mm, text(size: 0.9em, emph(typed(scar.story)))) }
})

// Side by side. With no `spare` rows for a pencil, an empty list takes no room.
#let items-and-scars(who, spare) = {
  let lists = (
    ([Items], who.items.map(item-line), counted(none, none)),
    ([Scars], who.scars.map(scar-line), none),
  ).filter(((_, lines, _)) => lines.len() + spare > 0)
  if lists == () { return }
  block(above: 4mm, context {
    let heights = lists.map(((_, lines, _)) => measure(width: (area.width - gutter) / 2, [#lines.join()]).height)
    let column(((title, lines, empty), height)) = {
      let to-match = if spare > 0 { calc.floor((calc.max(..heights) - height) / line-height) } else { 0 }
      section(title) + lines.join() + spare-lines(to-match + spare, body: empty)
    }
    grid(columns: (1fr,) * lists.len(), column-gutter: gutter, ..lists.zip(heights).map(column))
  })
}
