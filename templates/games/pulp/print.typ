// The Stress & Conditions part, on a sheet and in the summary.

#import "/ink.typ": *

#let ability-line(ability) = block(width: 100%, height: 5.4mm, stroke: (bottom: hairline), inset: (bottom: 1.3mm), {
  set align(bottom)
  ability.name
  if not data.blank {
    if ability.was != none { " " + aside(strike(ability.was)) }
    h(1fr)
    set text(size: 0.9em)
    set text(fill: soft) if not ability.notable
    set text(fill: red, weight: "bold") if ability.was != none
    ability.rank
    box(width: 4.6mm, align(right, if ability.notable { display(size: 1.2em, ability.bonus) } else { ability.bonus }))
  }
})

#let condition-line(condition) = ruled({
  let optional = data.blank and condition.knack
  let state = if condition.marked { "marked" } else if optional { "optional" } else { "open" }
  grid(columns: (5.5mm, 1fr), place(dy: -0.7mm, tick(state)), {
    text(weight: if condition.marked { "bold" } else { "regular" }, typed(condition.name))
    h(0.6em) + aside(emph(if optional [with the Knack] else { typed(condition.detail) }))
  })
})

#let aspect-line(aspect) = ruled(grid(
  columns: (5.5mm, 1fr, auto),
  place(dy: -0.7mm, tick(if aspect.used { "marked" } else { "open" })), typed(aspect.name), aside(emph(aspect.kind)),
))

// A sheet that has room to spare keeps lines for the Aspects that are still to be written.
#let aspect-lines(pulp, spare) = {
  let unwritten = pulp.usual_aspects.map(kind => (name: "", kind: kind, used: false))
  let lines = if pulp.aspects == () and (data.blank or spare > 5) { unwritten } else { pulp.aspects }
  if lines != () {
    subhead[Aspects] + grid(columns: (1fr, 1fr), column-gutter: gutter, ..lines.map(aspect-line))
  }
}

#let foe-line(pulp, size) = {
  strong(pulp.foe) + h(1.5em)
  if pulp.stress == () { aside[Any Stress takes it out] } else { caption[Stress] + h(1.5mm) + track(pulp.stress, size: size) }
}

#let sheet(pulp, spare) = if pulp.foe != none {
  section[Rank and Stress]
  pad(top: 2mm, foe-line(pulp, 5.2mm))
} else {
  let value(it) = if not data.blank and it != none { str(it) }
  let boxes = if data.blank { ("open",) + ("optional",) * (pulp.stress.len() - 1) } else { pulp.stress }
  let note = if data.blank { emph(pulp.ranks.join(", ")) } else if pulp.may_push_on { strong[May push on] }
  let abilities = pulp.abilities.chunks(6).map(six => six.map(ability-line).join())
  section([Stress & Conditions], note: note)
  block(breakable: pulp.conditions.map(each => each.detail.len()).sum() > 600, {
    halves(
      grid(columns: (1fr, 1fr), column-gutter: 4mm, ..abilities),
      {
        pad(top: 2.2mm, bottom: 0.2mm, {
          caption(strong[Stress], fill: ink) + h(2mm) + track(boxes, size: 5.2mm)
          h(1fr) + caption[Surge] + h(1.5mm) + field(value(pulp.surge), width: 11mm)
        })
        pulp.conditions.map(condition-line).join()
        pad(top: 2.6mm, {
          caption[Used] + h(1fr)
          pulp.used.pairs().map(((name, used)) => flag(used) + " " + name).join(h(1fr))
        })
      },
    )
    pad(top: 2.2mm, halves(
      {
        caption[Experience] + h(1.5mm) + field(value(pulp.xp), width: 18mm) + h(1fr)
        caption[Power] + h(1.5mm) + field(value(pulp.power)) + h(1.5mm) + caption[of] + h(1.5mm)
        field(value(pulp.power_max), width: 8mm)
      },
      pad(top: 0.75mm, {
        caption[Manifestations] + h(1.5mm) + track(pulp.manifestations) + " " + aside(emph[last])
        h(1fr) + flag(pulp.advanced) + " Advance bought"
      }),
    ))
  })
  aspect-lines(pulp, spare)
}

#let summary(pulp, dense) = if pulp.foe != none { (foe-line(pulp, box-size),) } else {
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
