### Deeds: what a move does, as the predicate of a main clause, with the verb first.
### The subject is a move, "das", "was" or the piece that moves, so a deed must suit all three.
### "feindlich" is the enemy of whoever moves, and "gegnerisch" is only ever the reader's opponent.
###
### Every deed but a mistake's has .end, with the verb last, to follow "was" or "dass".
### Only some deeds have the forms below. A message picks those by ID, so add to its list too.
###   .open   stands before "und" and another deed (both), and .endopen is the same for .end
###   .mit    follows a move, as in "Df6 mit der Drohung Da1#" (line-which)
###   .self   has the piece as its subject (step)
###   .zudem  is a sentence of its own (blame-and)

## Deeds made of deeds.

both =
    { ID($first) ->
        [both] { OPEN($first) } und
        [takes-first] { OPEN($first) } und
        [removes-helper] { OPEN($first) } und
        [removes-attacker] { OPEN($first) } und
        [guards-stopping] { OPEN($first) } und
        [attacks-pinned] { OPEN($first) } und
        [attacks-and-uncovers] { OPEN($first) } und
        [stops-castling] { OPEN($first) } und
        [outruns-king] { OPEN($first) } und
        [lets-guard] { OPEN($first) } und
        [where] { OPEN($first) } und
        [as-undefended] { OPEN($first) } und
        [as-outnumbered] { OPEN($first) } und
       *[other]
            { $first }{ ID($second) ->
                [both] ,
                [takes-first] ,
                [removes-helper] ,
                [guards-stopping] ,
                [attacks-and-uncovers] ,
               *[other] {" "}und
            }
    } { $second }
    .open = { $first }, { $second }
    .end =
        { ID($first) ->
            [both] { ENDOPEN($first) } und
            [takes-first] { ENDOPEN($first) } und
            [removes-helper] { ENDOPEN($first) } und
            [removes-attacker] { ENDOPEN($first) } und
            [guards-stopping] { ENDOPEN($first) } und
            [attacks-pinned] { ENDOPEN($first) } und
            [attacks-and-uncovers] { ENDOPEN($first) } und
            [stops-castling] { ENDOPEN($first) } und
            [outruns-king] { ENDOPEN($first) } und
            [lets-guard] { ENDOPEN($first) } und
            [where] { ENDOPEN($first) } und
            [as-undefended] { ENDOPEN($first) } und
            [as-outnumbered] { ENDOPEN($first) } und
           *[other]
                { END($first) }{ ID($second) ->
                    [both] ,
                    [takes-first] ,
                    [removes-helper] ,
                    [guards-stopping] ,
                    [attacks-and-uncovers] ,
                   *[other] {" "}und
                }
        } { END($second) }
    .endopen = { END($first) }, { END($second) }
can = kann { INF($deed) }
    .end = { INF($deed) } kann
    .worin = { WORIN($deed) }
can-still = kann immer noch { INF($deed) }
    .end = immer noch { INF($deed) } kann
tends-to = { MEIST($deed) }
    .end = { MEISTEND($deed) }
with-line = { $deed } ({ $moves })
    .end = { END($deed) } ({ $moves })
with-line-begun = { $deed } ({ $moves } usw.)
    .end = { END($deed) } ({ $moves } usw.)
as-undefended = { $deed }, da { $square } ungedeckt ist
    .open = { as-undefended },
    .end = { END($deed) }, da { $square } ungedeckt ist
    .endopen = { as-undefended.end },
as-outnumbered = { $deed }, da { $square } { $contest } ist
    .open = { as-outnumbered },
    .end = { END($deed) }, da { $square } { $contest } ist
    .endopen = { as-outnumbered.end },
where = { $deed }, { WORIN($deed) } { END($clause) }
    .open = { where },
    .end = { END($deed) }, { WORIN($deed) } { END($clause) }
    .endopen = { where.end },
# "mit Schach" cannot follow a separable prefix.
with-check =
    { $deed } { ID($deed) ->
        [takes] mit
        [takes-undefended] mit
        [takes-in-return] mit
        [takes-outnumbered] mit
        [castles] mit
       *[other] und gibt
    } { $check }
    .end = { END($deed) } und { $check } gibt
