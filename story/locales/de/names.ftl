### Sides, pieces, counts, standings and features of a position.
### A noun phrase is in the accusative unless its section says otherwise.

piece-letters = K D T L S
and = und

## A side, in the nominative.
## .poss… is the possessive with its article: masculine, or feminine if the name ends in f.
## .rank is the side's own second rank, in the dative.
## .t and .st are verb endings (stehst/steht, kannst/kann), and the last three are whole verbs.

you = du
    .akk = dich
    .dat = dir
    .poss = dein
    .possakk = deinen
    .possf = deine
    .possdatf = deiner
    .rank = deiner zweiten Reihe
    .t = st
    .st = st
    .hat = hast
    .wird = wirst
    .stand = standest
they = dein Gegner
    .akk = deinen Gegner
    .dat = deinem Gegner
    .poss = der gegnerische
    .possakk = den gegnerischen
    .possf = die gegnerische
    .possdatf = der gegnerischen
    .rank = der zweiten Reihe deines Gegners
    .t = t
    .st = {""}
    .hat = hat
    .wird = wird
    .stand = stand
white = Weiß
    .akk = Weiß
    .dat = Weiß
    .poss = der weiße
    .possakk = den weißen
    .possf = die weiße
    .possdatf = der weißen
    .rank = der zweiten Reihe
    .t = t
    .st = {""}
    .hat = hat
    .wird = wird
    .stand = stand
black = Schwarz
    .akk = Schwarz
    .dat = Schwarz
    .poss = der schwarze
    .possakk = den schwarzen
    .possf = die schwarze
    .possdatf = der schwarzen
    .rank = der siebten Reihe
    .t = t
    .st = {""}
    .hat = hat
    .wird = wird
    .stand = stand

## Pieces, as bare nominatives. The four cases have the definite article.
## .obl is the bare accusative and dative, and .des the bare genitive.
## .den, .einen and .eines are articles alone, and .en is an adjective's accusative ending.
## .er and .ihn are pronouns, and .der is the relative pronoun.
## .von has "von" joined to the article, and .tausch is a trade of two such pieces.

pawn = Bauer
    .nom = der Bauer
    .akk = den Bauern
    .dat = dem Bauern
    .gen = des Bauern
    .obl = Bauern
    .des = Bauern
    .pl = Bauern
    .zug = Bauernzug
    .den = den
    .einen = einen
    .eines = eines
    .en = en
    .er = er
    .ihn = ihn
    .der = der
    .von = vom Bauern
    .tausch = Bauerntausch
knight = Springer
    .nom = der Springer
    .akk = den Springer
    .dat = dem Springer
    .gen = des Springers
    .obl = Springer
    .des = Springers
    .pl = Springer
    .zug = Springerzug
    .den = den
    .einen = einen
    .eines = eines
    .en = en
    .er = er
    .ihn = ihn
    .der = der
    .von = vom Springer
    .tausch = Springertausch
bishop = Läufer
    .nom = der Läufer
    .akk = den Läufer
    .dat = dem Läufer
    .gen = des Läufers
    .obl = Läufer
    .des = Läufers
    .pl = Läufer
    .zug = Läuferzug
    .den = den
    .einen = einen
    .eines = eines
    .en = en
    .er = er
    .ihn = ihn
    .der = der
    .von = vom Läufer
    .tausch = Läufertausch
rook = Turm
    .nom = der Turm
    .akk = den Turm
    .dat = dem Turm
    .gen = des Turms
    .obl = Turm
    .des = Turms
    .pl = Türme
    .zug = Turmzug
    .den = den
    .einen = einen
    .eines = eines
    .en = en
    .er = er
    .ihn = ihn
    .der = der
    .von = vom Turm
    .tausch = Turmtausch
queen = Dame
    .nom = die Dame
    .akk = die Dame
    .dat = der Dame
    .gen = der Dame
    .obl = Dame
    .des = Dame
    .pl = Damen
    .zug = Damenzug
    .den = die
    .einen = eine
    .eines = einer
    .en = e
    .er = sie
    .ihn = sie
    .der = die
    .von = von der Dame
    .tausch = Damentausch
