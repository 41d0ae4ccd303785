### The sentences of a scene: its headline, its steps and its closing. Never pass a move to CAP.

sentence = { CAP($clause) }.

## Lines: moves with their point. One is always the end of its sentence.

line = { $moves }
line-which = { $moves }, qui { $deed }
line-and-mate = { $moves }, suivi du mat
line-winning = { $moves }, { ANT($gain) }
line-winning-in-return = { $moves }, qui, en contrepartie, { $gain }
line-on-top = { $moves }, et { $side } { ONT($side) } le dessus
line-taking-back = { $moves }, qui reprend { $target }
chance-with = { $chance } par { $first }

## Verdicts.

was-blunder = { $played } était une gaffe.
was-mistake = { $played } était une erreur.
was-inaccuracy = { $played } était une imprécision.
was-good = { $played } était un bon coup.
there-was-better = Il y avait mieux.
better-was = Mieux valait { $line }.
key-is = La clé est { $first }.
after-next-best = Après le deuxième meilleur coup, { $second }, { $clause }.
see-how = Voyons comment.
see-how-in-a-few-moves = Cela demande quelques coups. Voyons comment.

## Verdicts on a move that the reader asks about.

is-good = { $played } est un bon coup.
is-equal = { $played } vaut à peu près le meilleur coup.
is-playable = { $played } est jouable, sans être le meilleur coup.
is-inaccuracy = { $played } est une imprécision.
is-mistake = { $played } est une erreur.
is-blunder = { $played } est une gaffe.
would-be-worse = { $other } serait moins bon.
best-is = Le meilleur coup est { $line }.
no-threat = Il n'y a pas de menace immédiate.
threat-is = La menace est { $line }.
threat-is-mate = La menace est un mat qui commence par { $threat }.

## Praise for a move of the game.

praise-only-move = { $played } était le seul bon coup.
praise-sacrifice = { $played } était un sacrifice correct.
praise-tactic = { $played } était bien vu.
praise-punishment = { $played } a puni le coup précédent.

## What the move does. "Il" would be taken for a player or a piece, so the subject is "ce coup", or
## "cela" for what follows from the move, or the piece where the verb is one of going somewhere.

it-does = { it-does.sujet } { $deed }.
    .sujet =
        { ID($deed) ->
            [tends-to] Cela
            [tends-to-cost] Cela
            [tends-to-win] Cela
            [leads-to] Cela
            [leaves-with] Cela
            [gives] Cela
            [lets-keep] Cela
            [approaches] Le roi
            [comes-to-stop] Le roi
            [king-advances] Le roi
            [leaves-back-rank] Le roi
            [steps-off-line] Le roi
            [steps-out-of-check] Le roi
            [castles-into-storm] Le roi
            [castles] Le roi
            [heads-for] La pièce
            [invades] La pièce
            [strays] La pièce
            [steps-away] La pièce
            [escapes] La pièce
           *[other] Ce coup
        }
also-misses = Ce coup rate aussi { $line }.
mates-at-once = C'est mat sur-le-champ.
allows-mate = Cela permet { $mate }.
allows-long-mate = Cela { VOUS($side) }permet{ AUX($side) } de forcer { $mate }.
ends-in-mate = Ce coup termine la partie par un mat.
goes-for-king = Ce coup s'en prend { AU($king) }.
lets-go-for-king = Cela { VOUS($side) }permet{ AUX($side) } d'attaquer { $king }.
leaves-king-bare = Cela laisse { ROI($side) } sans bouclier de pions.
allows-fork = Cela permet une fourchette par { $first }.
lets-go-for-mate = Cela { VOUS($side) }permet{ AUX($side) } de jouer pour le mat par { $first }.
lets-gain-time = Cela { VOUS($side) }permet{ AUX($side) } de gagner un temps par { $first }.
lets-set-up-threat = Cela { VOUS($side) }permet{ AUX($side) } de créer une menace par { $first }.
lets-draw = Cela { VOUS($side) }permet{ AUX($side) } de faire nulle par { $rule }.
loses-nothing = Ce coup ne perd pas de matériel.
allows-no-mate = Ce coup ne permet aucun mat rapide.
side-can = { CAP($side) } { PEUVENT($side) } { INF($deed) }.
now = Maintenant, { $moves } { $deed }.