and-checks-back = { $deed } und gibt selbst { $check }
    .end = { END($deed) } und selbst { $check } gibt

## Gains. All have an infinitive. What is won also has .zu.

wins = gewinnt { $loot }
    .inf = { $loot } gewinnen
    .zu = { $loot } zu gewinnen
    .end = { $loot } gewinnt
wins-back = gewinnt { $loot } zurück
    .inf = { $loot } zurückgewinnen
    .zu = { $loot } zurückzugewinnen
    .end = { $loot } zurückgewinnt
wins-at-least = gewinnt mindestens { $loot }
    .inf = mindestens { $loot } gewinnen
    .zu = mindestens { $loot } zu gewinnen
    .end = mindestens { $loot } gewinnt
# "ihn" would not say which piece, as five of the six are masculine.
wins-it = gewinnt { AKK($piece) }
    .inf = { AKK($piece) } gewinnen
    .zu = { AKK($piece) } zu gewinnen
    .end = { AKK($piece) } gewinnt
costs = kostet { AKK($loser) } { $loot }
    .inf = { AKK($loser) } { $loot } kosten
    .end = { AKK($loser) } { $loot } kostet
costs-at-least = kostet { AKK($loser) } mindestens { $loot }
    .inf = { AKK($loser) } mindestens { $loot } kosten
    .end = { AKK($loser) } mindestens { $loot } kostet
costs-its-side = kostet { $loot }
    .inf = { $loot } kosten
    .end = { $loot } kostet
queens = führt { $pawns } zur Dame
    .inf = { $pawns } zur Dame führen
    .zu = { $pawns } zur Dame zu führen
    .end = { $pawns } zur Dame führt
promotes = wandelt { $pawns } um
    .inf = { $pawns } umwandeln
    .zu = { $pawns } umzuwandeln
    .end = { $pawns } umwandelt
gain-and-promotion = { $gain } und { $promotion }
    .inf = { INF($gain) } und { INF($promotion) }
    .zu = { ZU($gain) } und { ZU($promotion) }
    .end = { END($gain) } und { END($promotion) }
gain-at-a-price = { $gain } (kostet aber { $given })
    .inf = { INF($gain) } (kostet aber { $given })
    .zu = { ZU($gain) } (das kostet aber { $given })
    .end = { END($gain) } (aber { $given } kostet)
gain-but-they-promote = { $gain } (allerdings geht ein feindlicher Bauer durch)
    .inf = { INF($gain) } (allerdings geht ein feindlicher Bauer durch)
    .zu = { ZU($gain) } (allerdings geht ein feindlicher Bauer durch)
    .end = { END($gain) } (allerdings geht ein feindlicher Bauer durch)
lets-gain = erlaubt es { DAT($side) }, { ZU($gain) }
    .inf = es { DAT($side) } erlauben, { ZU($gain) }
    .end = es { DAT($side) } erlaubt, { ZU($gain) }

## Results. .meist and .meistend say that most lines go so. .worin starts a clause about the ending.

leads-to = führt zu { DAT($feature) }
    .inf = zu { DAT($feature) } führen
    .meist = führt meist zu { DAT($feature) }
    .worin =
        { ID($feature) ->
            [queens-off] in der
           *[other] in dem
        }
    .meistend = meist zu { DAT($feature) } führt
    .end = zu { DAT($feature) } führt
leaves-with = beschert { DAT($owner) } { $feature }
    .inf = { DAT($owner) } { $feature } bescheren
    .meist = beschert { DAT($owner) } meist { $feature }
    .meistend = { DAT($owner) } meist { $feature } beschert
    .end = { DAT($owner) } { $feature } beschert
gives = verschafft { DAT($owner) } { $feature }
    .inf = { DAT($owner) } { $feature } verschaffen
    .meist = verschafft { DAT($owner) } meist { $feature }
    .meistend = { DAT($owner) } meist { $feature } verschafft
    .end = { DAT($owner) } { $feature } verschafft

## What most lines bring.

tends-to-cost = kostet { AKK($loser) } meist Material
    .end = { AKK($loser) } meist Material kostet
tends-to-win = gewinnt meist Material
    .end = meist Material gewinnt
