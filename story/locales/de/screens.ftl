### Headings and labels, in the terminal and on pages.

heading = { CAP($text) }
name-of-user = { $name } (du)
performance = { $name }: { $percent } % Genauigkeit, { $errors }
errors =
    { $blunders ->
        [one] 1 grober Fehler
       *[other] { $blunders } grobe Fehler
    }, { $mistakes } Fehler, { $inaccuracies ->
        [one] 1 Ungenauigkeit
       *[other] { $inaccuracies } Ungenauigkeiten
    }
more-moments =
    --all zeigt { $count ->
        [one] 1 weiteren Moment
       *[other] { $count } weitere Momente
    }.
searched-to = Bis Tiefe { $depth } gerechnet.
no-mistakes = Keine Fehler zu besprechen.

## Notes that follow a defence's moves.

road-is-mated = führt zum Matt
road-loses = verliert mindestens { $net }
road-may-escape = vermeidet vielleicht den Materialverlust
branch-share = etwa { $percent } % spielen so

## Tactics, as headings. The last nine are the themes of composed puzzles.

theme-mate = Matt
theme-fork = Gabeln
theme-hanging-piece = Hängende Figuren
theme-pin = Fesselungen
theme-skewer = Spieße
theme-discovered-attack = Abzugsangriffe
theme-double-check = Doppelschach
theme-trapped-piece = Figurenfang
theme-capturing-defender = Beseitigung des Verteidigers
theme-deflection = Ablenkungen
theme-attraction = Hinlenkungen
theme-interference = Unterbrechungen
theme-x-ray-attack = Röntgenangriffe
theme-intermezzo = Zwischenzüge
theme-sacrifice = Opfer
theme-promotion = Umwandlungen
theme-under-promotion = Unterverwandlungen
theme-back-rank-mate = Grundreihenmatt
theme-smothered-mate = Ersticktes Matt
theme-attacking-withdrawal = Rückzug mit Angriff
theme-knight-on-the-rim = Springer am Rand
theme-sacrifice-to-stalemate = Pattopfer
theme-novotny = Nowotny
theme-unprotected-position = Ungedeckte Stellung
theme-paralysis = Lähmung
theme-bristol = Bristol-Bahnung
theme-king-on-tour = Königswanderung
theme-switchback = Rückkehr

## What helps a player who keeps missing or allowing a tactic.

habit-checks = Prüfe jedes Schachgebot, für beide Seiten.
habit-loose-pieces = Sieh vor jedem Zug nach, welche Figuren angegriffen und ungedeckt sind.
habit-two-targets = Achte auf zwei Ziele, die eine Figur zugleich angreifen kann.
habit-one-line = Achte auf zwei Figuren auf einer Linie, Reihe oder Diagonale.
habit-behind = Sieh nach, was hinter einer Figur steht, die abziehen kann.
habit-way-back = Zähle die Rückzugsfelder einer Figur.
habit-defender = Frage dich, was passiert, wenn ein Verteidiger fehlt.
habit-further = Rechne einen zwingenden Zug einen Schritt weiter, auch wenn er Material kostet.
habit-in-between = Suche vor dem Zurückschlagen nach einem Schach oder einer größeren Drohung.
habit-passed-pawn = Zähle die Züge, die ein Freibauer braucht.
habit-quiet-moves = Prüfe auch die stillen Züge.
