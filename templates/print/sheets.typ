// A sheet for each character, or a blank one.

#import "ink.typ": *
#import "attributes.typ": attributes
#import "merits.typ": merits
#import "stress.typ": stress

#show: printout

#let masthead(who) = {
  let name = if data.blank { block(height: 9mm, width: 100%, stroke: (bottom: hairline), place(bottom, dy: -1.5mm, caption[Name])) } else {
    let size = if who.name.clusters().len() > 30 { 17pt } else { 27pt }
    text(size: size, weight: "bold", typed(who.name, room: 115mm))
  }
  grid(columns: (1fr, 58mm), column-gutter: gutter, align: (bottom + left, bottom + right), name, {
    if data.table != "" { emph(typed(data.table)) + linebreak() }
    if data.blank { aside(("Chapter", "Session", "Scene").map(it => it + " " + box(width: 7mm, stroke: (bottom: hairline))).join(" ")) } else { aside(data.clock) }
  })
  let facts = who.states.map(stamp)
  if not who.is_pc { facts.push(caption[Non-player character]) }
  if who.aspects != () { facts.push(caption[In this scene] + " " + who.aspects.map(typed).join(", ")) }
  if facts != () { block(above: 3mm, facts.join(h(1em) + " ")) }
  for label in who.waiting { block(above: 2.4mm, flag(false) + " " + caption(strong[Waiting], fill: ink) + " " + typed(label)) }
}

#let contents(who, spare) = {
  masthead(who)
  if who.trine != none { attributes(who.trine, spare) }
  if who.merits != none { merits(who.merits, who.is_pc, if who.merits.tracks == () { spare + 2 } else { spare }) }
  if who.pulp != none { stress(who.pulp) }
}

#let notes(who) = for (title, words) in (("Notes", who.notes), ("GM's notes", who.gm_notes)) {
  if words.trim() != "" {
    section(title)
    block(above: 2mm, typed(words, room: 60mm))
  }
}

#let sheet(who) = page(footer: foot(who.name), context {
  counter(page).update(1)
  let rules = reminder(("trine", "merits", "pulp").filter(part => who.at(part) != none))
  let least = measure(width: area.width, contents(who, 1) + notes(who) + rules).height
  // Half of what the page has left goes to more spare rows, and the rest to lines for notes.
  let left = if least > area.height { 0mm } else { area.height - least }
  let lists = calc.max(1, (who.trine, who.merits).filter(part => part != none).len())
  let more = calc.min(6, calc.floor(left / 2 / (lists * line-height)))
  contents(who, 1 + more)
  notes(who)
  if (who.notes + who.gm_notes).trim() == "" and left - more * lists * line-height > 15mm { section[Notes] }
  lines-to-foot
  rules
})

#for who in data.cast { sheet(who) }
