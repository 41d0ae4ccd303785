### The sentences of a scene: its headline, its steps and its closing. Never pass a move to CAP.

sentence = { CAP($clause) }.

## Lines: moves with their point. One is always the end of its sentence.

line = { $moves }
# Any deed can follow "was". The commonest are put as an annotator would.
line-which =
    { ID($deed) ->
        [attacks] { $moves } { MIT($deed) }
        [draws-by] { $moves } { MIT($deed) }
        [forks] { $moves } { MIT($deed) }
        [gains-space] { $moves } { MIT($deed) }
        [gives-check] { $moves } { MIT($deed) }
        [holds-by-perpetual] { $moves } { MIT($deed) }
        [is-mate] { $moves } { MIT($deed) }
        [skewers] { $moves } { MIT($deed) }
        [threatens] { $moves } { MIT($deed) }
        [threatens-mate] { $moves } { MIT($deed) }
        [uncovers-attack] { $moves } { MIT($deed) }
       *[other] { $moves }, was { END($deed) }
    }
line-and-mate = { $moves } nebst Matt
# .aside is for where the sentence may go on.
line-winning = { $moves }, was { END($gain) }
    .aside = { $moves } (was { END($gain) })
line-winning-in-return = { $moves }, was im Gegenzug { END($gain) }
line-on-top = { $moves }, und { $side } { HAT($side) } die Oberhand
line-taking-back = { $moves }, was { $target } zurückerobert
chance-with =
    { ID($chance) ->
        [chance-capture] die Chance, mit { $first } { ZU($chance) }
        [chance-pin] die Chance, mit { $first } { ZU($chance) }
        [chance-removal] die Chance, mit { $first } { ZU($chance) }
        [chance-trap] die Chance, mit { $first } { ZU($chance) }
       *[other] { $chance } mit { $first }
    }

## Verdicts.

was-blunder = { $played } war ein grober Fehler.
was-mistake = { $played } war ein Fehler.
was-inaccuracy = { $played } war eine Ungenauigkeit.
was-good = { $played } war ein guter Zug.
there-was-better = Es gab einen besseren Zug.
better-was = Besser war { $line }.
key-is = Der Schlüsselzug ist { $first }.
after-next-best = Nach dem zweitbesten Zug { $second } { INV($clause) }.
see-how = Sehen wir uns das an.
see-how-in-a-few-moves = Das dauert ein paar Züge. Sehen wir uns an, wie es geht.

## Verdicts on a move that the reader asks about.

is-good = { $played } ist ein guter Zug.
is-equal = { $played } ist etwa so gut wie der beste Zug.
is-playable = { $played } ist spielbar, aber nicht der beste Zug.
is-inaccuracy = { $played } ist eine Ungenauigkeit.
is-mistake = { $played } ist ein Fehler.
is-blunder = { $played } ist ein grober Fehler.
would-be-worse = { $other } wäre schlechter.
best-is = Der beste Zug ist { $line }.
no-threat = Es droht unmittelbar nichts.
threat-is = Es droht { $line }.
threat-is-mate = Es droht Matt, beginnend mit { $threat }.

## Praise for a move of the game.

praise-only-move = { $played } war der einzige gute Zug.
praise-sacrifice = { $played } war ein korrektes Opfer.
praise-tactic = { $played } war gut gesehen.
praise-punishment = { $played } hat den letzten Zug bestraft.

## What the move does. The subject is "das" for a result, and "der Zug" for an action.

it-does =
    { ID($deed) ->
        [allows] Das
        [can] Das
        [can-still] Das
        [costs] Das
        [costs-at-least] Das
        [costs-its-side] Das
        [draws-by] Das
        [forces] Das
        [gives] Das
        [ignores-threat] Das
        [is-mate] Das
        [is-stalemate] Das
        [leads-to] Das
        [leaves-with] Das
        [lets-gain] Das
        [tends-to] Das
        [tends-to-cost] Das
        [tends-to-win] Das
        [wins] Das
        [wins-at-least] Das
        [wins-back] Das
        [with-line] Das
       *[other] Der Zug
    } { $deed }.
