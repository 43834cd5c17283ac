#import "/ink.typ": *
#let sheet(part, spare) = { section[Lantern]; ruled(track(part.oil)); [#part.left oil left] }
#let summary(part, dense) = (fact([Oil left], (str(part.left),)),)
