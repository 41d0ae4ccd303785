### Deeds: what a move does, as a whole predicate in the third person singular.
### The subject may be "la tour" as well as a move, so nothing may agree with it in gender.

## Deeds made of deeds.

# Three deeds share one "et".
# After a capture, a fork or a skewer takes its .bis, which does not say "prend" again.
both =
    { $first }{ both.lien } { ID($first) ->
        [takes] { both.apres }
        [takes-on] { both.apres }
       *[other] { $second }
    }
    .lien =
        { ID($second) ->
            [both] ,
           *[other]
                { COMPOUND($first, $second) ->
                    [true] , et
                   *[false] { " " }et
                }
        }
    .apres =
        { ID($second) ->
            [forks] { BIS($second) }
            [skewers] { BIS($second) }
           *[other] { $second }
        }
can = peut { INF($deed) }
can-still = peut tout de même { INF($deed) }
tends-to = a tendance à { INF($deed) }
with-line = { $deed } ({ $moves })
with-line-begun = { $deed } ({ $moves }, etc.)
as-undefended = { $deed }, car rien ne défend { $square }
as-outnumbered = { $deed }, car la case { $square } est attaquée { ATTAQUES($contest) } et défendue { DEFENSES($contest) }
where = { $deed }, où { $clause }
with-check =
    { $deed }{ COMPOUND($deed) ->
        [true] ,
       *[false] {""}
    } avec { $check }
and-checks-back = { $deed } et donne à son tour { UN($check) }

## Gains. .ant is the present participle. An .inf follows "de" unelided: start it with a consonant.

wins = gagne { $loot }
    .inf = gagner { $loot }
    .ant = gagnant { $loot }
wins-back = récupère { $loot }
    .inf = récupérer { $loot }
wins-at-least = gagne au moins { $loot }
    .inf = gagner au moins { $loot }
wins-it = gagne { CE($piece) }
    .inf = gagner { CE($piece) }
# The loser follows a short object, and goes before a long one.
costs = { VOUS($loser) }coûte{ costs.objet }
    .inf = { VOUS($loser) }coûter{ costs.objet }
    .objet =
        { ID($loot) ->
            [in-exchange] { AUX($loser) } { $loot }
            [longer-list] { AUX($loser) } { $loot }
           *[other] { " " }{ $loot }{ AUX($loser) }
        }
costs-at-least = { VOUS($loser) }coûte{ AUX($loser) } au moins { $loot }
    .inf = { VOUS($loser) }coûter{ AUX($loser) } au moins { $loot }
costs-its-side = coûte { $loot }
    .inf = coûter { $loot }
queens = mène { $pawns } à dame
    .inf = mener { $pawns } à dame
    .ant = menant { $pawns } à dame
promotes = mène { $pawns } à la promotion
    .inf = mener { $pawns } à la promotion
    .ant = menant { $pawns } à la promotion
gain-and-promotion = { $gain } et { $promotion }
    .inf = { INF($gain) } et { INF($promotion) }
    .ant = { ANT($gain) } et { ANT($promotion) }
gain-at-a-price = { $gain }, { gain-at-a-price.prix }
    .inf = { INF($gain) }, { gain-at-a-price.prix }
    .ant = { ANT($gain) }, { gain-at-a-price.prix }
    .prix =
        au prix { INITIAL($given) ->
            [u] d'{ $given }
           *[other] de { $given }
        }
gain-but-they-promote = { $gain }, malgré la promotion d'un pion ennemi
    .inf = { INF($gain) }, malgré la promotion d'un pion ennemi
    .ant = { ANT($gain) }, malgré la promotion d'un pion ennemi
lets-gain = { VOUS($side) }permet{ AUX($side) } de { INF($gain) }
    .inf = { VOUS($side) }permettre{ AUX($side) } de { INF($gain) }

## Results.

leads-to = mène à { $feature }
    .inf = mener à { $feature }
leaves-with = { VOUS($owner) }laisse{ AUX($owner) } { $feature }
    .inf = { VOUS($owner) }laisser{ AUX($owner) } { $feature }
gives = { VOUS($owner) }donne{ AUX($owner) } { $feature }
    .inf = { VOUS($owner) }donner{ AUX($owner) } { $feature }

## What most lines bring.

