// The Merits part, on a sheet and in the summary.

#import "/ink.typ": *

#let has-spare-rows = true
#let box-names = (open: "open", marked: "marked", solid: "burned")
#let legend = for (state, word) in box-names [#h(0.9em) #tick(state, size: 0.8em) #word]
#let half = (area.width - gutter) / 2
#let spare-track = track(("open",) * 5 + ("optional",) * 3)
#let level-names = (limited: "lim", medium: "med", high: "high", major: "maj", negated: "none")

// A name with its boxes at the right, and whatever explains it beneath.
#let tracked(name, boxes, below: none, breakable: false) = context {
  let width = measure(boxes).width
  block(breakable: false, sticky: breakable, grid(
    columns: (1fr, width + 2mm),
    if name == none { block(height: 6.5pt) } else { typed(name, room: half - width - 3mm) },
    place(right, dy: -0.7mm, boxes),
  ))
  if below != none { block(above: 1.5mm, aside(below)) }
}

#let is-long(merit) = (
  merit.name.len() > 50 or merit.text.len() + merit.detail.len() > 240 or merit.text.split(line-end).len() > 4
)

#let merit-line(merit) = {
  let about = (if merit.text.trim() != "" { typed(merit.text) }, if merit.detail != "" { emph(typed(merit.detail)) })
  tracked(merit.name, track(merit.boxes), below: about.filter(it => it != none).join(" "), breakable: is-long(merit))
}

// Two to a row. A long one has a row to itself, and a spare track fills any gap.
#let merit-rows(merits, spare) = {
  let empty = tracked(none, spare-track)
  let rows = ((),)
  for merit in merits {
    if is-long(merit) { rows += ((merit,), ()) } else if rows.last().len() == 2 { rows.push((merit,)) } else {
      rows.last().push(merit)
    }
  }
  for row in rows.filter(row => row != ()) {
    if is-long(row.first()) { ruled(merit-line(row.first()), breakable: true) } else {
      let cells = row.map(merit-line) + (empty,)
      block(breakable: false, halves(stroke: (bottom: hairline), inset: line-inset, ..cells.slice(0, 2)))
    }
  }
  for _ in range(spare) { halves(ruled(empty), ruled(empty)) }
}

#let poison-line(poison) = {
  let step((state, level)) = box(width: 5.2mm, align(center, {
    tick(state)
    place(center, dy: 0.6mm, text(size: 6pt, level-names.at(level)))
  }))
  let boxes = box(poison.boxes.zip(poison.levels).map(step).join())
  let inset = if poison.boxes.len() > 6 { (top: 2mm) } else { (right: poison.boxes.len() * 5.2mm + 1mm) }
  ruled(tracked(poison.name, boxes, below: pad(..inset, emph(typed(poison.detail)))))
}

#let injury-line(injury) = ruled(grid(
  columns: (1fr, 18mm),
  typed(injury.name) + if injury.invoked != "" { h(0.6em) + box(aside(emph(injury.invoked))) },
  align(right, aside[severity] + box(width: 6mm, align(center, strong(str(injury.severity))))),
))

#let spare-injury = align(right, aside[severity] + box(width: 6mm, height: 6.5pt))

#let listing(title, items) = ruled(breakable: items.sum(default: "").len() > 600, {
  caption(title) + h(0.6em) + text(size: 0.9em, items.map(typed).join(", ")) + box(height: 6.5pt)
})

#let level(value) = box(width: 5mm, height: 6.5pt, align(center, if value != none { strong(str(value)) }))

// Four to a row, with spare places to fill the last.
#let skill-rows(merits, spare) = {
  let cells = merits.skills.map(skill => (typed(skill.name, room: 30mm), skill.level))
  let rows = calc.max(calc.ceil(cells.len() / 4), if spare > 1 { 2 } else { 1 })
  cells += ((none, none),) * (4 * rows - cells.len())
  let four(cells) = block(breakable: false, grid(columns: (1fr,) * 4, column-gutter: gutter, ..cells.map(ruled)))
  subhead([Skills], note: if merits.is_pc { emph[the boxes are Miss-Fortune] })
  for row in cells.chunks(4) {
    four(row.map(((name, value)) => grid(columns: (1fr, auto), name, aside[level] + level(value))))
  }
  four(merits.attributes.map(each => {
    caption(each.name) + level(if merits.rolls { each.level })
    if merits.is_pc { place(right + top, dy: -0.5mm, track(each.notches, size: 0.9em)) }
  }))
}

#let sheet(merits, spare) = {
  section([Merits], note: legend)
  merit-rows(merits.tracks, if merits.tracks == () { spare + 2 } else { spare })
  halves(listing([Resists], merits.resists), listing([Vulnerable], merits.vulnerable))
  if merits.rolls or data.blank or (merits.is_pc and spare > 3) { skill-rows(merits, spare) }
  let injuries = calc.max(merits.injury_slots, merits.injuries.len())
  let poisons = {
    subhead[Poisons]
    merits.poisons.map(poison-line).join()
    for _ in range(calc.max(1, calc.min(injuries, 3) - 2 * merits.poisons.len())) {
      ruled(tracked(none, track(("open",) * 4 + ("optional",) * 4)))
    }
  }
  let cut = [#caption[Cut on next check] #h(0.4em) #if not data.blank { strong(str(merits.cut)) }]
  let slots = {
    subhead([Injuries], note: [#emph[taken this session] #flag(merits.injured)])
    merits.injuries.map(injury-line).join()
    spare-lines(injuries - merits.injuries.len(), body: spare-injury)
  }
  if injuries > 0 { halves(slots, poisons) } else { poisons }
  halves(
    listing([Side-effects], merits.effects),
    grid(
      columns: (36mm, 1fr),
      column-gutter: 3mm,
      ruled(cut + box(height: 6.5pt)),
      if merits.is_pc or merits.lost_words != () { listing([Lost words], merits.lost_words + if merits.words_owed > 0 { (str(merits.words_owed) + " owed",) }) },
    ),
  )
}

#let summary(merits, dense) = {
  let tracked(each, lead: none) = {
    let boxes = track(each.boxes, size: box-size)
    if dense { lead + typed(each.name) + sym.space.nobreak + boxes } else {
      let name = lead + typed(each.name, room: 14mm)
      block(spacing: 0.4em, breakable: false, grid(columns: (1fr, auto), gutter: 0.5em, align: horizon, name, boxes))
    }
  }
  (
    ..merits.tracks.map(tracked),
    ..merits.poisons.map(tracked.with(lead: caption[Poison] + " ")),
    fact([Injuries], merits.injuries.map(injury => isolated(injury.name) + " " + str(injury.severity))),
    if merits.cut > 0 { fact([Cut], (str(merits.cut),)) },
    fact([Side-effects], merits.effects),
    fact([Resists], merits.resists),
    fact([Vulnerable], merits.vulnerable),
  )
}