king = König
    .nom = der König
    .akk = den König
    .dat = dem König
    .gen = des Königs
    .obl = König
    .des = Königs
    .pl = Könige
    .zug = Königszug
    .den = den
    .einen = einen
    .eines = eines
    .en = en
    .er = er
    .ihn = ihn
    .der = der
    .von = vom König
    .tausch = Königstausch

## Pieces on the board. The first three have every case.

the-piece = { AKK($piece) }
    .nom = { NOM($piece) }
    .dat = { DAT($piece) }
    .gen = { GEN($piece) }
    .der = { DER($piece) }
    .er = { ER($piece) }
    .von = { VON($piece) }
    .feind = { DEN($piece) } feindlich{ EN($piece) } { OBL($piece) }
the-piece-on = { AKK($piece) } { $square }
    .nom = { NOM($piece) } { $square }
    .dat = { DAT($piece) } { $square }
    .gen = { GEN($piece) } { $square }
    .der = { DER($piece) }
    .er = { ER($piece) }
    .von = { VON($piece) } { $square }
the-passed-pawn = den { $file }-Freibauern
    .nom = der { $file }-Freibauer
    .dat = dem { $file }-Freibauern
    .gen = des { $file }-Freibauern
    .der = der
    .er = er
    .von = vom { $file }-Freibauern
two-alike = die { PL($piece) } auf { $first } und { $second }
the-king-in-the-centre = den König im Zentrum

## Always subjects, and so in the nominative. .kind is the piece's message name, to choose by.

own-piece =
    { ID($piece) ->
        [queen] { POSSF($side) }
       *[other] { POSS($side) }
    } { $piece }
    .kind = { ID($piece) }
own-passed-pawn = { POSS($side) } Freibauer

## Lists.

list = { $first } und { $second }
longer-list = { $first }, { $rest }

## Material.

a-piece = { EINEN($piece) } { OBL($piece) }
some-pieces = { $number } { PL($piece) }
the-exchange = die Qualität
material = Material
in-exchange = { $won } für { $given }

## Counts.

number =
    { $count ->
        [0] null
        [1] eine
        [2] zwei
        [3] drei
        [4] vier
        [5] fünf
        [6] sechs
        [7] sieben
        [8] acht
       *[other] { $count }
    }
    .times =
        { $count ->
            [0] keinmal
            [1] einmal
            [2] zweimal
            [3] dreimal
            [4] viermal
            [5] fünfmal
            [6] sechsmal
            [7] siebenmal
            [8] achtmal
           *[other] { $count }-mal
        }
# .e and .en stand before a noun, with those endings.
contest = { TIMES($attackers) } angegriffen und { TIMES($defenders) } gedeckt
    .e = { TIMES($attackers) } angegriffene und { TIMES($defenders) } gedeckte
    .en = { TIMES($attackers) } angegriffenen und { TIMES($defenders) } gedeckten
at-least = mindestens { $net }
share-under = weniger als { $percent } %
share-about = etwa { $percent } %
share-over = mehr als { $percent } %

## Checks and mates. A check has no article, as it follows both "gibt" and "mit".

check = Schach
double-check = Doppelschach
discovered-check = Abzugsschach durch { AKK($piece) }
mate = Matt
back-rank-mate = ein Grundreihenmatt
mate-in =
    ein Matt in { $count ->
        [1] einem Zug
       *[other] { $count } Zügen
    }
mate-within = ein Matt in höchstens { $count } Zügen

## What follows "Remis durch".

perpetual = Dauerschach
stalemate = Patt
too-little-material = ungenügendes Material
repetition = dreifache Stellungswiederholung
fifty-moves = die 50-Züge-Regel

## How a side stands. These go with "stehen", and the last three with "sein".
## .nom and .dat are the same as nouns.

level = etwa ausgeglichen
    .nom = eine etwa ausgeglichene Stellung
    .dat = einer etwa ausgeglichenen Stellung
slightly-better = etwas besser
    .nom = ein leichter Vorteil
    .dat = einem leichten Vorteil
