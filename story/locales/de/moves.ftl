### Deeds: what a move does, as the predicate of a main clause, with the verb first.
### The subject is a move, "das" or the piece that moves, so a deed must suit all three.
### "feindlich" is the enemy of whoever moves, and "gegnerisch" is only ever the reader's opponent.
###
### Only some deeds have the forms below. A message picks those by ID, so add to its list too.
###   .open   stands before "und" and another deed (both)
###   .mit    follows a move, as in "Df6 mit der Drohung Da1#" (line-which)
###   .end    has the verb last (line-which)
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
        [storms-at] { OPEN($first) } und
        [where] { OPEN($first) } und
        [as-undefended] { OPEN($first) } und
        [as-outnumbered] { OPEN($first) } und
       *[other]
            { $first }{ ID($second) ->
                [both] ,
                [takes-first] ,
                [removes-helper] ,
                [guards-stopping] ,
               *[other] {" "}und
            }
    } { $second }
    .open = { $first }, { $second }
can = kann { INF($deed) }
    .end = { INF($deed) } kann
    .worin = { WORIN($deed) }
can-still = kann immer noch { INF($deed) }
tends-to = { MEIST($deed) }
with-line = { $deed } ({ $moves })
with-line-begun = { $deed } ({ $moves } usw.)
as-undefended = { $deed }, da { $square } ungedeckt ist
    .open = { as-undefended },
as-outnumbered = { $deed }, da { $square } { $contest } ist
    .open = { as-outnumbered },
where = { $deed }, { WORIN($deed) } { END($clause) }
    .open = { where },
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
and-checks-back = { $deed } und gibt selbst { $check }

## Gains. All have an infinitive. What is won also has .zu and .end.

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
costs-at-least = kostet { AKK($loser) } mindestens { $loot }
    .inf = { AKK($loser) } mindestens { $loot } kosten
costs-its-side = kostet { $loot }
    .inf = { $loot } kosten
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

## Results. .meist says that most lines go so, and .worin starts a clause about the ending.

leads-to = führt zu { DAT($feature) }
    .inf = zu { DAT($feature) } führen
    .meist = führt meist zu { DAT($feature) }
    .worin =
        { ID($feature) ->
            [queens-off] in der
           *[other] in dem
        }
leaves-with = beschert { DAT($owner) } { $feature }
    .inf = { DAT($owner) } { $feature } bescheren
    .meist = beschert { DAT($owner) } meist { $feature }
gives = verschafft { DAT($owner) } { $feature }
    .inf = { DAT($owner) } { $feature } verschaffen
    .meist = verschafft { DAT($owner) } meist { $feature }

## What most lines bring.

tends-to-cost = kostet { AKK($loser) } meist Material
tends-to-win = gewinnt meist Material
lets-keep = lässt { AKK($owner) } { $feature } behalten
steers-clear-of = vermeidet { $feature }
gains =
    { ID($feature) ->
        [bishop-pair] sichert
       *[other] sorgt für
    } { $feature }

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
forces = erzwingt { $mate }
    .end = { $mate } erzwingt
ends-the-game = beendet die Partie
mates-on-back-rank = setzt auf der Grundreihe matt
smothers = gibt ein ersticktes Matt
is-stalemate = führt zum Patt
draws-by = führt zum Remis durch { $rule }
    .mit = mit Remis durch { $rule }
holds-by-perpetual = hält remis durch Dauerschach
    .mit = mit Remis durch Dauerschach
leads-to-locked-draw = führt zum Remis (die Bauern sind blockiert, und nichts kann eindringen)
leads-to-wrong-bishop = führt zum Remis (der Läufer kann den König nicht aus der Ecke des Randbauern vertreiben)

## What anyone can see.

castles = rochiert
castles-to-safety = bringt den König per Rochade aus dem Zentrum
takes = schlägt { AKK($piece) }
takes-on = schlägt { AKK($piece) } auf { $square }
    .end = { AKK($piece) } auf { $square } schlägt
