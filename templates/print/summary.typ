// The GM's summary: a row for each character, in type as large as one page allows.

#import "ink.typ": *
#import "games.typ": games, reminder
#import "story.typ": face

#show: printout

#let parts = games.keys().filter(key => data.cast.any(who => key in who.parts))

// In "columns" each part has its own; in "lines" it has a line; in a "run" it follows the one before.
#let row(who, form) = {
  let dense = form != "columns"
  let facts(key) = if key not in who.parts { () } else {
    (games.at(key).summary)(who.parts.at(key), dense).filter(it => it != none)
  }
  let space = h(0.6em) + " "
  let name = (
    ..if not dense { (box(width: 1.8em, height: 0.8em, place(horizon, face(who, 1.8em))),) },
    display(size: 1.3em, typed(who.name, room: if dense { 27mm } else { 100mm })),
    ..if not who.is_pc { (aside(emph(who.shown)),) },
  )
  let notes = if who.gm_notes != "" { emph(small(who.gm_notes)) }
  let news = (..who.states.map(stamp), fact([Tags], who.tags), fact(strong[Waiting], who.waiting), notes).filter(it => it != none)
  let body = if dense {
    let runs = (news, ..parts.map(facts)).filter(run => run != ()).map(run => run.join(space))
    let between = if form == "lines" { linebreak() } else { space }
    grid(columns: (28mm, 1fr), column-gutter: 2mm, name.join(linebreak()), runs.join(between))
  } else if parts.len() == 1 {
    let below = if news != () { block(above: 0.8em, inset: (left: 2.7em), stack(spacing: 0.8em, ..news)) }
    halves(name.join(space) + below, facts(parts.first()).join(parbreak()))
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
  for (title, name, detail) in data.above {
    block(above: 0.6em)[#caption(title) #h(0.3em) *#typed(name)* #aside(typed(detail))]
  }
  for (title, is-pc) in (("The party", true), ("Everyone else", false)) {
    let cast = data.cast.filter(who => who.is_pc == is-pc)
    if cast != () {
      section(title, note: if is-pc { parts.map(key => games.at(key).legend).join() })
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