lets-keep = belässt { DAT($owner) } { $feature }
    .end = { DAT($owner) } { $feature } belässt
steers-clear-of = vermeidet { $feature }
    .end = { $feature } vermeidet
gains =
    { ID($feature) ->
        [bishop-pair] sichert
       *[other] sorgt für
    } { $feature }
    .end =
        { ID($feature) ->
            [bishop-pair] { $feature } sichert
           *[other] für { $feature } sorgt
        }

## Mates and draws.

is-mate =
    { ID($mate) ->
        [mate] setzt matt
       *[other] ist { $mate }
    }
    .mit =
        { ID($mate) ->
            [mate] mit sofortigem Matt
           *[other] mit Grundreihenmatt
        }
    .end =
        { ID($mate) ->
            [mate] mattsetzt
           *[other] { $mate } ist
        }
forces = erzwingt { $mate }
    .end = { $mate } erzwingt
ends-the-game = beendet die Partie
    .end = die Partie beendet
mates-on-back-rank = setzt auf der Grundreihe matt
    .end = auf der Grundreihe mattsetzt
smothers = gibt ein ersticktes Matt
    .end = ein ersticktes Matt gibt
is-stalemate = führt zum Patt
    .end = zum Patt führt
draws-by = führt zum Remis durch { $rule }
    .mit = mit Remis durch { $rule }
    .end = zum Remis durch { $rule } führt
holds-by-perpetual = hält durch Dauerschach remis
    .mit = mit Remis durch Dauerschach
    .end = durch Dauerschach remis hält
leads-to-locked-draw = führt zum Remis (die Bauern sind festgelegt, und es gibt kein Durchkommen)
    .end = zum Remis führt (die Bauern sind festgelegt, und es gibt kein Durchkommen)
leads-to-wrong-bishop = führt zum Remis (der Läufer kann den König nicht aus der Ecke des Randbauern vertreiben)
    .end = zum Remis führt (der Läufer kann den König nicht aus der Ecke des Randbauern vertreiben)

## What anyone can see.

castles = rochiert
    .end = rochiert
castles-to-safety = bringt den König per Rochade aus dem Zentrum
    .end = den König per Rochade aus dem Zentrum bringt
takes = schlägt { AKK($piece) }
    .end = { AKK($piece) } schlägt
takes-on = schlägt { AKK($piece) } auf { $square }
    .end = { AKK($piece) } auf { $square } schlägt
takes-back = schlägt zurück
    .end = zurückschlägt
takes-in-return = schlägt im Gegenzug { AKK($piece) }
    .end = im Gegenzug { AKK($piece) } schlägt
takes-undefended = schlägt { DEN($piece) } ungedeckt{ EN($piece) } { OBL($piece) }
    .end = { DEN($piece) } ungedeckt{ EN($piece) } { OBL($piece) } schlägt
takes-outnumbered =
    schlägt { ID($piece) ->
        [queen] die { E($contest) }
       *[other] den { EN($contest) }
    } { OBL($piece) }
    .end =
        { ID($piece) ->
            [queen] die { E($contest) }
           *[other] den { EN($contest) }
        } { OBL($piece) } schlägt
outnumbers = schlägt auf dem { EN($contest) } Feld { $square }
    .end = auf dem { EN($contest) } Feld { $square } schlägt
queens-the-pawn = führt den Bauern zur Dame
    .self = geht zur Dame
    .end = den Bauern zur Dame führt
promotes-to = wandelt in { EINEN($piece) } { OBL($piece) } um
    .end = in { EINEN($piece) } { OBL($piece) } umwandelt
gives-check = gibt { $check }
    .mit = mit { $check }
    .end = { $check } gibt
chases-king = jagt den König mit Schachgeboten
    .end = den König mit Schachgeboten jagt
steps-out-of-check = weicht dem Schach aus
    .end = dem Schach ausweicht
blocks-the-check = pariert das Schach durch Dazwischenziehen
    .end = das Schach durch Dazwischenziehen pariert
escapes = entzieht sich dem Angriff
    .end = sich dem Angriff entzieht
gets-away = zieht { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } weg
    .end = { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } wegzieht

## Attacks and tactics.

