### Deeds: what a move does, as a whole predicate. The subject is the move, or the piece that makes it.
### Any of them can be the $deed of another message.

## Deeds made of deeds.

both =
    { $first }{ COMPOUND($first, $second) ->
        [true] ,
       *[false] {""}
    } and { $second }
# $deed is a gain or a result, from the next two groups.
can = can { INF($deed) }
can-still = can still { INF($deed) }
tends-to = tends to { INF($deed) }
# $moves are how the line goes on.
with-line = { $deed } ({ $moves })
with-line-begun = { $deed } ({ $moves } and so on)
as-undefended = { $deed }, as nothing defends { $square }
as-outnumbered = { $deed }, as { $square } is { $contest }
# $deed leads to an ending, and $clause says how a side stands in it.
where = { $deed }, where { $clause }
with-check =
    { $deed }{ COMPOUND($deed) ->
        [true] ,
       *[false] {""}
    } with { $check }
# $deed gets out of check.
and-checks-back = { $deed } and gives { $check } itself

## Gains. $loot and $given are material. These also follow "can", and some follow a line of moves.

wins = wins { $loot }
    .inf = win { $loot }
    .ger = winning { $loot }
wins-back = wins back { $loot }
    .inf = win back { $loot }
wins-at-least = wins at least { $loot }
    .inf = win at least { $loot }
# The sentence has just named the piece.
wins-it = wins it
    .inf = win it
costs = costs { OBJ($loser) } { $loot }
    .inf = cost { OBJ($loser) } { $loot }
costs-at-least = costs { OBJ($loser) } at least { $loot }
    .inf = cost { OBJ($loser) } at least { $loot }
costs-its-side = costs { $loot }
    .inf = cost { $loot }
queens = queens { $pawns }
    .inf = queen { $pawns }
    .ger = queening { $pawns }
promotes = promotes { $pawns }
    .inf = promote { $pawns }
    .ger = promoting { $pawns }
gain-and-promotion = { $gain } and { $promotion }
    .inf = { INF($gain) } and { INF($promotion) }
    .ger = { GER($gain) } and { GER($promotion) }
gain-at-a-price = { $gain }, at the price of { $given }
    .inf = { INF($gain) }, at the price of { $given }
    .ger = { GER($gain) }, at the price of { $given }
gain-but-they-promote = { $gain }, though an enemy pawn promotes
    .inf = { INF($gain) }, though an enemy pawn promotes
    .ger = { GER($gain) }, though an enemy pawn promotes
lets-gain = lets { OBJ($side) } { INF($gain) }
    .inf = let { OBJ($side) } { INF($gain) }

## Results. $owner is a side.

leads-to = leads to { $feature }
    .inf = lead to { $feature }
leaves-with = leaves { OBJ($owner) } with { $feature }
    .inf = leave { OBJ($owner) } with { $feature }
gives = gives { OBJ($owner) } { $feature }
    .inf = give { OBJ($owner) } { $feature }

## What most lines bring.

tends-to-cost = tends to cost { OBJ($loser) } material
tends-to-win = tends to win material
lets-keep = lets { OBJ($owner) } keep { $feature }
steers-clear-of = steers clear of { $feature }
gains = gains { $feature }

## Mates and draws.

is-mate = is { $mate }
forces = forces { $mate }
ends-the-game = ends the game
mates-on-back-rank = mates on the back rank
smothers = gives smothered mate
is-stalemate = is stalemate
draws-by = draws by { $rule }
holds-by-perpetual = holds the draw by perpetual check
leads-to-locked-draw = leads to a draw: the pawns are locked, and nothing can get in
leads-to-wrong-bishop = leads to a draw: the bishop cannot drive the king from the rook pawn's corner

## What anyone can see.

castles = castles
castles-to-safety = castles the king out of the centre
takes = takes the { $piece }
takes-on = takes the { $piece } on { $square }
takes-back = takes back
takes-in-return = takes the { $piece } in return
takes-undefended = takes the undefended { $piece }
takes-outnumbered = takes the { $piece }, { $contest }
outnumbers = takes on { $square }, { $contest }
queens-the-pawn = queens the pawn
promotes-to = promotes to a { $piece }
gives-check = gives { $check }
chases-king = chases the king with checks
steps-out-of-check = steps out of check
blocks-the-check = blocks the check
escapes = escapes the attack
gets-away = gets the attacked { $piece } away