tends-to-cost = a tendance à { VOUS($loser) }coûter du matériel{ AUX($loser) }
tends-to-win = a tendance à gagner du matériel
lets-keep = { VOUS($owner) }permet{ AUX($owner) } de conserver { $feature }
steers-clear-of = évite { $feature }
gains = obtient { $feature }

## Mates and draws.

is-mate =
    { ID($mate) ->
        [back-rank-mate] donne le mat du couloir
       *[other] fait mat
    }
forces = force { $mate }
ends-the-game = met fin à la partie
mates-on-back-rank = donne le mat du couloir
smothers = donne le mat à l'étouffée
is-stalemate = conduit au pat
draws-by = fait nulle par { $rule }
holds-by-perpetual = assure la nulle par échec perpétuel
leads-to-locked-draw = mène à la nulle : les pions sont bloqués et aucune pénétration n'est possible
leads-to-wrong-bishop = mène à la nulle : le fou ne peut pas chasser le roi du coin de promotion du pion-tour

## What anyone can see.

castles = roque
castles-to-safety = éloigne le roi du centre par le roque
takes = prend { LE($piece) }
takes-on = prend { LE($piece) } en { $square }
takes-back = reprend
takes-in-return = reprend { LE($piece) }
takes-undefended = prend { LE($piece) } non défendu{ E($piece) }
takes-outnumbered = prend { LE($piece) }, attaqué{ E($piece) } { ATTAQUES($contest) } et défendu{ E($piece) } { DEFENSES($contest) }
outnumbers = prend en { $square }, case attaquée { ATTAQUES($contest) } et défendue { DEFENSES($contest) }
queens-the-pawn = fait dame
promotes-to =
    { ID($piece) ->
        [queen] fait dame
       *[other] fait une sous-promotion en { $piece }
    }
gives-check = donne { UN($check) }
chases-king = pourchasse le roi à coups d'échecs
steps-out-of-check = sort de l'échec
blocks-the-check = couvre l'échec
escapes = échappe à l'attaque
gets-away = retire { LE($piece) } attaqué{ E($piece) }

## Attacks and tactics.

attacks = attaque { $targets }
forks = prend en fourchette { $targets }
    .bis = fait une fourchette sur { $targets }
skewers = prend en enfilade { $targets }
    .bis = fait une enfilade sur { $targets }
pins = cloue { $pinned } sur { LE($behind) }
exploits-pin = exploite le clouage { DU($pinned) } sur { LE($behind) }
attacks-pinned = attaque { $pinned }, cloué{ E($pinned) } sur { LE($behind) }
uncovers-attack = démasque une attaque { DU($piece) } sur { $target }{ uncovers-attack.camp }
    .camp =
        { ID($target) ->
            [the-piece] { " " }ennemi{ E($target) }
           *[other] { "" }
        }
uncovers-check = donne un échec à la découverte en démasquant { LE($piece) }
attacks-and-uncovers = attaque { $direct } et { uncovers-attack }
traps = enferme { $target }
removes-defender = élimine le défenseur { DU($target) }
deflects = dévie { LE($piece) } de la défense de { $square }
lures = attire { LE($piece) } en { $square }
interferes = coupe la ligne entre { $target } et { LE($piece) }
x-rays = soutient l'échange aux rayons X
comes-between = s'intercale avant la reprise en { $square }
eyes = vise { $target }
lines-up-against = crée un vis-à-vis avec { $target }
presses = accentue la pression sur { $target }
# "Menace c5" would be read as an attack on the square.
threatens =
    { INITIAL($threat) ->
        [R] menace
        [D] menace
        [T] menace
        [F] menace
        [C] menace
       *[other] crée la menace
    } { $threat }
threatens-mate = menace de mater par { $threat }
threatens-gain = menace de { INF($gain) } par { $threat }
threatens-to-trap = menace d'enfermer { $target } par { $threat }
meets-the-threat = pare la menace { $threat }

## Trades.

trades = échange les { $piece }s
trades-off = échange { LE($piece) } { $square }
offers-trade =
    propose { ID($piece) ->
        [queen] l'échange des dames
       *[other] un échange de { $piece }s
    }
avoids-trade = évite l'échange contre un cavalier
simplifies = simplifie le jeu avec du matériel d'avance

## Care for its own pieces.

defends = défend { $own }
shields = couvre { $own }
unpins = décloue { $own }
supports = protège { $own }
frees = libère { $own }
leaves-to-be-taken = laisse prendre { $own }