## Material. .solde is the sum without the word "bilan".

sum =
    { ID($deed) ->
        [costs] Cela
        [costs-at-least] Cela
        [lets-gain] Cela
       *[other] Ce coup
    } { $deed }, soit { $net } pour { $side }.
net = bilan : { net.solde }
    .solde = { $net } pour { $side }
net-zero = bilan : 0
    .solde = 0
only-took-back = { $played } ne faisait que reprendre { UN($piece) }.
counting-exchange = En comptant l'échange entamé par { $played }, cela fait { $net }.
counting-both = En comptant { LE($piece) } pris{ E($piece) } et la promotion obtenue par { $played }, cela fait { $net }.
counting-capture = En comptant { LE($piece) } pris{ E($piece) } par { $played }, cela fait { $net }.
counting-promotion = En comptant la promotion { $played }, cela fait { $net }.
unknown-capture = Cela ne tient pas compte de ce que { $played } a pris.

## Facts, as clauses. $own is own-piece or own-passed-pawn.

after-move = Après { $first }, { $clause }.
fact-loose = { $own } en { $square } est attaqué{ E($own) } et n'est pas défendu{ E($own) }
fact-trapped = { $own } en { $square } est attaqué{ E($own) } et n'a aucune case sûre
fact-bare-king = { $own } n'a pas de bouclier de pions
fact-passed-pawn = { $own } en { $square } est proche de la promotion

## Steps. The first eight are clauses.

# A side castles, not its king, and a piece does not name itself again: "le fou… au fou".
step =
    { ID($deed) ->
        [castles] { ROQUE($own) }
        [storms] { $own } lance l'assaut contre le roi
        [gets-long-diagonal]
            { $own } { NOM($own) ->
                [fou] occupe la grande diagonale
               *[other] ouvre la grande diagonale au fou
            }
       *[other] { $own } { $deed }
    } ({ $played })
step-develops = { $side } développ{ ENT($side) } { LE($piece) } ({ $played })
step-centralises = { $side } centralis{ ENT($side) } { LE($piece) } ({ $played })
step-activates = { $side } activ{ ENT($side) } { LE($piece) } ({ $played })
step-trades = { $side } échang{ ENT($side) } { $what } ({ $played })
step-trades-with-check = { $side } échang{ ENT($side) } { $what } avec { $check } ({ $played })
step-keeps = { $side } jou{ ENT($side) } { $played }, un coup de { $piece } qui { $deed }
step-goes-on = la partie peut continuer par { $played }
    .si = la partie continue par { $played }
step-if = { step-if.condition }…
    .condition =
        Si { ID($clause) ->
            [step-goes-on] { SI($clause) }
           *[other] { $clause }
        }
step-if-with-sum = { step-if.condition }, cela fait { SOLDE($sum) }.
# Not "il" or "elle": after a trade, the sentence before has not named the piece.
step-also = { it-does }
step-is-sacrifice = C'est un sacrifice.
step-is-only-move = C'est le seul coup légal.
step-is-mate = Échec et mat.
refutation = Si { $tried }, alors { $line }.
refutation-by-duty = { CAP(LE($piece)) } est lié{ E($piece) } à la défense de { $square } : { $tried } permet { $line }.

## Standings, as clauses.

game-is-level = les chances sont à peu près égales
game-would-be-level = les chances seraient à peu près égales
side-stands = { $side } { ONT($side) } { $standing }
side-would-stand = { $side } aur{ AIENT($side) } { $standing }

## Closings.

