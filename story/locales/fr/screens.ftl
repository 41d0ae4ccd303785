### Headings and labels, in the terminal and on pages.

heading = { CAP($text) }
name-of-user = { $name } (vous)
performance = { $name } : { $percent } % de précision, { $errors }
# In French the category "one" includes zero.
errors =
    { $blunders } { $blunders ->
        [one] gaffe
       *[other] gaffes
    }, { $mistakes } { $mistakes ->
        [one] erreur
       *[other] erreurs
    }, { $inaccuracies } { $inaccuracies ->
        [one] imprécision
       *[other] imprécisions
    }
more-moments =
    --all affiche { $count } { $count ->
        [one] moment
       *[other] moments
    } de plus.
searched-to = Analyse à la profondeur { $depth }.
no-mistakes = Aucune erreur à commenter.

## Notes that follow a defence's moves.

road-is-mated = se fait mater
road-loses = perd au moins { $net }
road-may-escape = pourrait éviter la perte
branch-share = joué par environ { $percent } % des joueurs

## Tactics, as headings. These must be plain text, with no braces.

theme-mate = Mats
theme-fork = Fourchettes
theme-hanging-piece = Pièces en prise
theme-pin = Clouages
theme-skewer = Enfilades
theme-discovered-attack = Attaques à la découverte
theme-double-check = Échecs doubles
theme-trapped-piece = Pièces enfermées
theme-capturing-defender = Élimination du défenseur
theme-deflection = Déviations
theme-attraction = Attractions
theme-interference = Interceptions
theme-x-ray-attack = Rayons X
theme-intermezzo = Coups intermédiaires
theme-sacrifice = Sacrifices
theme-promotion = Promotions
theme-under-promotion = Sous-promotions
theme-back-rank-mate = Mats du couloir
theme-smothered-mate = Mats à l'étouffée
theme-attacking-withdrawal = Retraite offensive
theme-knight-on-the-rim = Cavalier à la bande
theme-sacrifice-to-stalemate = Sacrifice pour le pat
theme-novotny = Novotny
theme-unprotected-position = Position sans protection
theme-paralysis = Paralysie
theme-bristol = Bristol
theme-king-on-tour = Marche royale
theme-switchback = Switchback

## What helps a player who keeps missing or allowing a tactic.

habit-checks = Examinez tous les échecs, pour les deux camps.
habit-loose-pieces = Avant chaque coup, regardez quelles pièces sont attaquées et non défendues.
habit-two-targets = Repérez deux cibles qu'une seule pièce peut attaquer à la fois.
habit-one-line = Repérez deux pièces alignées.
habit-behind = Regardez ce qui se trouve derrière une pièce qui peut bouger.
habit-way-back = Comptez les cases de repli d'une pièce.
habit-defender = Demandez-vous ce qui arrive si un défenseur disparaît.
habit-further = Calculez un coup forcé un peu plus loin, même s'il donne du matériel.
habit-in-between = Avant de reprendre, cherchez un échec ou une menace plus forte.
habit-passed-pawn = Comptez les coups qu'il faut à un pion passé.
habit-quiet-moves = Examinez aussi les coups calmes.