## The kings.

aims-at = vise la case { $square }, voisine du roi
nears-king = renforce l'attaque contre le roi
strips-king = ouvre une brèche dans le bouclier de pions du roi
storms-at = s'en prend { AU($target) } pour ouvrir des lignes sur le roi
storms = lance un assaut de pions contre le roi
stops-castling = déloge { ROI($enemy) } avant qu'il ait pu roquer
bars-castling = { VOUS($enemy) }interdit le petit roque{ AUX($enemy) }
guards-back-rank = protège la première rangée
leaves-back-rank = quitte la première rangée
steps-off-line = sort de l'axe { DU($by) }

## Passed pawns and endings.

takes-passer = élimine { $passer }
hunts-passer = s'en prend { AU($passer) }
makes-passer = crée un pion passé sur la colonne { $file }
breaks-through = réalise une percée pour créer un pion passé
outruns-king = lance un pion que le roi ne peut pas rattraper
pushes-passer = pousse le pion passé
runs-out-of-reach = file, hors de portée du roi
advances = avance
blockades = bloque { $passer }
comes-to-stop = accourt pour arrêter { $passer }
holds-back = retient { $passer }
escorts = soutient { $passer }
gains-opposition = prend l'opposition
approaches = se dirige vers { $target }
king-advances = monte au combat

## Quiet play.

opens-file = ouvre la colonne { $file }
opens-file-at-king = ouvre la colonne { $file } sur le roi
takes-file = occupe la colonne { $file }
doubles-on-file = double sur la colonne { $file }
gets-long-diagonal = assure la grande diagonale au fou
settles-on-outpost = occupe un avant-poste en { $square }
challenges = s'attaque { AU($target) }
invades = s'infiltre en { $square }
shuts-in = emmure { $target }
closes-position = ferme la position
claims-centre = occupe le centre
prepares = prépare { $next }
develops = développe { LE($piece) }
centralises = centralise { LE($piece) }
activates = active { LE($piece) }
gains-space = gagne de l'espace
heads-for = se dirige vers { $square }
covers = contrôle { $square }

## What a mistake does wrong. Here the subject is always a move, which is masculine.

allows = permet { $line }
allows-attack = permet une attaque contre { $king }
misses = rate { $line }
misses-attack = rate une attaque contre { $king }
ignores-threat = ne pare pas { $line }
walks-into = s'expose à { $line }
gives-tempo = permet { $reply }, qui gagne un temps en attaquant { LE($piece) }
unguards = déplace { LE($piece) } qui protégeait { $square }
abandons = déplace { LE($piece) } qui défendait { $own }
leaves-loose = laisse { $own } sans défense
leaves-hanging = laisse { $own } en prise
leaves-outnumbered = laisse { $own } attaqué{ E($own) } { ATTAQUES($contest) } et défendu{ E($own) } { DEFENSES($contest) }
leaves-attacked = laisse { $own } sous le coup d'une attaque
leaves-it-hanging = { PRONOM($piece) } laisse en prise
leaves-it-outnumbered = { PRONOM($piece) } laisse attaqué{ E($piece) } { ATTAQUES($contest) } et défendu{ E($piece) } { DEFENSES($contest) }
leaves-it-attacked = { PRONOM($piece) } laisse sous le coup de cette attaque
saves-one = sauve { LE($piece) } mais laisse { $own } sous le coup d'une attaque
steps-into-contest = place { LE($piece) } sur une case attaquée { ATTAQUES($contest) } et défendue { DEFENSES($contest) }
steps-into-capture = place { LE($piece) } là où { $by } peut { PRONOM($piece) } prendre
takes-well-guarded = prend { UN($piece) } défendu{ E($piece) } { FOIS($guards) }
takes-guarded = prend { UN($piece) } défendu{ E($piece) } par { $by }
opens-between-queens = ouvre la ligne entre les dames
exposes = expose { $own } à l'attaque { DU($by) }
opens-line =
    ouvre { AU($by) }{ ID($by) ->
        [the-piece] { " " }ennemi{ E($by) }
       *[other] { "" }
    } l'accès à { $square }