## Attacks and tactics. $threat is a move.

attacks = attacks { $targets }
forks = forks { $targets }
skewers = skewers { $targets }
pins = pins { $pinned } to the { $behind }
exploits-pin = exploits the pin of { $pinned } to the { $behind }
attacks-pinned = attacks { $pinned }, pinned to the { $behind }
uncovers-attack = uncovers the { $piece }'s attack on { $target }
uncovers-check = uncovers a check from the { $piece }
attacks-and-uncovers = attacks { $direct } and uncovers the { $piece }'s attack on { $target }
traps = traps { $target }
removes-defender = removes the defender of { $target }
deflects = draws the { $piece } away from guarding { $square }
lures = lures the { $piece } to { $square }
interferes = leaves { $target } cut off from the { $piece }
x-rays = backs up the exchange by x-ray
comes-between = comes before the recapture on { $square }
eyes = eyes { $target }
lines-up-against = lines up against { $target }
presses = adds pressure on { $target }
threatens = threatens { $threat }
threatens-mate = threatens mate with { $threat }
threatens-gain = threatens to { INF($gain) } with { $threat }
threatens-to-trap = threatens { $threat }, trapping { $target }
meets-the-threat = meets the threat of { $threat }

## Trades.

trades = trades { $piece }s
trades-off = trades off the { $piece } on { $square }
offers-trade = offers a trade of { $piece }s
avoids-trade = avoids the trade for a knight
simplifies = simplifies while ahead in material

## Care for its own pieces.

defends = defends { $own }
shields = shields { $own }
unpins = unpins { $own }
supports = guards { $own }
frees = frees { $own }
leaves-to-be-taken = leaves { $own } to be taken

## The kings. $enemy is a side, and $by an enemy piece on the board.

aims-at = aims at { $square }, next to the king
nears-king = joins the attack on the king
strips-king = breaks open the king's pawn cover
storms-at = hits { $target } to open lines to the king
storms = starts a pawn storm against the king
stops-castling = disturbs { POSS($enemy) } king before it can castle
bars-castling = stops { OBJ($enemy) } from castling short
guards-back-rank = guards the back rank
leaves-back-rank = steps off the back rank
steps-off-line = steps off the line of { $by }

## Passed pawns and endings.

takes-passer = gets rid of { $passer }
hunts-passer = goes after { $passer }
makes-passer = creates a passed { $file }-pawn
breaks-through = breaks through to make a passed pawn
outruns-king = runs a pawn that the king cannot catch
pushes-passer = pushes the passed pawn
runs-out-of-reach = runs, out of the king's reach
advances = advances
blockades = blockades { $passer }
comes-to-stop = comes over to stop { $passer }
holds-back = holds back { $passer }
escorts = supports { $passer }
gains-opposition = gains the opposition
approaches = heads for { $target }
king-advances = comes forward to join the fight

## Quiet play. $next is a move.

opens-file = opens the { $file }-file
opens-file-at-king = opens the { $file }-file at the king
takes-file = occupies the { $file }-file
doubles-on-file = doubles on the { $file }-file
gets-long-diagonal = gets the long diagonal for the bishop
settles-on-outpost = settles on an outpost on { $square }
challenges = challenges { $target }
invades = invades on { $square }
shuts-in = shuts in { $target }
closes-position = closes the position
claims-centre = claims the centre
prepares = prepares { $next }
develops = develops the { $piece }
centralises = centralises the { $piece }
activates = activates the { $piece }
gains-space = gains space
heads-for = heads for { $square }
covers = covers { $square }

## What a mistake does wrong. $line is the other side's play, and $reply its first move.
## Here $by and $guard are pieces on the board, except in takes-guarded's $piece.