attacks = greift { $targets } an
    .mit = mit Angriff auf { $targets }
    .end = { $targets } angreift
forks = nimmt { $targets } in die Gabel
    .mit = mit einer Gabel auf { $targets }
    .end = { $targets } in die Gabel nimmt
skewers = spießt { $targets } auf
    .mit = mit einem Spieß gegen { $targets }
    .end = { $targets } aufspießt
pins = fesselt { $pinned } an { AKK($behind) }
    .end = { $pinned } an { AKK($behind) } fesselt
exploits-pin = nutzt die Fesselung { GEN($pinned) } an { AKK($behind) } aus
    .end = die Fesselung { GEN($pinned) } an { AKK($behind) } ausnutzt
attacks-pinned = greift { $pinned } an, { DER($pinned) } an { AKK($behind) } gefesselt ist
    .open = { attacks-pinned },
    .end = { $pinned } angreift, { DER($pinned) } an { AKK($behind) } gefesselt ist
    .endopen = { attacks-pinned.end },
uncovers-attack =
    löst einen Abzugsangriff { GEN($piece) } auf { ID($target) ->
        [the-piece] { FEIND($target) }
       *[other] { $target }
    } aus
    .mit =
        mit einem Abzugsangriff { GEN($piece) } auf { ID($target) ->
            [the-piece] { FEIND($target) }
           *[other] { $target }
        }
    .end =
        einen Abzugsangriff { GEN($piece) } auf { ID($target) ->
            [the-piece] { FEIND($target) }
           *[other] { $target }
        } auslöst
uncovers-check = gibt Abzugsschach durch { AKK($piece) }
    .end = Abzugsschach durch { AKK($piece) } gibt
attacks-and-uncovers = greift { $direct } an und { uncovers-attack }
    .open = greift { $direct } an, { uncovers-attack }
    .end = { $direct } angreift und { uncovers-attack.end }
    .endopen = { $direct } angreift, { uncovers-attack.end }
traps = fängt { $target }
    .end = { $target } fängt
removes-defender = beseitigt den Verteidiger { GEN($target) }
    .end = den Verteidiger { GEN($target) } beseitigt
deflects = lenkt { AKK($piece) } von der Deckung des Feldes { $square } ab
    .end = { AKK($piece) } von der Deckung des Feldes { $square } ablenkt
lures = lockt { AKK($piece) } nach { $square }
    .end = { AKK($piece) } nach { $square } lockt
interferes = schneidet { $target } von der Deckung durch { AKK($piece) } ab
    .end = { $target } von der Deckung durch { AKK($piece) } abschneidet
x-rays = unterstützt den Abtausch durch Röntgenwirkung
    .end = den Abtausch durch Röntgenwirkung unterstützt
comes-between = kommt als Zwischenzug vor dem Zurückschlagen auf { $square }
    .self = macht vor dem Zurückschlagen auf { $square } einen Zwischenzug
    .end = als Zwischenzug vor dem Zurückschlagen auf { $square } kommt
eyes = nimmt { $target } ins Visier
    .end = { $target } ins Visier nimmt
lines-up-against = schafft eine Gegenüberstellung mit { DAT($target) }
    .self = stellt sich { DAT($target) } gegenüber
    .end = eine Gegenüberstellung mit { DAT($target) } schafft
presses = erhöht den Druck auf { $target }
    .end = den Druck auf { $target } erhöht
threatens = droht { $threat }
    .mit = mit der Drohung { $threat }
    .end = { $threat } droht
threatens-mate = droht Matt durch { $threat }
    .mit = mit Mattdrohung durch { $threat }
    .end = Matt durch { $threat } droht
threatens-gain = droht, mit { $threat } { ZU($gain) }
    .end = mit { $threat } { ZU($gain) } droht
threatens-to-trap = droht, { $target } mit { $threat } zu fangen
    .end = { $target } mit { $threat } zu fangen droht
meets-the-threat = pariert die Drohung { $threat }
    .end = die Drohung { $threat } pariert

## Trades.

trades = tauscht die { PL($piece) }
    .end = die { PL($piece) } tauscht
trades-off = tauscht { AKK($piece) } auf { $square } ab
    .end = { AKK($piece) } auf { $square } abtauscht