takes-back = schlägt zurück
takes-in-return = schlägt im Gegenzug { AKK($piece) }
takes-undefended = schlägt { DEN($piece) } ungedeckt{ EN($piece) } { OBL($piece) }
takes-outnumbered =
    schlägt { ID($piece) ->
        [queen] die { E($contest) }
       *[other] den { EN($contest) }
    } { OBL($piece) }
outnumbers = schlägt auf dem { EN($contest) } Feld { $square }
queens-the-pawn = führt den Bauern zur Dame
    .self = geht zur Dame
promotes-to = wandelt in { EINEN($piece) } { OBL($piece) } um
gives-check = gibt { $check }
chases-king = jagt den König mit Schachgeboten
steps-out-of-check = weicht dem Schach aus
blocks-the-check = blockt das Schach ab
escapes = entzieht sich dem Angriff
gets-away = zieht { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } weg

## Attacks and tactics.

attacks = greift { $targets } an
    .mit = mit Angriff auf { $targets }
forks = gabelt { $targets }
    .mit = mit einer Gabel gegen { $targets }
skewers = spießt { $targets } auf
    .mit = mit einem Spieß gegen { $targets }
pins = fesselt { $pinned } an { AKK($behind) }
    .end = { $pinned } an { AKK($behind) } fesselt
exploits-pin = nutzt die Fesselung { GEN($pinned) } an { AKK($behind) } aus
attacks-pinned = greift { $pinned } an, { DER($pinned) } an { AKK($behind) } gefesselt ist
    .open = { attacks-pinned },
uncovers-attack = eröffnet einen Abzugsangriff { GEN($piece) } auf { $target }
    .mit = mit einem Abzugsangriff { GEN($piece) } auf { $target }
uncovers-check = gibt Abzugsschach durch { AKK($piece) }
attacks-and-uncovers = greift { $direct } an und eröffnet einen Abzugsangriff { GEN($piece) } auf { $target }
traps = fängt { $target }
removes-defender = beseitigt den Verteidiger { GEN($target) }
deflects = lenkt { AKK($piece) } von der Deckung des Feldes { $square } ab
lures = lockt { AKK($piece) } nach { $square }
interferes = schneidet { $target } von der Deckung durch { AKK($piece) } ab
x-rays = stützt den Abtausch per Röntgenwirkung
comes-between = kommt als Zwischenzug vor dem Zurückschlagen auf { $square }
    .self = macht vor dem Zurückschlagen auf { $square } einen Zwischenzug
eyes = nimmt { $target } ins Visier
lines-up-against = schafft eine Gegenüberstellung mit { DAT($target) }
    .self = stellt sich { DAT($target) } gegenüber
presses = erhöht den Druck auf { $target }
threatens = droht { $threat }
    .mit = mit der Drohung { $threat }
threatens-mate = droht Matt durch { $threat }
    .mit = mit Mattdrohung durch { $threat }
threatens-gain = droht mit { $threat } { ZU($gain) }
threatens-to-trap = droht { $target } mit { $threat } zu fangen
meets-the-threat = pariert die Drohung { $threat }

## Trades.

trades = tauscht die { PL($piece) }
trades-off = tauscht { AKK($piece) } auf { $square } ab
offers-trade = bietet den Tausch der { PL($piece) } an
avoids-trade = vermeidet den Abtausch gegen einen Springer
simplifies = vereinfacht bei Materialvorteil

## Care for its own pieces.

defends = verteidigt { $own }
shields = schirmt { $own } ab
unpins = entfesselt { $own }
supports = deckt { $own }
frees = befreit { $own }
leaves-to-be-taken = lässt { $own } zum Schlagen stehen

## The kings.

aims-at = zielt auf das Feld { $square } neben dem König
nears-king = verstärkt den Königsangriff
    .self = schaltet sich in den Königsangriff ein
strips-king = reißt den Bauernschutz des Königs auf
storms-at = greift { $target } an, um Linien zum König zu öffnen
    .open = { storms-at },