cannot-get-it-back = { CAP($defender) } ne { PEUVENT($defender) } pas récupérer le matériel.
may-win-it-back = Mais après { $other }, { $defender } pourr{ AIENT($defender) } récupérer le matériel.
may-avoid-it = Mais avec { $other } au lieu de { $told }, { $defender } pourr{ AIENT($defender) } éviter cette perte.
either-way = Dans les deux cas, { $clause }.
even-then = Même dans ce cas, { $clause }.
even-so = Malgré tout, { $clause }.
back-to-level = { CAP($side) } retrouv{ ENT($side) } ainsi une position à peu près égale.
paid-for = { CAP($defender) } { ONT($defender) } des compensations, et la position est à peu près égale.
swing = { swing.sujet }, jusque-là { ADJ($from) }, { swing.verbe } { ADJ($to) }.
    .sujet =
        { ID($side) ->
            [you] Votre position
           *[other] La position { DU($side) }
        }
    .verbe =
        { ID($to) ->
            [clearly-better]
                { ID($from) ->
                    [winning] n'est plus que
                   *[other] devient
                }
            [better]
                { ID($from) ->
                    [winning] n'est plus que
                    [clearly-better] n'est plus que
                   *[other] devient
                }
            [slightly-better]
                { ID($from) ->
                    [winning] n'est plus que
                    [clearly-better] n'est plus que
                    [better] n'est plus que
                   *[other] devient
                }
           *[other] devient
        }
swing-still-level = La position reste à peu près égale.
swing-already = { CAP($side) } av{ AIENT($side) } déjà { $standing }.
swing-by-less = { CAP($side) } gard{ ENT($side) } { $standing }, mais l'écart se réduit.
one-way-to-finish = On peut conclure par { $moves }.
one-way-ends = L'une des variantes se termine par { $last }.
one-line-is = Une suite possible est { $moves }.
ending-changes = La finale, qui était { $was }, est maintenant { $now }.
ending-is-a-draw = La finale est nulle.
ending-is-won = La finale est gagnante pour { $side }.
drawn-by-stalemate = C'est pat, et la partie est nulle.
drawn-by-material = Il ne reste plus assez de matériel pour mater, et la partie est nulle.
drawn-by-repetition = La même position vient d'apparaître pour la troisième fois : la partie est nulle.
drawn-by-fifty-moves = Cinquante coups ont été joués sans prise ni coup de pion : la partie est nulle.

## What the other side did in the game.

in-game-found = Dans la partie, { $side } { ONT($side) } trouvé { $played }.
in-game-strayed = Dans la partie, { $side } { ONT($side) } trouvé { $found }, mais { ONT($side) } ensuite joué { $played } au lieu de { $missed }.
in-game-missed = Dans la partie, { $side } { ONT($side) } manqué l'occasion et joué { $played }.
in-game-other = Dans la partie, { $side } { ONT($side) } préféré { $played }.
in-game-ended = La partie s'est terminée avant la réponse.

## What players are likely to do. $fate is one of the last two, or a standing.

players-find = { CAP($share) } des joueurs classés { $rating } trouveraient { $first }.
players-answer = { CAP($share) } des joueurs classés { $rating } répondraient à { $blow } par { $answer } : { $fate }.
others-answer = { CAP($share) } répondraient à { $blow } par { $answer } : { $fate }.
gets-mated = { $side } { SEFONT($side) } mater
net-at-least = bilan d'au moins { $net } pour { $side }

## A puzzle's task. $side is a colour, and so plural.

task-mate =
    { CAP($side) } jouent et font mat en { $count ->
        [1] un coup
        [2] deux coups
        [3] trois coups
       *[other] { $count } coups
    }.
task-win = { CAP($side) } jouent et gagnent.
task-advantage = { CAP($side) } jouent et prennent un net avantage.
task-hold = { CAP($side) } jouent et tiennent la position.
task-resist = { CAP($side) } jouent et résistent.