also-misses = Zudem verpasst der Zug { $line }.
mates-at-once = Der Zug setzt sofort matt.
allows-mate = Das lässt { $mate } zu.
allows-long-mate = Danach kann{ ST($side) } { $side } { $mate } erzwingen.
ends-in-mate = Das beendet die Partie mit Matt.
goes-for-king = Der Zug nimmt { $king } aufs Korn.
lets-go-for-king = Danach kann{ ST($side) } { $side } { $king } aufs Korn nehmen.
leaves-king-bare = Danach steht { POSS($side) } König ohne Bauernschutz da.
allows-fork = Das erlaubt eine Gabel mit { $first }.
lets-go-for-mate = Danach kann{ ST($side) } { $side } mit { $first } auf Matt spielen.
lets-gain-time = Danach kann{ ST($side) } { $side } mit { $first } ein Tempo gewinnen.
lets-set-up-threat = Danach kann{ ST($side) } { $side } mit { $first } eine Drohung aufstellen.
lets-draw = Danach kann{ ST($side) } { $side } ein Remis durch { $rule } erreichen.
loses-nothing = Dabei geht kein Material verloren.
allows-no-mate = Das lässt kein schnelles Matt zu.
side-can = { CAP($side) } kann{ ST($side) } { INF($deed) }.
now = Jetzt geht { line-which }.

## Material. net and net-zero start with "Bilanz", which step-if-with-sum relies on.

sum = Das { $deed }. Bilanz: { $net } für { AKK($side) }.
net = Bilanz: { $net } für { AKK($side) }
net-zero = Bilanz: ±0
only-took-back = { $played } selbst hat nur { EINEN($piece) } { OBL($piece) } zurückerobert.
counting-exchange = Zählt man den mit { $played } begonnenen Abtausch mit, sind es { $net }.
counting-both = Zählt man { AKK($piece) } und die Umwandlung durch { $played } mit, sind es { $net }.
counting-capture = Rechnet man { DEN($piece) } mit { $played } geschlagen{ EN($piece) } { OBL($piece) } ein, sind es { $net }.
counting-promotion = Zählt man die Umwandlung { $played } mit, sind es { $net }.
unknown-capture = Was { $played } geschlagen hat, ist dabei nicht mitgezählt.

## Facts. They only follow "Nach …", so the verb comes first.

after-move = Nach { $first } { $clause }.
fact-loose = ist { $own } auf { $square } angegriffen und ungedeckt
fact-trapped = ist { $own } auf { $square } angegriffen und hat kein sicheres Feld
fact-bare-king = hat { $own } keinen Bauernschutz
fact-passed-pawn = steht { $own } auf { $square } kurz vor der Umwandlung

## Steps. The first seven are main clauses.

step =
    { $own } { ID($deed) ->
        [comes-between] { SELF($deed) }
        [comes-to-stop] { SELF($deed) }
        [gets-long-diagonal]
            { KIND($own) ->
                [bishop] sichert sich die lange Diagonale
               *[other] { $deed }
            }
        [invades] { SELF($deed) }
        [king-advances] { SELF($deed) }
        [lines-up-against] { SELF($deed) }
        [nears-king] { SELF($deed) }
        [queens-the-pawn] { SELF($deed) }
       *[other] { $deed }
    } ({ $played })
step-develops = { $side } entwickel{ T($side) } { AKK($piece) } ({ $played })
step-centralises = { $side } zentralisier{ T($side) } { AKK($piece) } ({ $played })
step-activates = { $side } aktivier{ T($side) } { AKK($piece) } ({ $played })
step-trades = { $side } tausch{ T($side) } { $what } ({ $played })
step-trades-with-check = { $side } tausch{ T($side) } mit { $check } { $what } ({ $played })
step-keeps = { POSS($side) } { ZUG($piece) } { $deed } ({ $played })
# .if follows "Angenommen".
step-goes-on = es könnte { $played } folgen
    .if = es folgt { $played }
step-if =
    Angenommen, { ID($clause) ->
        [step-goes-on] { IF($clause) }
       *[other] { $clause }
    } …
step-if-with-sum =
    Angenommen, { ID($clause) ->
        [step-goes-on] { IF($clause) }
       *[other] { $clause }
    }. Dann lautet die { $sum }.
step-also = { it-does }
step-is-sacrifice = Das ist ein Opfer.
step-is-only-move = Das ist der einzige legale Zug.
step-is-mate = Schachmatt.
refutation = Auf { $tried } folgt { $line }.
refutation-by-duty = { CAP(NOM($piece)) } ist an die Deckung von { $square } gebunden: { $tried } erlaubt { $line }.