storms = leitet einen Bauernsturm gegen den König ein
stops-castling = stört { POSSAKK($enemy) } König noch vor der Rochade auf
bars-castling = hindert { AKK($enemy) } an der kurzen Rochade
guards-back-rank = deckt die Grundreihe
leaves-back-rank = verlässt die Grundreihe
steps-off-line = verlässt die Wirkungslinie { GEN($by) }

## Passed pawns and endings.

takes-passer = beseitigt { $passer }
    .end = { $passer } beseitigt
hunts-passer = macht Jagd auf { $passer }
makes-passer = bildet einen Freibauern auf der { $file }-Linie
breaks-through = schafft per Durchbruch einen Freibauern
outruns-king = lässt einen Bauern dem König uneinholbar davonlaufen
pushes-passer = treibt den Freibauern voran
runs-out-of-reach = läuft dem König uneinholbar davon
advances = rückt vor
blockades = blockiert { $passer }
comes-to-stop = führt den König zur Abwehr { GEN($passer) } heran
    .self = eilt zur Abwehr { GEN($passer) } herbei
holds-back = hält { $passer } auf
escorts = unterstützt { $passer }
gains-opposition = gewinnt die Opposition
approaches = nimmt Kurs auf { $target }
king-advances = führt den König nach vorn ins Spiel
    .self = rückt vor und greift ins Spiel ein

## Quiet play.

opens-file = öffnet die { $file }-Linie
opens-file-at-king = öffnet die { $file }-Linie gegen den König
takes-file = besetzt die { $file }-Linie
doubles-on-file = verdoppelt auf der { $file }-Linie
gets-long-diagonal = sichert dem Läufer die lange Diagonale
settles-on-outpost = besetzt den Vorposten { $square }
challenges = setzt den Hebel gegen { $target } an
invades = besetzt das Einbruchsfeld { $square }
    .self = dringt auf { $square } ein
shuts-in = sperrt { $target } ein
closes-position = schließt die Stellung
claims-centre = besetzt das Zentrum
prepares = bereitet { $next } vor
develops = entwickelt { AKK($piece) }
centralises = zentralisiert { AKK($piece) }
activates = aktiviert { AKK($piece) }
gains-space = gewinnt Raum
    .mit = mit Raumgewinn
heads-for = nimmt Kurs auf { $square }
covers = kontrolliert { $square }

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
leaves-outnumbered = lässt { $own } { $contest } stehen
leaves-attacked = lässt { $own } einstehen
leaves-it-hanging = lässt { IHN($piece) } hängen
leaves-it-outnumbered = lässt { IHN($piece) } { $contest } stehen
leaves-it-attacked = lässt { IHN($piece) } einstehen
saves-one = rettet { AKK($piece) }, lässt aber { $own } einstehen
steps-into-contest = stellt { AKK($piece) } auf ein Feld, auf dem { ER($piece) } { $contest } ist
steps-into-capture = stellt { AKK($piece) } auf ein Feld, auf dem { IHN($piece) } { NOM($by) } schlagen kann
takes-well-guarded = schlägt { EINEN($piece) } { TIMES($guards) } gedeckt{ EN($piece) } { OBL($piece) }
takes-guarded = schlägt { EINEN($piece) } { OBL($piece) }, { DER($piece) } durch { $by } gedeckt ist
opens-between-queens = öffnet die Linie zwischen den Damen
exposes = setzt { $own } dem Angriff { GEN($by) } aus
opens-line = öffnet { DAT($by) } den Weg nach { $square }
cuts-off = unterbricht die Deckung von { $square } durch { $guard }
pins-itself = stellt { AKK($piece) } in eine Fesselung an { AKK($behind) }
lines-up = stellt { AKK($piece) } auf eine Linie mit { DAT($by) }
releases-pin = hebt die Fesselung { GEN($target) } auf
takes-flight = verstellt dem König das Fluchtfeld { $square }
walks-out = führt den König ins freie Feld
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
    verbraucht ein Tempo, obwohl noch { $number } { TIMES($number) ->
        [einmal] Figur unentwickelt ist
       *[other] Figuren unentwickelt sind
    }
