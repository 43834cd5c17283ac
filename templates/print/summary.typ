// The GM's summary: a row for each character, in type as large as one page allows.

#import "ink.typ": *

#show: printout

#let parts = ("trine", "merits", "pulp").filter(part => data.cast.any(who => who.at(part) != none))
#let lines(..items) = items.pos().filter(item => item != none).join(parbreak())
#let fact(title, items) = if items != () and items != ("",) {
  caption(title) + " " + text(size: 0.9em, items.map(it => typed(it, room: 28mm)).join(", "))
}

#let attributes(trine) = {
  let cell(each) = {
    text(size: 0.7em, fill: soft, each.short) + " " + strong(number(each.now))
    if each.now != each.base { aside("/" + number(each.base)) }
  }
  let row(aspect) = (
    text(fill: accents.at(aspect.name), weight: "bold", aspect.name.first() + number(aspect.score)),
    ..aspect.attributes.map(cell),
  )
  lines(
    block(below: 0.6em, grid(columns: (2fr, 3fr, 3fr, 3fr), row-gutter: 0.5em, ..trine.aspects.map(row).flatten())),
    fact([Stops], (trine.stops,)),
    fact([Worsens], (trine.worsens,)),
    fact([Deals], trine.weapons.map(gear => gear.name + " (" + gear.values + ")")),
  )
}

#let small-track(boxes) = track(boxes, size: 0.8em)
#let tracked(name, boxes) = name + h(0.5em) + h(1fr) + sym.zws + h(1fr) + small-track(boxes)

#let merits(merits) = lines(
  ..merits.tracks.map(merit => tracked(typed(merit.name), merit.boxes)),
  ..merits.poisons.map(poison => tracked(caption[Poison] + " " + typed(poison.name), poison.boxes)),
  fact([Injuries], merits.injuries.map(injury => injury.name + " " + str(injury.severity))),
  fact([Cut], if merits.cut > 0 { (str(merits.cut),) } else { () }),
  fact([Side-effects], merits.effects),
  fact([Resists], merits.resists),
  fact([Vulnerable], merits.vulnerable),
)

#let stress(pulp) = {
  let ticked(name, on) = small-track((if on { "marked" } else { "open" },)) + sym.space.nobreak + typed(name, room: 28mm)
  lines(
    caption[Stress] + " " + small-track(pulp.stress) + h(1fr) + aside[XP #pulp.xp · Power #pulp.power/#pulp.power_max],
    text(size: 0.9em, pulp.conditions.map(each => ticked(each.name, each.marked)).join(h(0.3em) + " ")),
    text(size: 0.9em, pulp.abilities.filter(each => each.notable).map(each => each.name + "\u{a0}" + each.bonus).join(", ")),
    fact([Used], pulp.used.keys().filter(name => pulp.used.at(name))),
  )
}

#let row(who) = {
  let draw = (trine: attributes, merits: merits, pulp: stress)
  let body = {
    block(sticky: true, below: 0.7em, {
      text(size: 1.25em, weight: "bold", typed(who.name, room: 100mm))
      for state in who.states { h(0.7em) + stamp(state) }
      if not who.is_pc { h(0.7em) + aside(emph(who.shown)) }
      if who.waiting != () { h(0.7em) + fact(strong[Waiting], who.waiting) }
      if who.gm_notes != "" { h(0.7em) + " " + text(size: 0.9em, emph(typed(who.gm_notes))) }
    })
    grid(
      columns: (1fr,) * parts.len(),
      column-gutter: gutter,
      ..parts.map(part => if who.at(part) != none { draw.at(part)(who.at(part)) }),
    )
  }
  context block(
    width: 100%,
    inset: (y: 0.7em),
    stroke: (bottom: hairline),
    breakable: measure(width: area.width, body).height > area.height / 2,
    body,
  )
}

#let contents(size) = {
  set text(size: size)
  grid(
    columns: (1fr, auto),
    column-gutter: gutter,
    align: (bottom + left, bottom + right),
    text(size: if data.table.clusters().len() > 30 { 1.6em } else { 2.5em }, weight: "bold", typed(data.table, room: 115mm)),
    emph[For the GM's eyes] + linebreak() + aside(data.clock),
  )
  for aspect in data.aspects {
    block(above: 0.9em, caption[Scene aspect] + " " + strong(typed(aspect.name)) + " " + aside(typed(aspect.detail)))
  }
  for (title, is-pc) in (("The party", true), ("Everyone else", false)) {
    let cast = data.cast.filter(who => who.is_pc == is-pc)
    if cast != () { section(title, note: if is-pc and "merits" in parts { key }) + cast.map(row).join() }
  }
}

#set page(footer: foot(data.table))
#context {
  let rules = reminder(parts)
  let fits(body) = measure(width: area.width, body).height < area.height - 1mm
  // To stay on one page the type shrinks a little, then the reminder goes, then the type shrinks to the least legible.
  let layouts = ((10pt, rules), (9pt, rules), (9pt, none), (8pt, none), (7.3pt, none), (6.6pt, none))
  let fitting = if data.cast.len() < 60 { layouts.find(((size, rules)) => fits(contents(size) + rules)) }
  let (size, rules) = if fitting == none { (8pt, rules) } else { fitting }
  contents(size)
  lines-to-foot
  rules
}
