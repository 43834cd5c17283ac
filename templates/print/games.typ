// Each game's template, by the game's key. Given the data of its `Paper`, a template defines:
//   sheet(part, spare)     the part's block on a sheet, with `spare` empty rows for a pencil
//   summary(part, dense)   a list of facts, which take a line each, or run on when the page is `dense`
// It may also set `has-spare-rows`, if it draws those rows, and a `legend` for the summary.

#import "ink.typ": *

#let games = for key in data.reminders.keys() {
  import "games/" + key + ".typ" as game
  ((key): (has-spare-rows: false, legend: none) + dictionary(game))
}

// The rules of these games, side by side.
#let reminder(keys) = {
  let columns = keys.map(key => data.reminders.at(key)).filter(lines => lines != ())
  if columns == () { return }
  set text(size: if columns.len() > 2 { 7.3pt } else { 8.6pt }, fill: luma(50))
  set par(leading: 0.45em)
  let is-long = columns.flatten().join().len() > 2500
  block(above: 3mm, width: 100%, stroke: hairline, radius: 2mm, inset: 2.5mm, breakable: is-long, grid(
    columns: (1fr,) * columns.len(),
    column-gutter: 4mm,
    ..columns.map(lines => lines.map(((lead, words)) => [*#lead* #typed(words)]).join(linebreak())),
  ))
}
