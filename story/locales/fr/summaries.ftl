### Summaries: of a mistake, of a good move and of a game.

## A clause that blames a move. Each can be the $blame of another message, and starts with a move.

move-does = { $moves } { $deed }
blame-and =
    { $blame }{ COMPOUND($blame) ->
        [true] ,
       *[false] {""}
    } et { $deed }
# $blame speaks of $own as "le" or "la".
attacked-and-left = { $last } attaquait { $own }, et { $blame }
uncovered-and-left = { $last } démasquait une attaque sur { $own }, et { $blame }

## A mistake.

same-idea = Même idée que pour { $earlier }.
blame = { $blame }.
blame-and-play = { $blame } : { $moves } { $deed }.
blame-and-move = { $blame }, avec pour suite { $moves }.
bad-trade = { $blame } ({ $moves }) : c'est un mauvais échange.
too-slow-for = { $played } est trop lent et laisse à l'autre camp le temps de jouer { $line }.
grabs-but = { $played } croque un pion mais permet { $line }.
also-does = De plus, { $moves } { $deed }.
gives-time-for = Cela laisse à l'autre camp le temps de jouer { $line }.
and-next = Après { $between }, { $next } { $deed }.
move-draws = { $played } termine la partie sur une nulle, par { $rule }.
move-mates = { $played } termine la partie par un mat.
better-was-with-sequel = Mieux valait { $first }, qui { $deed } : { $moves } { $then }.
that-does = Cela { $deed }.

## A good move.

it-does-with-sequel = { it-does.sujet } { $deed } : { $moves } { $then }.
by-contrast = En revanche, { $sentence }
lets-chance-go = { $other } laisserait passer cette occasion.

## Questions that a reader may ask next.

ask-why-not = Pourquoi pas { $other } ?
ask-what-if = Et sur { $moves } ?
ask-why-best = Pourquoi { $other } est-il le meilleur coup ?

## A game. $result is one of the clauses below. .coup is a move's number as an ordinal.

game-ended = { CAP($result) }.
game-was-level = Le jeu est resté à peu près égal jusqu'au { game-was-level.coup } ; { $result }.
    .coup =
        { $at ->
            [1] 1er
           *[other] { $at }e
        } coup
game-stayed-level = Aucun camp n'a jamais eu d'avantage net ; { $result }.
game-swung = L'avantage a changé de camp { FOIS($number) } ; { $result }.
game-turned = { CAP($side) } av{ AIENT($side) } une position gagnante au { game-was-level.coup }, mais { $result }.
result-mate = { $side } { ONT($side) } gagné par échec et mat au { result-mate.coup }
    .coup =
        { $last ->
            [1] 1er
           *[other] { $last }e
        } coup
result-time = { $side } { ONT($side) } gagné au temps après le { result-mate.coup }
result-win =
    { $side } { ONT($side) } gagné en { $last } { $last ->
        [one] coup
       *[other] coups
    }
result-draw =
    la partie s'est conclue par la nulle après { $last } { $last ->
        [one] coup
       *[other] coups
    }
result-open = la partie s'arrête après le { result-mate.coup }, sans résultat
clock-decided = C'est la pendule qui a décidé : dans la position finale, { $clause }.
at-the-end = Dans la position finale, { $clause }.
outplayed = { CAP($side) } n'{ ONT($side) } commis aucune grosse erreur, mais { ONT($side) } cédé du terrain petit à petit.
turning-point = Le tournant de la partie a été { $played }.
turning-point-in-haste = Le tournant de la partie a été { $played }, joué avec { $time } à la pendule.
win-let-go = Le gain s'est envolé avec { $played }.
win-let-go-in-haste = Le gain s'est envolé avec { $played }, joué avec { $time } à la pendule.
seconds =
    { $count ->
        [one] { $count } seconde
       *[other] { $count } secondes
    }

## The one thing to take away from a game. $advice is one of the clauses below.

lesson = La leçon de { $played } : { $advice }.
lesson-of-game = La leçon : { $advice }.
advice-clock = gardez du temps en réserve pour les moments critiques
advice-mate = avant de jouer, examinez tous les échecs dont disposera votre adversaire
advice-missed-mate = quand le roi adverse manque de cases, examinez d'abord tous les échecs
advice-hanging-piece = avant de jouer, regardez ce que votre adversaire pourrait prendre ensuite
advice-missed-capture = examinez toutes les prises avant de choisir votre coup
advice-tactic = avant de jouer, examinez les échecs, les prises et les menaces dont dispose votre adversaire
advice-missed-tactic = examinez avant tout les échecs, les prises et les menaces dont vous disposez
advice-king-attack = demandez-vous ce que chaque coup change à la sécurité de votre roi
advice-missed-attack = quand vous pouvez vous en prendre au roi adverse, ne lui laissez pas de répit
advice-trade = avant un échange, visualisez la position qui en résultera
advice-opening = dans l'ouverture, chaque coup doit servir votre développement
advice-structure = réfléchissez à deux fois avant de modifier la structure de pions, car c'est irréversible
advice-activity = demandez-vous, à chaque coup, quel camp voit ses pièces gagner en activité
advice-endgame = avec des pions passés ou peu de pièces sur l'échiquier, calculez au temps près
advice-draw = attention au pat, à la répétition et à l'échec perpétuel

## The opening. Its name stays in English.

opening = Ouverture : { $name } ({ $eco }).
opening-left = Ouverture : { $name } ({ $eco }). La partie est sortie des variantes répertoriées avec { $played }.