allows = allows { $line }
allows-attack = allows an attack on { $king }
misses = misses { $line }
misses-attack = misses an attack on { $king }
ignores-threat = does not stop { $line }
walks-into = walks into { $line }
gives-tempo = lets { $reply } gain time with an attack on the { $piece }
unguards = moves the { $piece } that was guarding { $square }
abandons = moves the { $piece } that was defending { $own }
leaves-loose = leaves { $own } undefended
leaves-hanging = leaves { $own } hanging
leaves-outnumbered = leaves { $own } { $contest }
leaves-attacked = leaves { $own } under attack
leaves-it-hanging = leaves it hanging
leaves-it-outnumbered = leaves it { $contest }
leaves-it-attacked = leaves it under attack
saves-one = saves the { $piece } but leaves { $own } under attack
steps-into-contest = puts the { $piece } where it is { $contest }
steps-into-capture = puts the { $piece } where { $by } can take it
takes-well-guarded = takes a { $piece } that is guarded { TIMES($guards) }
takes-guarded = takes a { $piece } that { $by } guards
opens-between-queens = opens the line between the queens
exposes = exposes { $own } to { $by }
opens-line = opens { $by }'s line to { $square }
cuts-off = cuts off { $guard }'s guard of { $square }
pins-itself = puts the { $piece } in a pin to the { $behind }
lines-up = lines the { $piece } up with { $by }
releases-pin = releases the pin on { $target }
takes-flight = blocks the king's escape square { $square }
walks-out = walks the king out into the open
loosens = loosens the king's pawn cover
castles-into-storm = castles into a pawn storm
gives-up-castling = gives up castling
enters-pawn-ending = goes into a pawn ending
gives-for = gives { $given } for { $won }
gives-up-for = gives up a { $gives } for a { $takes }
makes-trade = trades { $trade }
allows-trade = allows a trade of { $trade }
releases-tension = releases the pawn tension
doubles-own-pawns = doubles its own { $file }-pawns
isolates-own-pawn = isolates its own { $file }-pawn
weakens-own-pawns = weakens its own pawns
takes-knight-square = takes the best square from the knight
grabs-pawn = grabs a pawn
too-slow = is too slow
blocks-own-pawn = blocks the { $file }-pawn and the bishop behind it
sidelines = puts the { $piece } on a passive square
loses-time = spends a move while { $number } pieces are undeveloped
empty-check = gives a check that achieves nothing
only-chases = only chases { $target }
leaves-the-square = lets { $passer } outrun the king
strays = moves away from { $target }
unblocks = lifts the blockade of { $passer }
still-lets-promote = still lets a pawn promote

## How a move meets the other side's idea. $blow is that side's move.

takes-first = takes { $target } first, so there is no { $blow }
removes-helper = removes { $target }, on which { $blow } depends
removes-attacker = takes { $target }, which was attacking { $own }
saves = moves the attacked { $piece } to safety
trades-off-attacked = trades off the attacked { $piece }
blocks-line = blocks the { $piece }'s line to { $square }
lets-guard = lets the { $piece } guard { $square } against { $blow }
stops-advance = stops the pawn's advance to { $square }
holds-back-advance = holds back the pawn's advance to { $square }
guards = guards { $square }
guards-stopping = guards { $square }, stopping { $blow }
guards-against = guards { $square } against { $blow }
escapes-checks = lets the king get away from the checks
avoids-fork = takes the { $piece } out of the fork by { $blow }
bars-pawn = blocks the enemy pawn's advance to { $square }
screens = shields { $own } from the enemy { $piece }
leaves-line = gets the { $piece } off the line of { $by }
gives-retreat = gives { $own } a retreat on { $square }
avoids-mate = keeps the king out of the mating net
withdraws = moves { $own } to safety in time
gets-out-of-reach = gets the { $piece } out of reach of { $blow }
makes-room = frees { $square } for the king
leaves-no-time = leaves no time for { $blow }
restarts-count = starts the count of fifty moves again
avoids-repetition = avoids the repetition
can-meet = can meet { $blow } with { $answer }
meets-with = meets { $blow } with { $line }
opens-own-line = opens the { $piece }'s line
gets-there-first = gets there first
steps-away = steps away
stays-out-of-mate = stays out of the mate

## What a move keeps, where the mistake gave it up.

keeps-off-line = keeps the { $piece } off the line of { $by }
keeps-out-of-pin = keeps the { $piece } out of the pin
keeps-pawns = keeps the pawns healthy
keeps-guard = keeps the { $piece } guarding { $square }
keeps-shut = keeps the { $piece }'s line to { $square } closed
keeps-safe = keeps the { $piece } out of danger
keeps-queens = keeps the queens on
keeps-tension = keeps the tension
keeps-piece = keeps the { $piece } on the board
keeps-closed = keeps the { $file }-file closed
keeps-king-back = keeps the king back
keeps-cover = keeps the king's pawn cover
stays-in-the-square = keeps the king in reach of { $passer }