cuts-off = masque { $guard }, qui protégeait { $square }
pins-itself = provoque le clouage { DU($piece) } sur { LE($behind) }
lines-up = place { LE($piece) } dans l'axe { DU($by) }
releases-pin = lève le clouage { DU($target) }
takes-flight = prive le roi de sa case de fuite { $square }
walks-out = fait sortir le roi en terrain découvert
loosens = affaiblit le bouclier de pions du roi
castles-into-storm = roque face à un assaut de pions
gives-up-castling = renonce au roque
enters-pawn-ending = transpose dans une finale de pions
gives-for = donne { $given } contre { $won }
gives-up-for = cède { UN($gives) } contre { UN($takes) }
makes-trade = échange { $trade }
allows-trade = permet l'échange { DU($trade) }
releases-tension = relâche la tension entre les pions
doubles-own-pawns = double ses propres pions sur la colonne { $file }
isolates-own-pawn = isole son propre pion { $file }
weakens-own-pawns = affaiblit ses propres pions
takes-knight-square = prive le cavalier de sa meilleure case
grabs-pawn = croque un pion
too-slow = est trop lent
blocks-own-pawn = bloque le pion { $file } et le fou derrière lui
sidelines = place { LE($piece) } sur une case passive
loses-time = perd un temps alors que { $number } pièces restent à développer
empty-check = donne un échec qui n'apporte rien
only-chases = ne fait que chasser { $target }
leaves-the-square = laisse { $passer } prendre le roi de vitesse
strays = s'éloigne { DU($target) }
unblocks = lève le blocus { DU($passer) }
still-lets-promote = laisse tout de même un pion aller à la promotion

## How a move meets the other side's idea.

takes-first = prend d'abord { $target }, ce qui exclut { $blow }
removes-helper = élimine { $target }, indispensable pour jouer { $blow }
removes-attacker =
    prend { $target }, { E($target) ->
        [e] laquelle
       *[other] lequel
    } attaquait { $own }
saves = met à l'abri { LE($piece) } attaqué{ E($piece) }
trades-off-attacked = échange { LE($piece) } attaqué{ E($piece) }
blocks-line = barre { AU($piece) } ennemi{ E($piece) } l'accès à { $square }
lets-guard = permet { AU($piece) } de protéger { $square } contre { $blow }
stops-advance = empêche la poussée { $square }
holds-back-advance = freine la poussée { $square }
guards = contrôle { $square }
guards-stopping = contrôle { $square }, empêchant { $blow }
guards-against = protège { $square } contre { $blow }
escapes-checks = permet au roi d'échapper aux échecs
avoids-fork = soustrait { LE($piece) } à la fourchette { $blow }
bars-pawn = barre la case { $square } au pion ennemi
screens = fait écran entre { $own } et { LE($piece) } ennemi{ E($piece) }
leaves-line = écarte { LE($piece) } de l'axe { DU($by) }
gives-retreat = ménage { AU($own) } une case de repli en { $square }
avoids-mate = tient le roi hors du réseau de mat
withdraws = met { $own } à l'abri à temps
gets-out-of-reach = met { LE($piece) } hors de portée de { $blow }
makes-room = libère la case { $square } pour le roi
leaves-no-time = ne laisse pas le temps de jouer { $blow }
restarts-count = remet à zéro le compteur des cinquante coups
avoids-repetition = évite la répétition
can-meet = permet de répondre à { $blow } par { $answer }
meets-with = prévoit de répondre à { $blow } par { $line }
opens-own-line = ouvre une ligne { AU($piece) }
gets-there-first = prend les devants
steps-away = s'écarte
stays-out-of-mate = échappe au mat

## What a move keeps, where the mistake gave it up.

keeps-off-line = maintient { LE($piece) } hors de l'axe { DU($by) }
keeps-out-of-pin = évite le clouage { DU($piece) }
keeps-pawns = conserve une structure de pions saine
keeps-guard = conserve la protection de { $square } par { LE($piece) }
keeps-shut = évite d'ouvrir { AU($piece) } ennemi{ E($piece) } l'accès à { $square }
keeps-safe = évite de mettre { LE($piece) } en danger
keeps-queens = garde les dames sur l'échiquier
keeps-tension = maintient la tension
keeps-piece = garde { LE($piece) } sur l'échiquier
keeps-closed = garde la colonne { $file } fermée
keeps-king-back = garde le roi en retrait
keeps-cover = conserve le bouclier de pions du roi
stays-in-the-square = garde le roi dans le carré { DU($passer) }
