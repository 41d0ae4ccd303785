### Summaries: of a mistake, of a good move and of a game.

## A clause that blames a move. Each starts with a move.

move-does = { $moves } { $deed }
# A blame with parts of its own may end in a subordinate clause, so a new sentence follows it.
blame-and =
    { COMPOUND($blame) ->
        [true] { $blame }. { ZUDEM($deed) }
       *[false] { $blame } und { $deed }
    }
attacked-and-left = { $last } hat { $own } angegriffen, und { $blame }
uncovered-and-left = { $last } hat einen Abzugsangriff auf { $own } eröffnet, und { $blame }

## A mistake.

same-idea = Dasselbe Motiv wie bei { $earlier }.
blame = { $blame }.
blame-and-play = { $blame }: { $moves } { $deed }.
blame-and-move = { $blame }: Es folgt { $moves }.
bad-trade = { $blame } ({ $moves }) – ein schlechter Tausch.
too-slow-for = { $played } ist zu langsam und lässt Zeit für { $line }.
grabs-but = { $played } schnappt sich einen Bauern, erlaubt aber { $line }.
also-does = Hinzu kommt, dass { $moves } { END($deed) }.
gives-time-for = Das lässt Zeit für { $line }.
# As in line-which, which cannot be called here because the move is $next and not $moves.
and-next =
    Nach { $between } folgt { ID($deed) ->
        [attacks] { $next } { MIT($deed) }
        [draws-by] { $next } { MIT($deed) }
        [forks] { $next } { MIT($deed) }
        [gains-space] { $next } { MIT($deed) }
        [gives-check] { $next } { MIT($deed) }
        [holds-by-perpetual] { $next } { MIT($deed) }
        [is-mate] { $next } { MIT($deed) }
        [skewers] { $next } { MIT($deed) }
        [threatens] { $next } { MIT($deed) }
        [threatens-mate] { $next } { MIT($deed) }
        [uncovers-attack] { $next } { MIT($deed) }
       *[other] { $next }, was { END($deed) }
    }.
move-draws = { $played } beendet die Partie mit Remis durch { $rule }.
move-mates = { $played } beendet die Partie mit Matt.
better-was-with-sequel = Besser war { $first }, was { END($deed) }: { $moves } { $then }.
that-does = Das { $deed }.

## A good move.

it-does-with-sequel = Der Zug { $deed }: { $moves } { $then }.
by-contrast = Zum Vergleich: { $sentence }
lets-chance-go = Mit { $other } bliebe diese Chance ungenutzt.

## Questions that a reader may ask next.

ask-why-not = Warum nicht { $other }?
ask-what-if = Was ist mit { $moves }?
ask-why-best = Warum ist { $other } der beste Zug?

## A game. A result is a main clause in the perfect, which suits "du" too.

game-ended = { CAP($result) }.
game-was-level = Bis zum { $at }. Zug war die Stellung etwa ausgeglichen, und { $result }.
game-stayed-level = Keine Seite hatte je klaren Vorteil, und { $result }.
game-swung = Der Vorteil hat { TIMES($number) } die Seite gewechselt, und { $result }.
game-turned = Im { $at }. Zug { STAND($side) } { $side } auf Gewinn, aber { $result }.
result-mate = { $side } { HAT($side) } im { $last }. Zug durch Matt gewonnen
result-time = { $side } { HAT($side) } nach dem { $last }. Zug auf Zeit gewonnen
result-win =
    { $side } { HAT($side) } nach { $last ->
        [1] einem Zug
       *[other] { $last } Zügen
    } gewonnen
result-draw =
    die Partie endete nach { $last ->
        [1] einem Zug
       *[other] { $last } Zügen
    } remis
result-open = die Partie bricht nach dem { $last }. Zug ohne Ergebnis ab
clock-decided = Die Uhr hat entschieden: Am Ende { INV($clause) }.
at-the-end = Am Ende { INV($clause) }.
outplayed = { CAP($side) } { HAT($side) } keinen großen Fehler gemacht, aber Schritt für Schritt an Boden verloren.
turning-point = Der Wendepunkt war { $played }.
turning-point-in-haste = Der Wendepunkt war { $played }, gespielt mit noch { $time } auf der Uhr.
win-let-go = Mit { $played } war der Gewinn dahin.
win-let-go-in-haste = Mit { $played }, gespielt mit noch { $time } auf der Uhr, war der Gewinn dahin.
seconds =
    { $count ->
        [one] einer Sekunde
       *[other] { $count } Sekunden
    }

## The one thing to take away from a game.

lesson = Die Lehre aus { $played }: { CAP($advice) }.
lesson-of-game = Die Lehre daraus: { CAP($advice) }.
advice-clock = heb dir Bedenkzeit für die kritischen Momente auf
advice-mate = prüfe vor deinem Zug jedes Schachgebot, das dein Gegner danach hat
advice-missed-mate = wenn der gegnerische König kaum noch Felder hat, prüfe zuerst jedes Schachgebot
advice-hanging-piece = prüfe vor deinem Zug, was dein Gegner danach schlagen könnte
advice-missed-capture = sieh dir jeden Schlagzug an, bevor du dich für einen Zug entscheidest
advice-tactic = prüfe vor deinem Zug die Schachgebote, Schlagzüge und Drohungen deines Gegners
advice-missed-tactic = prüfe als Erstes deine eigenen Schachgebote, Schlagzüge und Drohungen
advice-king-attack = frag dich bei jedem Zug, was er für die Sicherheit deines Königs bedeutet
advice-missed-attack = wenn du an den gegnerischen König herankommst, lass ihm keine Zeit
advice-trade = stell dir vor einem Abtausch die Stellung vor, die danach entsteht
advice-opening = nutze in der Eröffnung jeden Zug für die Entwicklung
advice-structure = überlege dir jede Änderung der Bauernstruktur zweimal, denn sie lässt sich nicht zurücknehmen
advice-activity = frag dich, wessen Figuren ein Zug aktiver macht
advice-endgame = rechne Zug für Zug genau, wenn Freibauern oder nur wenige Figuren auf dem Brett sind
advice-draw = achte auf Patt, Stellungswiederholung und Dauerschach

## The opening. Its name stays in English.

opening = Eröffnung: { $name } ({ $eco }).
opening-left = Eröffnung: { $name } ({ $eco }). Ab { $played } hat die Variante keinen eigenen Namen mehr.