offers-trade = bietet den { TAUSCH($piece) } an
    .end = den { TAUSCH($piece) } anbietet
avoids-trade = vermeidet den Abtausch gegen einen Springer
    .end = den Abtausch gegen einen Springer vermeidet
simplifies = vereinfacht bei Materialvorteil die Stellung
    .end = bei Materialvorteil die Stellung vereinfacht

## Care for its own pieces.

defends = verteidigt { $own }
    .end = { $own } verteidigt
shields = schirmt { $own } ab
    .end = { $own } abschirmt
unpins = entfesselt { $own }
    .end = { $own } entfesselt
supports = deckt { $own }
    .end = { $own } deckt
frees = befreit { $own }
    .end = { $own } befreit
leaves-to-be-taken = lässt { $own } einstehen
    .end = { $own } einstehen lässt

## The kings.

aims-at = zielt auf das Feld { $square } neben dem König
    .end = auf das Feld { $square } neben dem König zielt
nears-king = verstärkt den Königsangriff
    .self = schaltet sich in den Königsangriff ein
    .end = den Königsangriff verstärkt
strips-king = reißt den Bauernschutz des Königs auf
    .end = den Bauernschutz des Königs aufreißt
storms-at = soll durch den Angriff auf { $target } Linien zum König öffnen
    .end = durch den Angriff auf { $target } Linien zum König öffnen soll
storms = leitet einen Bauernsturm gegen den König ein
    .end = einen Bauernsturm gegen den König einleitet
stops-castling = stört { POSSAKK($enemy) } König, bevor er rochieren kann
    .open = { stops-castling },
    .end = { POSSAKK($enemy) } König stört, bevor er rochieren kann
    .endopen = { stops-castling.end },
bars-castling = hindert { AKK($enemy) } an der kurzen Rochade
    .end = { AKK($enemy) } an der kurzen Rochade hindert
guards-back-rank = deckt die Grundreihe
    .end = die Grundreihe deckt
leaves-back-rank = verlässt die Grundreihe
    .end = die Grundreihe verlässt
steps-off-line = verlässt die Wirkungslinie { GEN($by) }
    .end = die Wirkungslinie { GEN($by) } verlässt

## Passed pawns and endings.

takes-passer = beseitigt { $passer }
    .end = { $passer } beseitigt
hunts-passer = macht Jagd auf { $passer }
    .end = Jagd auf { $passer } macht
makes-passer = bildet einen Freibauern auf der { $file }-Linie
    .end = einen Freibauern auf der { $file }-Linie bildet
breaks-through = schafft per Durchbruch einen Freibauern
    .end = per Durchbruch einen Freibauern schafft
outruns-king = schickt einen Bauern los, den der König nicht mehr einholt
    .open = { outruns-king },
    .end = einen Bauern losschickt, den der König nicht mehr einholt
    .endopen = { outruns-king.end },
pushes-passer = treibt den Freibauern voran
    .end = den Freibauern vorantreibt
runs-out-of-reach = läuft dem König uneinholbar davon
    .end = dem König uneinholbar davonläuft
advances = rückt vor
    .end = vorrückt
blockades = blockiert { $passer }
    .end = { $passer } blockiert
comes-to-stop = führt den König zur Abwehr { GEN($passer) } heran
    .self = eilt zur Abwehr { GEN($passer) } herbei
    .end = den König zur Abwehr { GEN($passer) } heranführt
holds-back = hält { $passer } auf
    .end = { $passer } aufhält
escorts = unterstützt { $passer }
    .end = { $passer } unterstützt
gains-opposition = gewinnt die Opposition
    .end = die Opposition gewinnt
approaches = nimmt Kurs auf { $target }
    .end = Kurs auf { $target } nimmt
king-advances = führt den König nach vorn ins Spiel
    .self = rückt vor und greift ins Spiel ein
    .end = den König nach vorn ins Spiel führt

## Quiet play.

opens-file = öffnet die { $file }-Linie
    .end = die { $file }-Linie öffnet
opens-file-at-king = öffnet die { $file }-Linie gegen den König
    .end = die { $file }-Linie gegen den König öffnet
