### The things that sentences are about: sides, pieces, counts, standings and features of a position.

# King, queen, rook, bishop and knight, in moves.
piece-letters = K Q R B N
# The word that joins two phrases. COMPOUND looks for it.
and = and

## A side. With a user it is "you" or "they", and without one a colour.
## The attributes are its other cases, and the verbs that must agree with it.

you = you
    .obj = you
    .poss = your
    .is = are
    .was = were
    .goes = go
    .s = {""}
they = they
    .obj = them
    .poss = their
    .is = are
    .was = were
    .goes = go
    .s = {""}
white = White
    .obj = White
    .poss = White's
    .is = is
    .was = was
    .goes = goes
    .s = s
black = Black
    .obj = Black
    .poss = Black's
    .is = is
    .was = was
    .goes = goes
    .s = s

## Pieces. A variable called piece, behind, by, gives or takes is mostly one of these six.

pawn = pawn
knight = knight
bishop = bishop
rook = rook
queen = queen
king = king

## Pieces on the board. A variable called target, targets, own, pinned or passer is one of these.

the-piece = the { $piece }
the-piece-on = the { $square } { $piece }
two-alike = the { $piece }s on { $first } and { $second }
the-passed-pawn = the passed { $file }-pawn
the-king-in-the-centre = the king in the centre
own-piece = { POSS($side) } { $piece }
own-passed-pawn = { POSS($side) } passed pawn

## Lists of pieces on the board, or of material.

list = { $first } and { $second }
longer-list = { $first }, { $rest }

## Material that is won or given. The queen is the-piece.

a-piece = a { $piece }
some-pieces = { $number } { $piece }s
the-exchange = the exchange
material = material
in-exchange = { $won } for { $given }

## Counts.

number =
    { $count ->
        [0] no
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
       *[other] { $count }
    }
    .times =
        { $count ->
            [1] once
            [2] twice
            [3] three times
            [4] four times
            [5] five times
           *[other] { $count } times
        }
# Both variables are numbers, as above.
contest = attacked { TIMES($attackers) } and defended { TIMES($defenders) }
# $net is a signed sum, such as +3.
at-least = at least { $net }
share-under = under { $percent }%
share-about = about { $percent }%
share-over = over { $percent }%

## Checks, mates and draws.

check = check
double-check = double check
discovered-check = a discovered check from the { $piece }
mate = mate
back-rank-mate = a back-rank mate
mate-in = mate in { $count }
mate-within = mate within { $count } moves

## What a game is drawn by.

perpetual = perpetual check
stalemate = stalemate
too-little-material = leaving too little material to mate
repetition = repeating the position for the third time
fifty-moves = the fifty-move rule

## How a side stands.

level = about level
slightly-better = slightly better
slightly-worse = slightly worse
better = better
worse = worse
clearly-better = clearly better
clearly-worse = clearly worse
winning = winning
losing = losing
ending-won = won
ending-drawn = drawn
ending-lost = lost

## What a move misses.

chance-material = a win of material
chance-perpetual = a perpetual check
chance-fork = a fork
chance-capture = a free capture
chance-pin = the use of a pin
chance-skewer = a skewer
chance-discovery = a discovered attack
chance-double-check = a double check
chance-trap = a chance to trap a piece
chance-removal = a chance to remove a defender
chance-deflection = a deflection
chance-decoy = a decoy
chance-interference = an interference
chance-x-ray = an x-ray

## What is traded. The side that errs loses $gives and gets $takes.

traded-alike = { $piece }s
traded-unlike = { $piece } for { $takes }
trade-of-alike-behind = { $gives }s while behind in material
trade-behind = pieces while behind in material
trade-for-undeveloped = a developed { $gives } for an undeveloped { $takes }
trade-for-bad-bishop = a { $gives } for a bad bishop, hemmed in by its own pawns
trade-for-pinned = a { $gives } for a { $takes } that was pinned
trade-with-king-in-centre = queens while the enemy king is still in the centre
trade-of-bishop-pair = a bishop for a knight, giving away the bishop pair
trade-of-active = an active { $gives } for a passive { $takes }
trade-of-dark-bishop = the bishop that guarded the dark squares
trade-of-light-bishop = the bishop that guarded the light squares
trade-helping-development = pieces, which helps the less developed side
trade-of-attacker = the { $gives } that was attacking the king

## Features: what a side has. Each can be the $feature of another message. $enemy is the other side.

more-material = more material
two-pieces-for-a-rook = two pieces against a rook
rook-for-a-piece = a rook against a minor piece
extra-piece = an extra piece
only-queen = the only queen
passed-pawn-on = a passed { $file }-pawn
far-passed-pawn = a passed { $file }-pawn close to promoting
pawn-on-the-seventh = a passed { $file }-pawn one step from promoting
traded-down =
    less material, and at most { $count ->
        [1] one piece
        [2] two pieces
       *[other] three pieces
    } left to fight with
protected-passed-pawn = a protected passed { $file }-pawn
connected-passed-pawns = connected passed { $file }- and { $next }-pawns
doubled-pawns = doubled { $file }-pawns
isolated-pawn = an isolated { $file }-pawn
backward-pawn = a backward pawn on { $square }
pawn-centre = both the d- and the e-pawn in the centre
wedge = space, with a supported pawn on { $square }
outpost = an outpost for the { $piece } on { $square }
central-knight = a central knight on { $square }
open-file = the open { $file }-file for a rook
doubled-rooks = doubled rooks on the { $file }-file
seventh-rank = a rook on { POSS($enemy) } second rank
rook-behind-passed-pawn = a rook behind the passed { $file }-pawn
bishop-pair = the bishop pair
long-diagonal = the long diagonal for the bishop on { $square }
invader = a { $piece } on { $square }, deep in { POSS($enemy) } position
development = a lead in development
freedom = much more room for the pieces
passive-piece = a { $piece } on { $square } that has almost no squares
knight-on-the-rim = a knight out on { $square }
bad-bishop = a bad bishop, with three pawns fixed on its colour
pinned-to-king = a { $piece } on { $square } pinned to the king
pinned-to-queen = a { $piece } on { $square } pinned to the queen
boxed-rook = a rook on { $square } shut in by the king
sheltered-king = a king that is sheltered on the wing
king-in-centre = the king in the centre
king-stuck = a king that is stuck in the centre
bare-king = a king that has no pawn cover
thin-cover = at most one pawn to cover the king
king-drawn-out = a king that is out in the open
open-file-at-king = a king under pressure down the { $file }-file
pieces-at-king = { $number } pieces aimed at { POSS($enemy) } king
queen-at-king = a queen on { $square }, close to { POSS($enemy) } king
active-king = the more active king
pawn-ending = a pawn ending
rook-ending = a rook ending
minor-piece-ending = a minor-piece ending
opposite-bishops = an ending with opposite-coloured bishops
queens-off = a position without queens
