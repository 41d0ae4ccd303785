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

## Labels. These must be plain text, with no braces.

page-white = Blancs
page-black = Noirs
page-games = Parties
page-statistics = Statistiques
page-puzzles = Exercices
page-accuracy = Précision
page-start = Début
page-nothing = Il n'y a rien à afficher.
page-choose = Choisissez un coup annoté pour voir son explication.
page-no-mistakes = Il n'y a aucune erreur à commenter.
page-key-moments = Moments clés
page-other-moments = Autres moments
page-highlights = Bons coups
page-ask-next = Vous pourriez aussi demander
page-back = Reculer
page-forward = Avancer
page-flip = Retourner l'échiquier
page-keys = Touches : ← → coup par coup · n, p moment suivant et précédent · b le coup à préférer · f retourner · Échap retour à la partie
page-refuted = Ce qui ne marche pas
page-road = Autres défenses
page-branch = Ce que tentent les joueurs
page-engine = La variante du moteur
page-consequence = Ce que cela a coûté
page-correct = Le coup à préférer
page-merit = Ce que fait ce coup
page-alternative = L'autre option
page-won = Gagnée
page-lost = Perdue
page-drawn = Nulle
page-search = Rechercher
page-search-hint = Joueur, ouverture ou date
page-any-result = Tous les résultats
page-any-colour = Les deux couleurs
page-any-speed = Toutes les cadences
page-any-tactic = Tous les thèmes tactiques
# A count follows, such as "12 / 40".
page-games-found = Parties trouvées :
page-game = Partie
page-result = Résultat
page-moments = Moments
page-date = Date
page-show-more = Afficher plus
page-ultrabullet = Ultrabullet
page-bullet = Bullet
page-blitz = Blitz
page-rapid = Rapide
page-classical = Classique
page-correspondence = Par correspondance