takes-file = besetzt die { $file }-Linie
    .end = die { $file }-Linie besetzt
doubles-on-file = verdoppelt die Türme auf der { $file }-Linie
    .end = die Türme auf der { $file }-Linie verdoppelt
gets-long-diagonal = sichert dem Läufer die lange Diagonale
    .end = dem Läufer die lange Diagonale sichert
settles-on-outpost = besetzt den Vorposten { $square }
    .end = den Vorposten { $square } besetzt
challenges = setzt den Hebel gegen { $target } an
    .end = den Hebel gegen { $target } ansetzt
invades = besetzt das Einbruchsfeld { $square }
    .self = dringt auf { $square } ein
    .end = das Einbruchsfeld { $square } besetzt
shuts-in = sperrt { $target } ein
    .end = { $target } einsperrt
closes-position = schließt die Stellung
    .end = die Stellung schließt
claims-centre = besetzt das Zentrum
    .end = das Zentrum besetzt
prepares = bereitet { $next } vor
    .end = { $next } vorbereitet
develops = entwickelt { AKK($piece) }
    .end = { AKK($piece) } entwickelt
centralises = zentralisiert { AKK($piece) }
    .end = { AKK($piece) } zentralisiert
activates = aktiviert { AKK($piece) }
    .end = { AKK($piece) } aktiviert
gains-space = gewinnt Raum
    .mit = mit Raumgewinn
    .end = Raum gewinnt
heads-for = nimmt Kurs auf { $square }
    .end = Kurs auf { $square } nimmt
covers = kontrolliert { $square }
    .end = { $square } kontrolliert

## What a mistake does wrong. $line must come last, so its verb has no separable prefix.

allows = erlaubt { $line }
allows-attack = erlaubt einen Angriff auf { $king }
    .zudem = Zudem erlaubt der Zug einen Angriff auf { $king }
misses = verpasst { $line }
    .zudem = Zudem verpasst der Zug { $line }
misses-attack = verpasst einen Angriff auf { $king }
    .zudem = Zudem verpasst der Zug einen Angriff auf { $king }
ignores-threat = erlaubt weiterhin { $line }
walks-into = läuft in { $line }
gives-tempo = erlaubt { $reply } mit Tempogewinn durch Angriff auf { AKK($piece) }
unguards = zieht { AKK($piece) } weg, { DER($piece) } { $square } gedeckt hat
abandons = zieht { AKK($piece) } weg, { DER($piece) } { $own } gedeckt hat
leaves-loose = lässt { $own } ungedeckt
leaves-hanging = lässt { $own } hängen
leaves-outnumbered = lässt { $own } stehen, obwohl { ER($own) } { $contest } ist
leaves-attacked = lässt { $own } einstehen
leaves-it-hanging = lässt { IHN($piece) } hängen
leaves-it-outnumbered = lässt { IHN($piece) } stehen, obwohl { ER($piece) } { $contest } ist
leaves-it-attacked = lässt { IHN($piece) } einstehen
saves-one = rettet { AKK($piece) }, lässt aber { $own } einstehen
steps-into-contest = stellt { AKK($piece) } auf ein Feld, auf dem { ER($piece) } { $contest } ist
steps-into-capture = stellt { AKK($piece) } auf ein Feld, auf dem { IHN($piece) } { NOM($by) } schlagen kann
takes-well-guarded = schlägt { EINEN($piece) } { TIMES($guards) } gedeckt{ EN($piece) } { OBL($piece) }
takes-guarded = schlägt { EINEN($piece) } { VON($by) } gedeckt{ EN($piece) } { OBL($piece) }
opens-between-queens = öffnet die Linie zwischen den Damen
exposes = setzt { $own } dem Angriff { GEN($by) } aus
opens-line = öffnet { DAT($by) } den Weg nach { $square }
cuts-off = unterbricht die Deckung von { $square } durch { $guard }
pins-itself = stellt { AKK($piece) } in eine Fesselung an { AKK($behind) }
lines-up = stellt { AKK($piece) } auf eine Linie mit { DAT($by) }
releases-pin = hebt die Fesselung { GEN($target) } auf
takes-flight = verstellt dem König das Fluchtfeld { $square }
walks-out = führt den König ins Freie
loosens = lockert den Bauernschutz des Königs
castles-into-storm = rochiert in einen Bauernsturm hinein
gives-up-castling = gibt das Rochaderecht auf
enters-pawn-ending = wickelt ins Bauernendspiel ab
gives-for = gibt { $given } für { $won }
gives-up-for = gibt { EINEN($gives) } { OBL($gives) } für { EINEN($takes) } { OBL($takes) } her
makes-trade = tauscht { $trade }
allows-trade = erlaubt den Tausch { GEN($trade) }
releases-tension = löst die Bauernspannung auf
doubles-own-pawns = verdoppelt die eigenen { $file }-Bauern
isolates-own-pawn = isoliert den eigenen { $file }-Bauern
weakens-own-pawns = schwächt die eigene Bauernstruktur
takes-knight-square = nimmt dem Springer sein bestes Feld
grabs-pawn = geht auf Bauernraub
too-slow = ist zu langsam
blocks-own-pawn = verstellt den { $file }-Bauern und den Läufer dahinter
sidelines = stellt { AKK($piece) } auf ein passives Feld
loses-time =
    kostet ein Tempo, obwohl noch { $number } { TIMES($number) ->
        [einmal] Figur unentwickelt ist
       *[other] Figuren unentwickelt sind
    }
