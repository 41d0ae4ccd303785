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

## Labels. These must be plain text, with no braces.

page-white = Weiß
page-black = Schwarz
page-games = Partien
page-statistics = Statistik
page-puzzles = Aufgaben
page-accuracy = Genauigkeit
page-start = Anfang
page-nothing = Es gibt nichts anzuzeigen.
page-choose = Wähle einen markierten Zug, um die Erklärung dazu zu sehen.
page-no-mistakes = Es gibt keine Fehler zu besprechen.
page-key-moments = Schlüsselmomente
page-other-moments = Weitere Momente
page-highlights = Gute Züge
page-ask-next = Das könntest du als Nächstes fragen
page-back = Zurück
page-forward = Weiter
page-flip = Brett drehen
page-keys = Tasten: ← → Zug für Zug · n, p nächster und voriger Moment · b der bessere Zug · f Brett drehen · Esc zurück zur Partie
page-refuted = Was nicht geht
page-road = Andere Verteidigungen
page-branch = Was in der Praxis versucht wird
page-engine = Die Variante der Engine
page-consequence = Was der Zug gekostet hat
page-correct = Der bessere Zug
page-merit = Was der Zug leistet
page-alternative = Die Alternative
page-won = Gewonnen
page-lost = Verloren
page-drawn = Remis
page-search = Suche
page-search-hint = Spieler, Eröffnung oder Datum
page-any-result = Alle Ergebnisse
page-any-colour = Beide Farben
page-any-speed = Alle Bedenkzeiten
page-any-tactic = Alle Motive
page-games-found = Gefundene Partien:
page-game = Partie
page-result = Ergebnis
page-moments = Momente
page-date = Datum
page-show-more = Mehr anzeigen
page-ultrabullet = Ultrabullet
page-bullet = Bullet
page-blitz = Blitz
page-rapid = Schnellschach
page-classical = Klassisch
page-correspondence = Fernschach