empty-check = gibt ein nutzloses Schach
only-chases = jagt nur { $target }
leaves-the-square = lässt { $passer } dem König davonlaufen
strays = entfernt sich von { DAT($target) }
unblocks = hebt die Blockade { GEN($passer) } auf
still-lets-promote = lässt immer noch eine Bauernumwandlung zu

## How a move meets the other side's idea.

takes-first = schlägt zuerst { $target } und verhindert so { $blow }
    .open = schlägt zuerst { $target }, verhindert so { $blow }
removes-helper = beseitigt { $target } und entzieht { $blow } damit die Grundlage
    .open = beseitigt { $target }, entzieht { $blow } damit die Grundlage
removes-attacker = schlägt { $target }, { DER($target) } { $own } angegriffen hat
    .open = { removes-attacker },
saves = bringt { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } in Sicherheit
trades-off-attacked = tauscht { DEN($piece) } angegriffen{ EN($piece) } { OBL($piece) } ab
blocks-line = verstellt { DAT($piece) } den Weg nach { $square }
lets-guard = lässt { AKK($piece) } das Feld { $square } gegen { $blow } decken
stops-advance = verhindert den Bauernvorstoß nach { $square }
holds-back-advance = hemmt den Bauernvorstoß nach { $square }
guards = deckt { $square }
guards-stopping = deckt { $square } und verhindert so { $blow }
    .open = deckt { $square }, verhindert so { $blow }
guards-against = deckt { $square } gegen { $blow }
escapes-checks = lässt den König den Schachgeboten entkommen
avoids-fork = entzieht { AKK($piece) } der Gabel durch { $blow }
bars-pawn = blockiert den Vorstoß des feindlichen Bauern nach { $square }
screens = schirmt { $own } gegen { DEN($piece) } feindlich{ EN($piece) } { OBL($piece) } ab
leaves-line = zieht { AKK($piece) } aus der Wirkungslinie { GEN($by) }
gives-retreat = verschafft { DAT($own) } das Rückzugsfeld { $square }
avoids-mate = hält den König aus dem Mattnetz heraus
withdraws = bringt { $own } rechtzeitig in Sicherheit
gets-out-of-reach = bringt { AKK($piece) } außer Reichweite von { $blow }
makes-room = räumt { $square } für den König
leaves-no-time = lässt keine Zeit für { $blow }
restarts-count = lässt die Zählung der 50 Züge neu beginnen
avoids-repetition = vermeidet die Stellungswiederholung
can-meet = hält gegen { $blow } die Antwort { $answer } bereit
meets-with =
    beantwortet { $blow } mit { ID($line) ->
        [line-winning] { ASIDE($line) }
       *[other] { $line }
    }
opens-own-line = macht { DAT($piece) } den Weg frei
gets-there-first = ist zuerst da
steps-away = weicht aus
stays-out-of-mate = geht dem Matt aus dem Weg

## What a move keeps, where the mistake gave it up.

keeps-off-line = hält { AKK($piece) } aus der Wirkungslinie { GEN($by) } heraus
keeps-out-of-pin = hält { AKK($piece) } aus der Fesselung heraus
keeps-pawns = hält die Bauernstruktur intakt
keeps-guard = hält { $square } durch { AKK($piece) } gedeckt
keeps-shut = hält { DAT($piece) } den Weg nach { $square } versperrt
keeps-safe = hält { AKK($piece) } außer Gefahr
keeps-queens = behält die Damen auf dem Brett
keeps-tension = hält die Spannung aufrecht
keeps-piece = behält { AKK($piece) } auf dem Brett
keeps-closed = hält die { $file }-Linie geschlossen
keeps-king-back = lässt den König hinten
keeps-cover = bewahrt den Bauernschutz des Königs
stays-in-the-square = hält den König im Quadrat { GEN($passer) }
