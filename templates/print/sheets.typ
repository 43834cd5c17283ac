// A sheet for each character, or a blank one.

#import "ink.typ": *
#import "games.typ": games, reminder
#import "story.typ": face, items-and-scars

#show: printout

#let masthead(who) = {
  let gap(name) = name + " " + box(width: 6mm, stroke: (bottom: hairline))
  let to-fill(label) = block(height: 10mm, width: 100%, stroke: (bottom: hairline), {
    place(bottom, dy: -1.5mm, caption(label))
  })
  let title = if data.blank { to-fill[Name] + to-fill[Concept] } else {
    headline(who.name)
    if who.concept != "" { block(above: 2.8mm, text(size: 11pt, fill: soft, emph(typed(who.concept)))) }
  }
  let size = if data.blank or who.portrait in data.pictures { 25mm } else { 16mm }
  banner(grid(columns: (size, 1fr), column-gutter: 4mm, align: horizon, face(who, size), title), {
    if data.table != "" { emph(typed(data.table)) + linebreak() }
    aside(if data.blank { ("Chapter", "Session", "Scene").map(gap).join(" ") } else { data.clock })
  })
  font-warning(who.letters)
  let facts = who.states.map(stamp)
  if not who.is_pc { facts.push(caption[Non-player character]) }
  for (title, names) in who.under_name { facts.push(caption(title) + h(0.6em) + names.map(typed).join(", ")) }
  if facts != () { block(above: 1.5mm, inset: (bottom: 0.5mm), facts.join(h(1em) + " ")) }
  for label in who.waiting {
    block(above: 2.4mm, flag(false) + h(0.6em) + caption(strong[Waiting], fill: ink) + h(0.6em) + typed(label))
  }
}

#let contents(who, spare) = {
  masthead(who)
  for (key, part) in who.parts { (games.at(key).sheet)(part, spare) }
  items-and-scars(who, if data.blank { spare + 1 } else { spare - 1 })
}

#let notes(who) = for (title, words) in (("Notes", who.notes), ("GM's notes", who.gm_notes)) {
  if words.trim() != "" {
    section(title)
    block(above: 2mm, typed(words, room: 60mm))
  }
}

// A sheet that is only a little too long is drawn smaller, down to this, to spare a nearly empty second page.
#let smallest-scale = 0.8
// The first spare row may bring the heading of Items and Scars with it.
#let heading-height = 8mm

#let sheet(who) = page(footer: foot(who.name), context {
  counter(page).update(1)
  let rules = reminder(who.parts.keys())
  let tightest = contents(who, 1) + notes(who)
  let needed = measure(width: area.width, tightest + rules).height + 1mm
  let factor = area.height / needed
  if factor < smallest-scale {
    tightest + lines-to-foot + rules
  } else if factor < 1 {
    let enlarged = block(width: area.width / factor, height: needed, tightest + lines-to-foot + rules)
    scale(factor * 100%, reflow: true, enlarged)
  } else {
    // Most of what the page has left goes to more spare rows, and the rest to lines for notes.
    let row = line-height * (1 + who.parts.keys().filter(key => games.at(key).has-spare-rows).len())
    let left = area.height - needed - heading-height
    let more = calc.max(0, calc.min(6, calc.floor(left * 0.6 / row)))
    contents(who, 1 + more) + notes(who)
    if (who.notes + who.gm_notes).trim() == "" and left - more * row > 15mm { section[Notes] }
    lines-to-foot + rules
  }
})

#for who in data.cast { sheet(who) }