empty-check = gibt ein nutzloses Schach
only-chases = vertreibt lediglich { $target }
leaves-the-square = lässt { $passer } dem König davonlaufen
strays = führt { VON($target) } weg
unblocks = hebt die Blockade { GEN($passer) } auf
still-lets-promote = lässt immer noch eine Umwandlung zu
    .end = immer noch eine Umwandlung zulässt

## How a move meets the other side's idea.

takes-first = schlägt zuerst { $target } und verhindert so { $blow }
    .open = schlägt zuerst { $target }, verhindert so { $blow }
    .end = zuerst { $target } schlägt und so { $blow } verhindert
    .endopen = zuerst { $target } schlägt, so { $blow } verhindert
removes-helper = beseitigt { $target } und entzieht { $blow } damit die Grundlage
    .open = beseitigt { $target }, entzieht { $blow } damit die Grundlage
    .end = { $target } beseitigt und { $blow } damit die Grundlage entzieht
    .endopen = { $target } beseitigt, { $blow } damit die Grundlage entzieht
removes-attacker = schlägt { $target }, { DER($target) } { $own } angegriffen hat
    .open = { removes-attacker },
    .end = { $target } schlägt, { DER($target) } { $own } angegriffen hat
    .endopen = { removes-attacker.end },
saves = bringt { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } in Sicherheit
    .end = { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } in Sicherheit bringt
trades-off-attacked = tauscht { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } ab
    .end = { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } abtauscht
blocks-line = verstellt { DAT($piece) } den Weg nach { $square }
    .end = { DAT($piece) } den Weg nach { $square } verstellt
lets-guard = sorgt dafür, dass { NOM($piece) } das Feld { $square } gegen { $blow } deckt
    .open = { lets-guard },
    .end = dafür sorgt, dass { NOM($piece) } das Feld { $square } gegen { $blow } deckt
    .endopen = { lets-guard.end },
stops-advance = verhindert den Bauernvorstoß nach { $square }
    .end = den Bauernvorstoß nach { $square } verhindert
holds-back-advance = hemmt den Bauernvorstoß nach { $square }
    .end = den Bauernvorstoß nach { $square } hemmt
guards = deckt { $square }
    .end = { $square } deckt
guards-stopping = deckt { $square } und verhindert so { $blow }
    .open = deckt { $square }, verhindert so { $blow }
    .end = { $square } deckt und so { $blow } verhindert
    .endopen = { $square } deckt, so { $blow } verhindert
guards-against = deckt { $square } gegen { $blow }
    .end = { $square } gegen { $blow } deckt
escapes-checks = lässt den König den Schachgeboten entkommen
    .end = den König den Schachgeboten entkommen lässt
avoids-fork = entzieht { AKK($piece) } der Gabel durch { $blow }
    .end = { AKK($piece) } der Gabel durch { $blow } entzieht
