### The things that sentences are about: sides, pieces, counts, standings and features of a position.

# Roi, dame, tour, fou and cavalier, in moves.
piece-letters = R D T F C
and = et

## A side.
## As an indirect object "vous" goes before the verb and the others after it, so a message asks for
## both .vous and .aux, of which one is empty: "vous coûte", "coûte aux Noirs".
## .ent is the present ending of a verb in -er, and .aient that of the imperfect and conditional.
## .blanc and .blanche follow a piece's name. "Adverse" is always the user's opponent: the side
## that opposes a move is "ennemi".

you = vous
    .vous = { "vous " }
    .aux = { "" }
    .ont = avez
    .peuvent = pouvez
    .sefont = vous faites
    .ent = ez
    .aient = iez
    .roi = votre roi
    .duroi = de votre roi
    .camp = votre camp
they = votre adversaire
    .vous = { "" }
    .aux = { " à votre adversaire" }
    .ont = a
    .peuvent = peut
    .sefont = se fait
    .ent = e
    .aient = ait
    .roi = le roi adverse
    .duroi = du roi adverse
    .camp = le camp adverse
    .du = de votre adversaire
    .blanc = adverse
    .blanche = adverse
white = les Blancs
    .vous = { "" }
    .aux = { " aux Blancs" }
    .ont = ont
    .peuvent = peuvent
    .sefont = se font
    .ent = ent
    .aient = aient
    .roi = le roi blanc
    .duroi = du roi blanc
    .camp = le camp blanc
    .du = des Blancs
    .blanc = blanc
    .blanche = blanche
black = les Noirs
    .vous = { "" }
    .aux = { " aux Noirs" }
    .ont = ont
    .peuvent = peuvent
    .sefont = se font
    .ent = ent
    .aient = aient
    .roi = le roi noir
    .duroi = du roi noir
    .camp = le camp noir
    .du = des Noirs
    .blanc = noir
    .blanche = noire

## Pieces. .e is the ending of an adjective that agrees, and .pronom the object pronoun.

pawn = pion
    .le = le pion
    .du = du pion
    .au = au pion
    .un = un pion
    .ce = ce pion
    .pronom = le
    .e = { "" }
knight = cavalier
    .le = le cavalier
    .du = du cavalier
    .au = au cavalier
    .un = un cavalier
    .ce = ce cavalier
    .pronom = le
    .e = { "" }
bishop = fou
    .le = le fou
    .du = du fou
    .au = au fou
    .un = un fou
    .ce = ce fou
    .pronom = le
    .e = { "" }
rook = tour
    .le = la tour
    .du = de la tour
    .au = à la tour
    .un = une tour
    .ce = cette tour
    .pronom = la
    .e = e
queen = dame
    .le = la dame
    .du = de la dame
    .au = à la dame
    .un = une dame
    .ce = la dame
    .pronom = la
    .e = e
king = roi
    .le = le roi
    .du = du roi
    .au = au roi
    .un = un roi
    .ce = le roi
    .pronom = le
    .e = { "" }

## Pieces on the board. Two-alike and lists have no forms, so $targets must be a direct object.

the-piece = { LE($piece) }
    .du = { DU($piece) }
    .au = { AU($piece) }
    .e = { E($piece) }
the-piece-on = { LE($piece) } { $square }
    .du = { DU($piece) } { $square }
    .au = { AU($piece) } { $square }
    .e = { E($piece) }
two-alike = les { $piece }s { $first } et { $second }
the-passed-pawn = le pion passé de la colonne { $file }
    .du = du pion passé de la colonne { $file }
    .au = au pion passé de la colonne { $file }
the-king-in-the-centre = le roi resté au centre
    .au = au roi resté au centre
own-piece =
    { ID($side) ->
        [you] votre { $piece }
       *[other]
            { LE($piece) } { E($piece) ->
                [e] { BLANCHE($side) }
               *[other] { BLANC($side) }
            }
    }
    .e = { E($piece) }
    .nom = { $piece }
    .roque = { $side } roqu{ ENT($side) }