slightly-worse = etwas schlechter
    .nom = ein leichter Nachteil
    .dat = einem leichten Nachteil
better = besser
    .nom = ein spürbarer Vorteil
    .dat = einem spürbaren Vorteil
worse = schlechter
    .nom = ein spürbarer Nachteil
    .dat = einem spürbaren Nachteil
clearly-better = klar besser
    .nom = ein klarer Vorteil
    .dat = einem klaren Vorteil
clearly-worse = klar schlechter
    .nom = ein klarer Nachteil
    .dat = einem klaren Nachteil
winning = auf Gewinn
    .nom = eine Gewinnstellung
    .dat = einer Gewinnstellung
losing = auf Verlust
    .nom = eine Verluststellung
    .dat = einer Verluststellung
ending-won = gewonnen
ending-drawn = remis
ending-lost = verloren

## What a move misses. .zu follows "die Chance, mit …" (chance-with).

chance-material = einen Materialgewinn
chance-perpetual = ein Dauerschach
chance-fork = eine Gabel
chance-capture = ein ersatzloses Schlagen
    .zu = ersatzlos zu schlagen
chance-pin = das Ausnutzen einer Fesselung
    .zu = eine Fesselung auszunutzen
chance-skewer = einen Spieß
chance-discovery = einen Abzugsangriff
chance-double-check = ein Doppelschach
chance-trap = einen Figurenfang
    .zu = eine Figur zu fangen
chance-removal = die Beseitigung eines Verteidigers
    .zu = einen Verteidiger zu beseitigen
chance-deflection = eine Ablenkung
chance-decoy = eine Hinlenkung
chance-interference = eine Unterbrechung
chance-x-ray = einen Röntgenangriff

## What is traded. The value follows "tauscht", and .gen follows "den Tausch".

traded-alike = die { PL($piece) }
traded-unlike = { $piece } gegen { $takes }
trade-of-alike-behind = trotz Materialnachteils die { PL($gives) }
    .gen = der { PL($gives) } trotz Materialnachteils
trade-behind = trotz Materialnachteils Figuren
    .gen = von Figuren trotz Materialnachteils
trade-for-undeveloped = { EINEN($gives) } entwickelt{ EN($gives) } { OBL($gives) } gegen { EINEN($takes) } unentwickelt{ EN($takes) } { OBL($takes) }
    .gen = { EINES($gives) } entwickelten { DES($gives) } gegen { EINEN($takes) } unentwickelt{ EN($takes) } { OBL($takes) }
trade-for-bad-bishop = { EINEN($gives) } { OBL($gives) } gegen einen schlechten Läufer, den die eigenen Bauern einengen
    .gen = { EINES($gives) } { DES($gives) } gegen einen schlechten Läufer, den die eigenen Bauern einengen
trade-for-pinned = { EINEN($gives) } { OBL($gives) } gegen { EINEN($takes) } gefesselt{ EN($takes) } { OBL($takes) }
    .gen = { EINES($gives) } { DES($gives) } gegen { EINEN($takes) } gefesselt{ EN($takes) } { OBL($takes) }
trade-with-king-in-centre = die Damen, während der feindliche König noch im Zentrum steht
    .gen = der Damen, während der feindliche König noch im Zentrum steht
trade-of-bishop-pair = Läufer gegen Springer und gibt damit das Läuferpaar auf
    .gen = Läufer gegen Springer und gibt damit das Läuferpaar auf
trade-of-active = { EINEN($gives) } aktiv{ EN($gives) } { OBL($gives) } gegen { EINEN($takes) } passiv{ EN($takes) } { OBL($takes) }
    .gen = { EINES($gives) } aktiven { DES($gives) } gegen { EINEN($takes) } passiv{ EN($takes) } { OBL($takes) }
trade-of-dark-bishop = den Läufer, der die schwarzen Felder gedeckt hat
    .gen = des Läufers, der die schwarzen Felder gedeckt hat
trade-of-light-bishop = den Läufer, der die weißen Felder gedeckt hat
    .gen = des Läufers, der die weißen Felder gedeckt hat
trade-helping-development = Figuren, was der schlechter entwickelten Seite hilft
    .gen = von Figuren, was der schlechter entwickelten Seite hilft