bars-pawn = versperrt dem feindlichen Bauern den Weg nach { $square }
    .end = dem feindlichen Bauern den Weg nach { $square } versperrt
screens = schirmt { $own } gegen { DEN($piece) } feindlich{ EN($piece) } { OBL($piece) } ab
    .end = { $own } gegen { DEN($piece) } feindlich{ EN($piece) } { OBL($piece) } abschirmt
leaves-line = zieht { AKK($piece) } aus der Wirkungslinie { GEN($by) }
    .end = { AKK($piece) } aus der Wirkungslinie { GEN($by) } zieht
gives-retreat = verschafft { DAT($own) } das Rückzugsfeld { $square }
    .end = { DAT($own) } das Rückzugsfeld { $square } verschafft
avoids-mate = bewahrt den König vor dem Mattnetz
    .end = den König vor dem Mattnetz bewahrt
withdraws = bringt { $own } rechtzeitig in Sicherheit
    .end = { $own } rechtzeitig in Sicherheit bringt
gets-out-of-reach = bringt { AKK($piece) } vor { $blow } in Sicherheit
    .end = { AKK($piece) } vor { $blow } in Sicherheit bringt
makes-room = räumt { $square } für den König
    .end = { $square } für den König räumt
leaves-no-time = lässt keine Zeit für { $blow }
    .end = keine Zeit für { $blow } lässt
restarts-count = setzt die Zählung für die 50-Züge-Regel zurück
    .end = die Zählung für die 50-Züge-Regel zurücksetzt
avoids-repetition = vermeidet die Stellungswiederholung
    .end = die Stellungswiederholung vermeidet
can-meet = hält gegen { $blow } die Antwort { $answer } bereit
    .end = gegen { $blow } die Antwort { $answer } bereithält
meets-with =
    beantwortet { $blow } mit { ID($line) ->
        [line-winning] { ASIDE($line) }
       *[other] { $line }
    }
    .end =
        { $blow } mit { ID($line) ->
            [line-winning] { ASIDE($line) }
           *[other] { $line }
        } beantwortet
opens-own-line = macht { DAT($piece) } den Weg frei
    .end = { DAT($piece) } den Weg freimacht
gets-there-first = kommt der Gegenseite zuvor
    .end = der Gegenseite zuvorkommt
steps-away = weicht aus
    .end = ausweicht
stays-out-of-mate = geht dem Matt aus dem Weg
    .end = dem Matt aus dem Weg geht

## What a move keeps, where the mistake gave it up.

keeps-off-line = hält { AKK($piece) } aus der Wirkungslinie { GEN($by) } heraus
    .end = { AKK($piece) } aus der Wirkungslinie { GEN($by) } heraushält
keeps-out-of-pin = erspart { DAT($piece) } die Fesselung
    .end = { DAT($piece) } die Fesselung erspart
keeps-pawns = hält die Bauernstruktur intakt
    .end = die Bauernstruktur intakt hält
keeps-guard = erhält die Deckung von { $square } durch { AKK($piece) } aufrecht
    .end = die Deckung von { $square } durch { AKK($piece) } aufrechterhält
keeps-shut = versperrt { DAT($piece) } weiterhin den Weg nach { $square }
    .end = { DAT($piece) } weiterhin den Weg nach { $square } versperrt
keeps-safe = bringt { AKK($piece) } nicht in Gefahr
    .end = { AKK($piece) } nicht in Gefahr bringt
keeps-queens = behält die Damen auf dem Brett
    .end = die Damen auf dem Brett behält
keeps-tension = erhält die Spannung aufrecht
    .end = die Spannung aufrechterhält
keeps-piece = behält { AKK($piece) } auf dem Brett
    .end = { AKK($piece) } auf dem Brett behält
keeps-closed = hält die { $file }-Linie geschlossen
    .end = die { $file }-Linie geschlossen hält
keeps-king-back = hält den König zurück
    .end = den König zurückhält
keeps-cover = bewahrt den Bauernschutz des Königs
    .end = den Bauernschutz des Königs bewahrt
stays-in-the-square = hält den König im Quadrat { GEN($passer) }
    .end = den König im Quadrat { GEN($passer) } hält