own-passed-pawn =
    { ID($side) ->
        [you] votre pion passé
       *[other] le pion passé { BLANC($side) }
    }
    .nom = pion

## Lists of pieces on the board, or of material.

list = { $first } et { $second }
longer-list = { $first }, { $rest }

## Material that is won or given.

a-piece = { UN($piece) }
some-pieces = { $number } { $piece }s
the-exchange = la qualité
material = du matériel
in-exchange = { $won } contre { $given }

## Counts.

number =
    { $count ->
        [0] zéro
        [1] un
        [2] deux
        [3] trois
        [4] quatre
        [5] cinq
        [6] six
        [7] sept
        [8] huit
       *[other] { $count }
    }
    .fois =
        { $count ->
            [1] une fois
           *[other] { number } fois
        }
# The two counts are forms too, for messages in which the participles agree with a piece.
contest = attaqué { FOIS($attackers) } et défendu { FOIS($defenders) }
    .attaques = { FOIS($attackers) }
    .defenses = { FOIS($defenders) }
at-least = au moins { $net }
share-under = moins de { $percent } %
share-about = environ { $percent } %
share-over = plus de { $percent } %

## Checks and mates. A check follows "avec", and its .un follows "donne".

check = échec
    .un = échec
double-check = échec double
    .un = un échec double
discovered-check = échec à la découverte en démasquant { LE($piece) }
    .un = un échec à la découverte en démasquant { LE($piece) }
mate = le mat
back-rank-mate = un mat du couloir
mate-in =
    un mat en { $count ->
        [1] un coup
        [2] deux coups
        [3] trois coups
       *[other] { $count } coups
    }
mate-within = un mat en { $count } coups au plus

## What a game is drawn by. Each follows "par".

perpetual = échec perpétuel
stalemate = pat
too-little-material = insuffisance de matériel
repetition = triple répétition de la position
fifty-moves = la règle des cinquante coups

## How a side stands. Each follows "avoir", so that nothing agrees with the reader's gender.
## .adj agrees with "la position".

level = une position à peu près égale
    .adj = à peu près égale
slightly-better = un léger avantage
    .adj = légèrement favorable
slightly-worse = une position légèrement inférieure
    .adj = légèrement défavorable
better = l'avantage
    .adj = favorable
worse = une position inférieure
    .adj = défavorable
clearly-better = un net avantage
    .adj = nettement favorable
clearly-worse = une position nettement inférieure
    .adj = nettement défavorable
winning = une position gagnante
    .adj = gagnante
losing = une position perdante
    .adj = perdante
ending-won = gagnée
ending-drawn = nulle
ending-lost = perdue

## What a move misses. Each follows "rate".

chance-material = un gain de matériel
chance-perpetual = un échec perpétuel
chance-fork = une fourchette
chance-capture = une prise sans contrepartie
chance-pin = l'exploitation d'un clouage
chance-skewer = une enfilade
chance-discovery = une attaque à la découverte
chance-double-check = un échec double
chance-trap = l'occasion d'enfermer une pièce
chance-removal = l'occasion d'éliminer un défenseur
chance-deflection = une déviation
chance-decoy = une attraction
chance-interference = une interception
chance-x-ray = une attaque aux rayons X

## What is traded. The side that errs loses $gives and gets $takes. .du follows "l'échange".

traded-alike = les { $piece }s
traded-unlike = { UN($piece) } contre { UN($takes) }
trade-of-alike-behind = les { $gives }s malgré un déficit matériel
    .du = des { $gives }s malgré un déficit matériel
trade-behind = des pièces malgré un déficit matériel
    .du = de pièces malgré un déficit matériel
trade-for-undeveloped = { UN($gives) } développé{ E($gives) } contre { UN($takes) } non développé{ E($takes) }
    .du = d'{ trade-for-undeveloped }
trade-for-bad-bishop = { UN($gives) } contre un mauvais fou, gêné par ses propres pions
    .du = d'{ trade-for-bad-bishop }
trade-for-pinned = { UN($gives) } contre { UN($takes) } qui était cloué{ E($takes) }
    .du = d'{ trade-for-pinned }