trade-of-attacker = { AKK($gives) }, { DER($gives) } den König angegriffen hat
    .gen = { GEN($gives) }, { DER($gives) } den König angegriffen hat

## Features. A verb may follow, so none ends in a subordinate clause.

more-material = ein Materialplus
two-pieces-for-a-rook = zwei Figuren gegen einen Turm
rook-for-a-piece = einen Turm gegen eine Leichtfigur
extra-piece = eine Mehrfigur
only-queen = die einzige Dame auf dem Brett
passed-pawn-on = einen Freibauern auf der { $file }-Linie
far-passed-pawn = einen { $file }-Freibauern kurz vor der Umwandlung
pawn-on-the-seventh = einen { $file }-Freibauern einen Schritt vor der Umwandlung
traded-down =
    Materialnachteil bei höchstens { $count ->
        [1] einer verbliebenen Figur
        [2] zwei verbliebenen Figuren
       *[other] drei verbliebenen Figuren
    }
protected-passed-pawn = einen gedeckten Freibauern auf der { $file }-Linie
connected-passed-pawns = verbundene Freibauern auf der { $file }- und { $next }-Linie
doubled-pawns = einen Doppelbauern auf der { $file }-Linie
isolated-pawn = einen isolierten { $file }-Bauern
backward-pawn = einen rückständigen Bauern auf { $square }
pawn-centre = ein Zentrum mit d- und e-Bauern
wedge = Raum durch einen gedeckten Bauern auf { $square }
outpost = einen Vorposten für { AKK($piece) } auf { $square }
central-knight = einen zentralen Springer auf { $square }
open-file = die offene { $file }-Linie für einen Turm
doubled-rooks = verdoppelte Türme auf der { $file }-Linie
seventh-rank = einen Turm auf { RANK($enemy) }
rook-behind-passed-pawn = einen Turm hinter dem { $file }-Freibauern
bishop-pair = das Läuferpaar
long-diagonal = die lange Diagonale für den Läufer { $square }
invader = { EINEN($piece) } { OBL($piece) } auf { $square } tief in { POSSDATF($enemy) } Stellung
development = einen Entwicklungsvorsprung
freedom = viel mehr Bewegungsfreiheit für die Figuren
passive-piece = { EINEN($piece) } fast unbeweglich{ EN($piece) } { OBL($piece) } auf { $square }
knight-on-the-rim = einen Randspringer auf { $square }
bad-bishop = einen schlechten Läufer mit drei auf seiner Farbe festgelegten Bauern
pinned-to-king = { EINEN($piece) } an den König gefesselt{ EN($piece) } { OBL($piece) } auf { $square }
pinned-to-queen = { EINEN($piece) } an die Dame gefesselt{ EN($piece) } { OBL($piece) } auf { $square }
boxed-rook = einen vom König eingesperrten Turm auf { $square }
sheltered-king = eine geschützte Königsstellung am Flügel
king-in-centre = einen König im Zentrum
king-stuck = einen im Zentrum festsitzenden König
bare-king = einen König ohne Bauernschutz
thin-cover = eine Königsstellung mit höchstens einem Schutzbauern
king-drawn-out = einen ins Freie geratenen König
open-file-at-king = Druck gegen den eigenen König auf der { $file }-Linie
pieces-at-king = { $number } auf { POSSAKK($enemy) } König gerichtete Figuren
queen-at-king = eine Dame auf { $square } nahe { POSSDATF($enemy) } Königsstellung
active-king = den aktiveren König

## Features that belong to neither side. .dat follows "führt zu".

pawn-ending = ein Bauernendspiel
    .dat = einem Bauernendspiel
rook-ending = ein Turmendspiel
    .dat = einem Turmendspiel
minor-piece-ending = ein Leichtfigurenendspiel
    .dat = einem Leichtfigurenendspiel
opposite-bishops = ein Endspiel mit ungleichfarbigen Läufern
    .dat = einem Endspiel mit ungleichfarbigen Läufern
queens-off = eine damenlose Stellung
    .dat = einer damenlosen Stellung