## Standings, as clauses. .inv has the verb first, and .end has it last.

game-is-level = die Stellung ist etwa ausgeglichen
    .inv = ist die Stellung etwa ausgeglichen
    .end = die Stellung etwa ausgeglichen ist
game-would-be-level = die Stellung wäre etwa ausgeglichen
    .inv = wäre die Stellung etwa ausgeglichen
side-stands = { $side } steh{ T($side) } { $standing }
    .inv = steh{ T($side) } { $side } { $standing }
    .end = { $side } { $standing } steh{ T($side) }
side-would-stand = { $side } stünde{ ST($side) } { $standing }
    .inv = stünde{ ST($side) } { $side } { $standing }

## Closings.

cannot-get-it-back = { CAP($defender) } kann{ ST($defender) } das Material nicht zurückgewinnen.
may-win-it-back = Doch nach { $other } kann{ ST($defender) } { $defender } das Material vielleicht zurückgewinnen.
may-avoid-it = Doch mit { $other } statt { $told } kann{ ST($defender) } { $defender } den Materialverlust vielleicht vermeiden.
either-way = So oder so { INV($clause) }.
even-then = Selbst dann { INV($clause) }.
even-so = Trotzdem { INV($clause) }.
back-to-level = Damit steh{ T($side) } { $side } wieder etwa ausgeglichen.
paid-for = { CAP($defender) } { HAT($defender) } dafür Kompensation, und die Stellung ist etwa ausgeglichen.
# Nouns, because "steht jetzt besser" would read as "better than before".
swing = Für { AKK($side) } wird aus { DAT($from) } { NOM($to) }.
swing-still-level = Die Stellung ist weiterhin etwa ausgeglichen.
swing-already = { CAP($side) } { STAND($side) } schon vorher { $standing }.
swing-by-less = { CAP($side) } steh{ T($side) } weiterhin { $standing }, aber der Vorteil ist kleiner.
one-way-to-finish = Die Partie könnte so enden: { $moves }.
one-way-ends = Eine Variante endet mit { $last }.
one-line-is = Eine mögliche Folge ist { $moves }.
ending-changes = Das Endspiel war { $was } und ist jetzt { $now }.
ending-is-a-draw = Das Endspiel ist remis.
ending-is-won = Das Endspiel ist für { AKK($side) } gewonnen.
drawn-by-stalemate = Das ist Patt, und die Partie ist remis.
drawn-by-material = Es bleibt zu wenig Material zum Mattsetzen, und die Partie ist remis.
drawn-by-repetition = Dieselbe Stellung ist nun dreimal entstanden, und das bedeutet Remis.
drawn-by-fifty-moves = Seit 50 Zügen wurde nichts geschlagen und kein Bauer gezogen, und das bedeutet Remis.

## What the other side did in the game.

in-game-found = In der Partie { HAT($side) } { $side } { $played } gefunden.
in-game-strayed = In der Partie { HAT($side) } { $side } { $found } gefunden, dann aber { $played } statt { $missed } gespielt.
in-game-missed = In der Partie { HAT($side) } { $side } das verpasst und { $played } gespielt.
in-game-other = In der Partie { HAT($side) } { $side } stattdessen { $played } gespielt.
in-game-ended = Die Partie endete vor dem Antwortzug.

## What players are likely to do.

players-find = { CAP($share) } der Spieler mit Wertungszahl { $rating } würden { $first } finden.
players-answer = { CAP($share) } der Spieler mit Wertungszahl { $rating } würden { $blow } mit { $answer } beantworten: { CAP($fate) }.
others-answer = { CAP($share) } würden { $blow } mit { $answer } beantworten: { CAP($fate) }.
gets-mated = { $side } { WIRD($side) } mattgesetzt
net-at-least = die Bilanz lautet mindestens { $net } für { AKK($side) }

## A puzzle's task.

task-mate =
    { $side } am Zug setzt in { $count ->
        [1] einem Zug
       *[other] { $count } Zügen
    } matt.
task-win = { $side } zieht und gewinnt.
task-advantage = { $side } zieht und erreicht klaren Vorteil.
task-hold = { $side } zieht und hält die Partie.
task-resist = { $side } zieht und leistet Widerstand.
