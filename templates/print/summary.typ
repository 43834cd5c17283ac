// The GM's summary: a row for each character, in type as large as one page allows.

#import "ink.typ": *

#show: printout

#let parts = ("trine", "merits", "pulp").filter(part => data.cast.any(who => who.at(part) != none))
#let box-size = 0.8em
#let small(words) = text(size: 0.9em, typed(words, room: 28mm))
#let fact(title, items) = if items.any(item => item != "") [#caption(title)~#small(items.map(isolated).join(", "))]

// Each part gives its facts as a list. They take a line each, or run on when the page is `dense`.

#let attributes(trine, dense) = {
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

#let merits(merits, dense) = {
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

#let stress(pulp, dense) = {
  let condition(each) = flag(each.marked, size: box-size) + sym.space.nobreak + small(each.name)
  let notable = pulp.abilities.filter(each => each.notable)
  (
    {
      caption[Stress] + sym.space.nobreak + track(pulp.stress, size: box-size)
      h(if dense { 0.6em } else { 1fr }) + aside[XP~#pulp.xp · Power~#pulp.power/#pulp.power_max]
    },
    pulp.conditions.map(condition).join(h(0.3em) + " "),
    if notable != () { small(notable.map(each => each.name + "\u{a0}" + each.bonus).join(", ")) },
    fact([Used], pulp.used.keys().filter(name => pulp.used.at(name))),
  )
}

// In "columns" each part has its own; in "lines" it has a line; in a "run" it follows the one before.
#let row(who, form) = {
  let dense = form != "columns"
  let draw = (trine: attributes, merits: merits, pulp: stress)
  let facts(part) = if who.at(part) == none { () } else { draw.at(part)(who.at(part), dense).filter(it => it != none) }
  let space = h(0.6em) + " "
  let name = (
    text(size: 1.25em, weight: "bold", typed(who.name, room: if dense { 27mm } else { 100mm })),
    ..if not who.is_pc { (aside(emph(who.shown)),) },
  )
  let notes = if who.gm_notes != "" { emph(small(who.gm_notes)) }
  let news = (..who.states.map(stamp), fact(strong[Waiting], who.waiting), notes).filter(it => it != none)
  let body = if dense {
    let runs = (news, ..parts.map(facts)).filter(run => run != ()).map(run => run.join(space))
    let between = if form == "lines" { linebreak() } else { space }
    grid(columns: (28mm, 1fr), column-gutter: 2mm, name.join(linebreak()), runs.join(between))
  } else {
    block(sticky: true, below: 0.7em, (name + news).join(space))
    grid(columns: (1fr,) * parts.len(), column-gutter: gutter, ..parts.map(part => facts(part).join(parbreak())))
  }
  context {
    let tall = measure(width: area.width, body).height > area.height / 2
    block(width: 100%, inset: (y: if dense { 0.5em } else { 0.7em }), stroke: (bottom: hairline), breakable: tall, body)
  }
}

#let contents(size, form) = {
  banner(headline(data.table), emph[For the GM's eyes] + linebreak() + aside(data.clock))
  font-warning(data.letters)
  set text(size: size)
  for aspect in data.aspects {
    block(above: 0.6em)[#caption[Scene aspect] #h(0.3em) *#typed(aspect.name)* #aside(typed(aspect.detail))]
  }
  for (title, is-pc) in (("The party", true), ("Everyone else", false)) {
    let cast = data.cast.filter(who => who.is_pc == is-pc)
    if cast != () {
      section(title, note: if is-pc and "merits" in parts { legend })
      for who in cast { row(who, form) }
    }
  }
}

#set page(footer: foot(data.table))
#context {
  // To stay on one page the type shrinks a little, then the reminder goes, then the facts run on.
  let layouts = (
    (10pt, "columns", reminder(parts)),
    (9pt, "columns", reminder(parts)),
    (9pt, "columns", none),
    (8pt, "columns", none),
    (9pt, "lines", none),
    (8pt, "lines", none),
    (8pt, "run", none),
    (7pt, "run", none),
  )
  let fits((size, form, rules)) = measure(width: area.width, contents(size, form) + rules).height < area.height - 1mm
  // No page holds 60, and measuring that many is slow.
  let fitting = if data.cast.len() < 60 { layouts.find(fits) }
  let (size, form, rules) = if fitting == none { (9pt, "lines", reminder(parts)) } else { fitting }
  contents(size, form) + lines-to-foot + rules
}
