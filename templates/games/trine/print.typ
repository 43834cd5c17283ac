// The Attributes part, on a sheet and in the summary.

#import "/ink.typ": *

#let has-spare-rows = true
#let accents = (Mind: rgb("#2f5d9e"), Body: rgb("#a3402b"), Spirit: rgb("#6b4a9c"))

#let aspect-card(aspect) = {
  let accent = accents.at(aspect.name)
  let shown(value) = if not data.blank { number(value) }
  let row(each) = (
    each.name,
    if data.blank { field(none, width: 8mm) } else { display(size: 1.45em, number(each.base)) },
    if data.blank { field(none, width: 8mm) } else { text(fill: soft, number(each.bid)) },
    if each.base == none { "–" } else { field(shown(each.now), width: 15mm) },
  )
  let score = box(width: 7.5mm, height: 5.6mm, baseline: 1.5mm, stroke: 0.9pt + accent, radius: 2.8mm, {
    place(center + horizon, display(size: 1.25em, top-edge: "cap-height", fill: accent, shown(aspect.score)))
  })
  grid(
    columns: (1fr, 9mm, 9mm, 16mm),
    rows: (7mm, 6mm),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    box(width: 30mm, score + h(1.5mm) + display(size: 1.25em, fill: accent, aspect.name)),
    ..("Base", "Bid", "Now").map(caption),
    ..aspect.attributes.map(row).flatten(),
  )
  if aspect.incapacitated { pad(top: 2mm, bottom: 1mm, stamp[Incapacitated]) }
}

#let gear-line(gear) = {
  typed(gear.name) + h(0.6em) + text(size: 0.9em, style: "italic", typed(gear.values))
  if gear.points != "" { h(0.6em) + box(aside[(#gear.points)]) }
  if gear.worse != "" { h(0.6em) + " " + text(size: 0.9em, fill: red, typed(gear.worse)) }
}
#let worn(on, body) = grid(columns: (5.5mm, 1fr), place(dy: -0.7mm, flag(on)), body)

#let sheet(trine, spare) = {
  let hint = emph[Bid up to the Aspect's score: a third of its base values]
  section([Attributes], note: if data.blank { hint } else { trine.stat_block })
  block(breakable: false, inset: (top: 1mm), grid(
    columns: (1fr,) * 3,
    column-gutter: gutter,
    ..trine.aspects.map(aspect-card),
  ))
  let rows = calc.max(trine.armor.len(), trine.weapons.len(), int(data.blank)) + spare
  let long(gear) = gear.values.len() + gear.worse.len() > 600
  halves(
    {
      subhead([Armor], note: emph[ticked if worn])
      for gear in trine.armor { ruled(worn(gear.worn, gear-line(gear)), breakable: long(gear)) }
      spare-lines(rows - trine.armor.len(), body: worn(false, block(height: 6.5pt)))
    },
    {
      let wildcards = if trine.wildcards != () [#emph[Wildcard, ticked if used] #h(0.3em) #track(trine.wildcards)]
      subhead([Weapons], note: wildcards)
      for gear in trine.weapons { ruled(gear-line(gear), breakable: long(gear)) }
      spare-lines(rows - trine.weapons.len())
    },
  )
  if trine.armor.filter(gear => gear.worn).len() > 1 and trine.stops != "" {
    block(inset: (top: 1.6mm), {
      caption[Worn armor stops] + h(0.6em) + text(size: 0.9em, typed(trine.stops))
      if trine.worsens != "" {
        h(1em) + " " + caption[and worsens] + h(0.6em) + text(size: 0.9em, typed(trine.worsens))
      }
    })
  }
}

#let summary(trine, dense) = {
  let cell(each) = {
    if not dense { text(size: 0.7em, fill: soft, each.short) + " " }
    strong(number(each.now))
    if each.now != each.base { aside("/" + number(each.base)) }
  }
  let score(aspect) = text(fill: accents.at(aspect.name), weight: "bold", aspect.name.first() + number(aspect.score))
  let rows = trine.aspects.map(aspect => (score(aspect), ..aspect.attributes.map(cell)))
  (
    if dense { rows.map(row => box(row.join(h(0.45em)))).join(h(0.8em)) } else {
      block(below: 0.6em, grid(columns: (2fr, 3fr, 3fr, 3fr), row-gutter: 0.5em, ..rows.flatten()))
    },
    fact([Stops], (trine.stops,)),
    fact([Worsens], (trine.worsens,)),
    fact([Deals], trine.weapons.map(gear => isolated(gear.name) + " (" + gear.values + ")")),
  )
}