trade-with-king-in-centre = les dames alors que le roi ennemi est encore au centre
    .du = des dames alors que le roi ennemi est encore au centre
trade-of-bishop-pair = un fou contre un cavalier, au prix de la paire de fous
    .du = d'{ trade-of-bishop-pair }
trade-of-active =
    { UN($gives) } { E($gives) ->
        [e] active
       *[other] actif
    } contre { UN($takes) } { E($takes) ->
        [e] passive
       *[other] passif
    }
    .du = d'{ trade-of-active }
trade-of-dark-bishop = le fou qui défendait les cases noires
    .du = du fou qui défendait les cases noires
trade-of-light-bishop = le fou qui défendait les cases blanches
    .du = du fou qui défendait les cases blanches
trade-helping-development = des pièces, ce qui aide le camp le moins développé
    .du = de pièces, ce qui aide le camp le moins développé
trade-of-attacker = { LE($gives) } qui attaquait le roi
    .du = { DU($gives) } qui attaquait le roi

## Features: what a side has. Each is a direct object, and an ending also follows "mène à".

more-material = un avantage matériel
two-pieces-for-a-rook = deux pièces contre une tour
rook-for-a-piece = une tour contre une pièce mineure
extra-piece = une pièce de plus
only-queen = la seule dame de l'échiquier
passed-pawn-on = un pion passé sur la colonne { $file }
far-passed-pawn = un pion passé proche de la promotion sur la colonne { $file }
pawn-on-the-seventh = un pion passé à un pas de la promotion sur la colonne { $file }
traded-down =
    un déficit matériel, avec au plus { $count ->
        [1] une pièce
        [2] deux pièces
       *[other] trois pièces
    } pour lutter
protected-passed-pawn = un pion passé protégé sur la colonne { $file }
connected-passed-pawns = des pions passés liés sur les colonnes { $file } et { $next }
doubled-pawns = des pions doublés sur la colonne { $file }
isolated-pawn = un pion isolé sur la colonne { $file }
backward-pawn = un pion arriéré en { $square }
pawn-centre = le duo de pions d et e au centre
wedge = de l'espace, avec un pion soutenu en { $square }
outpost = un avant-poste pour { LE($piece) } en { $square }
central-knight = un cavalier centralisé en { $square }
open-file = la colonne { $file } ouverte pour une tour
doubled-rooks = des tours doublées sur la colonne { $file }
seventh-rank =
    une tour sur { ID($enemy) ->
        [black] la septième rangée
        [white] la deuxième rangée
        [you] votre deuxième rangée
       *[they] la deuxième rangée adverse
    }
rook-behind-passed-pawn = une tour derrière le pion passé de la colonne { $file }
bishop-pair = la paire de fous
long-diagonal = la grande diagonale pour le fou { $square }
invader = { UN($piece) } en { $square }, loin dans { CAMP($enemy) }
development = une avance de développement
freedom = beaucoup plus d'espace pour les pièces
passive-piece = { UN($piece) } en { $square } qui n'a presque pas de cases
knight-on-the-rim = un cavalier excentré en { $square }
bad-bishop = un mauvais fou, avec trois pions fixés sur sa couleur
pinned-to-king = { UN($piece) } en { $square } cloué{ E($piece) } sur le roi
pinned-to-queen = { UN($piece) } en { $square } cloué{ E($piece) } sur la dame
boxed-rook = une tour enfermée en { $square } par son roi
sheltered-king = un roi à l'abri sur l'aile
king-in-centre = un roi au centre
king-stuck = un roi bloqué au centre
bare-king = un roi sans bouclier de pions
thin-cover = un roi couvert par un pion tout au plus
king-drawn-out = un roi à découvert
open-file-at-king = un roi sous pression sur la colonne { $file }
pieces-at-king = { $number } pièces braquées sur { ROI($enemy) }
queen-at-king = une dame en { $square }, près { DUROI($enemy) }
active-king = le roi le plus actif
pawn-ending = une finale de pions
rook-ending = une finale de tours
minor-piece-ending = une finale de pièces mineures
opposite-bishops = une finale de fous de couleurs opposées
queens-off = une position sans dames
