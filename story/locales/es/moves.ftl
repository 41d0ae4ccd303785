### Deeds: what a move does, as a predicate in the third person singular. The subject is the move or
### its piece, so nothing in a deed may agree with the subject's gender.

## Deeds made of deeds.

# "Y" becomes "e" before an i. No deed starts with "hi".
both =
    { $first }{ COMPOUND($first, $second) ->
        [true] ,
       *[false] {""}
    } { INITIAL($second) ->
        [i] e
       *[other] y
    } { $second }
can = puede { INF($deed) }
can-still = puede { INF($deed) } de todos modos
tends-to = tiende a { INF($deed) }
with-line = { $deed } ({ $moves })
with-line-begun = { $deed } ({ $moves }, etc.)
as-undefended = { $deed }, ya que { $square } está sin defensa
as-outnumbered = { $deed }, ya que { $square } está { FEM($contest) }
where = { $deed }, donde { $clause }
with-check =
    { $deed }{ COMPOUND($deed) ->
        [true] ,
       *[false] {""}
    } con { $check }
and-checks-back = { $deed } y da a su vez { $check }

## Gains. All need .inf, and those that can follow a line of moves need .ger.

wins = gana { $loot }
    .inf = ganar { $loot }
    .ger = ganando { $loot }
wins-back = recupera { $loot }
    .inf = recuperar { $loot }
wins-at-least = gana al menos { $loot }
    .inf = ganar al menos { $loot }
wins-it = l{ O($piece) } gana
    .inf = ganarl{ O($piece) }
costs =
    { LE($loser) } cuesta{ ID($loot) ->
        [material] {" "}{ $loot }{ A($loser) }
       *[other] { A($loser) } { $loot }
    }
    .inf = costar{ LE($loser) }{ A($loser) } { $loot }
costs-at-least = { LE($loser) } cuesta{ A($loser) } al menos { $loot }
    .inf = costar{ LE($loser) }{ A($loser) } al menos { $loot }
costs-its-side = cuesta { $loot }
    .inf = costar { $loot }
queens = corona { $pawns }
    .inf = coronar { $pawns }
    .ger = coronando { $pawns }
promotes = promociona { $pawns }
    .inf = promocionar { $pawns }
    .ger = promocionando { $pawns }
gain-and-promotion = { $gain } y { $promotion }
    .inf = { INF($gain) } y { INF($promotion) }
    .ger = { GER($gain) } y { GER($promotion) }
gain-at-a-price = { $gain }, a cambio de { $given }
    .inf = { INF($gain) }, a cambio de { $given }
    .ger = { GER($gain) }, a cambio de { $given }
gain-but-they-promote = { $gain }, aunque un peón enemigo llega a coronar
    .inf = { INF($gain) }, aunque un peón enemigo llega a coronar
    .ger = { GER($gain) }, aunque un peón enemigo llega a coronar
lets-gain = { TE($side) }permite{ A($side) } { INF($gain) }
    .inf = permitir{ TRAS($side) } { INF($gain) }

## Results.

leads-to = lleva a { $feature }
    .inf = llevar a { $feature }
leaves-with = { TE($owner) }deja{ A($owner) } con { $feature }
    .inf = dejar{ TRAS($owner) } con { $feature }
gives = { TE($owner) }da{ A($owner) } { $feature }
    .inf = dar{ TRAS($owner) } { $feature }

## What most lines bring.

tends-to-cost = tiende a costar{ LE($loser) } material{ A($loser) }
tends-to-win = tiende a ganar material
lets-keep = { TE($owner) }permite{ A($owner) } conservar { $feature }
# One avoids an ending, but "a position with" anything else.
steers-clear-of =
    { ID($feature) ->
        [pawn-ending] evita
        [rook-ending] evita
        [minor-piece-ending] evita
        [opposite-bishops] evita
        [queens-off] evita
       *[other] evita una posición con
    } { $feature }
gains = consigue { $feature }

## Mates and draws.

is-mate = es { $mate }
forces = fuerza { EL($mate) }
ends-the-game = pone fin a la partida
mates-on-back-rank = da el mate del pasillo
smothers = da el mate de la coz
is-stalemate = acaba en ahogado
draws-by = hace tablas por { $rule }
holds-by-perpetual = salva las tablas por jaque perpetuo
leads-to-locked-draw = lleva a tablas: los peones están bloqueados y no hay por dónde entrar
leads-to-wrong-bishop = lleva a tablas: el alfil no puede echar al rey del rincón del peón de torre

## What anyone can see.

castles = enroca
castles-to-safety = saca al rey del centro con el enroque
takes = captura { EL($piece) }
takes-on = captura { EL($piece) } en { $square }
takes-back = recaptura
takes-in-return = captura a su vez { EL($piece) }
takes-undefended = captura { EL($piece) } indefens{ O($piece) }
takes-outnumbered =
    captura { EL($piece) }, { O($piece) ->
        [a] { FEM($contest) }
       *[o] { $contest }
    }
outnumbers = captura en { $square }, casilla { FEM($contest) }
queens-the-pawn = corona el peón
promotes-to = corona { $piece }
gives-check = da { $check }
chases-king = persigue al rey a base de jaques
steps-out-of-check = sale del jaque
blocks-the-check = tapa el jaque
escapes = escapa del ataque
gets-away = retira { EL($piece) } atacad{ O($piece) }

## Attacks and tactics.

attacks = ataca { AL($targets) }
# A longer list has three targets or more, which is not "doble".
forks =
    { ID($targets) ->
        [longer-list] hace un ataque múltiple
       *[other] hace un doble
    } { AL($targets) }
skewers = hace una enfilada { AL($targets) }
pins = clava { $pinned } contra { EL($behind) }
exploits-pin = aprovecha la clavada { DEL($pinned) } contra { EL($behind) }
attacks-pinned = ataca { AL($pinned) }, clavad{ O($pinned) } contra { EL($behind) }
# The king and the queen have no square to tell them from the attacker's own.
uncovers-attack =
    descubre el ataque { DEL($piece) } sobre { $target }{ ID($target) ->
        [the-piece] {" "}contrari{ O($target) }
       *[other] {""}
    }
uncovers-check = da jaque a la descubierta con { EL($piece) }
attacks-and-uncovers = ataca { AL($direct) } y { uncovers-attack }
traps = atrapa { AL($target) }
removes-defender = elimina al defensor { DEL($target) }
deflects = desvía { AL($piece) } de la defensa de { $square }
lures = atrae { AL($piece) } a { $square }
interferes = corta la comunicación entre { $target } y { EL($piece) }
x-rays = apoya el cambio mediante rayos X
comes-between = hace una jugada intermedia antes de la recaptura en { $square }
eyes = apunta { AL($target) }
lines-up-against = se sitúa en la línea { DEL($target) }
presses =
    aumenta la presión sobre { $target }{ ID($target) ->
        [the-piece] {" "}contrari{ O($target) }
       *[other] {""}
    }
# A bare "amenaza c5" would read as a square, not as a pawn move.
threatens =
    amenaza { INITIAL($threat) ->
        [R] { $threat }
        [D] { $threat }
        [T] { $threat }
        [A] { $threat }
        [C] { $threat }
       *[other] jugar { $threat }
    }
threatens-mate = amenaza mate con { $threat }
threatens-gain = amenaza { INF($gain) } con { $threat }
threatens-to-trap = { threatens }, atrapando { AL($target) }
meets-the-threat = neutraliza la amenaza de { $threat }

## Trades.

trades = cambia { PL($piece) }
trades-off = cambia { EL($piece) } de { $square }
offers-trade = ofrece el cambio de { PL($piece) }
avoids-trade = evita el cambio por un caballo
simplifies = simplifica con material de más

## Care for its own pieces.

defends = defiende { $own }
shields = cubre { AL($own) }
unpins = desclava { $own }
supports = protege { $own }
frees = da salida { AL($own) }
leaves-to-be-taken = deja que caiga { $own }

## The kings.

aims-at = apunta a { $square }, casilla contigua al rey
nears-king = se suma al ataque contra el rey
strips-king = rompe el escudo de peones del rey
storms-at = ataca { AL($target) } para abrir líneas contra el rey
storms = inicia una avalancha de peones contra el rey
stops-castling = hostiga { ALREY($enemy) } antes de que pueda enrocar
bars-castling = { TE($enemy) }impide{ A($enemy) } el enroque corto
guards-back-rank = defiende la primera fila
leaves-back-rank = sale de la primera fila
steps-off-line = sale de la línea { DEL($by) }

## Passed pawns and endings.

takes-passer = elimina { $passer }
hunts-passer = va a la caza { DEL($passer) }
makes-passer = crea un peón pasado en la columna { $file }
breaks-through = rompe para crear un peón pasado
outruns-king = lanza un peón que el rey no puede alcanzar
pushes-passer = avanza el peón pasado
runs-out-of-reach = avanza sin que el rey pueda alcanzarlo
advances = avanza
blockades = bloquea { $passer }
comes-to-stop = acude a detener { $passer }
holds-back = frena { $passer }
escorts = apoya { $passer }
gains-opposition = gana la oposición
approaches = se dirige hacia { $target }
king-advances = avanza para entrar en juego

## Quiet play.

opens-file = abre la columna { $file }
opens-file-at-king = abre la columna { $file } contra el rey
takes-file = ocupa la columna { $file }
doubles-on-file = dobla las torres en la columna { $file }
    .paso = se dobla en la columna { $file }
gets-long-diagonal = da al alfil la gran diagonal
settles-on-outpost = se instala en la casilla fuerte de { $square }
challenges = golpea { AL($target) }
invades = se infiltra en { $square }
shuts-in = encierra { AL($target) }
closes-position = cierra la posición
claims-centre = ocupa el centro
prepares = prepara { $next }
develops = desarrolla { EL($piece) }
centralises = centraliza { EL($piece) }
activates = activa { EL($piece) }
gains-space = gana espacio
heads-for = se dirige a { $square }
covers = controla { $square }

## What a mistake does wrong.

allows = permite { $line }
allows-attack = permite un ataque { AL($king) }
misses = pasa por alto { $line }
misses-attack = pasa por alto un ataque { AL($king) }
ignores-threat = no impide { $line }
walks-into = se expone a { $line }
gives-tempo = permite { $reply }, que gana un tiempo atacando { AL($piece) }
# A side has one king and one queen, so their clause takes a comma.
unguards =
    mueve { EL($piece) }{ ID($piece) ->
        [queen] ,
        [king] ,
       *[other] {""}
    } que defendía { $square }
abandons =
    mueve { EL($piece) }{ ID($piece) ->
        [queen] ,
        [king] ,
       *[other] {""}
    } que defendía { $own }
leaves-loose = deja sin defensa { $own }
leaves-hanging = deja colgad{ O($own) } { $own }
leaves-outnumbered =
    deja { $own } { O($own) ->
        [a] { FEM($contest) }
       *[o] { $contest }
    }
leaves-attacked = deja atacad{ O($own) } { $own }
leaves-it-hanging = l{ O($piece) } deja colgad{ O($piece) }
leaves-it-outnumbered =
    { O($piece) ->
        [a] la deja { FEM($contest) }
       *[o] lo deja { $contest }
    }
leaves-it-attacked = no l{ O($piece) } libra del ataque
saves-one = salva { EL($piece) }, pero deja atacad{ O($own) } { $own }
steps-into-contest = pone { EL($piece) } en una casilla { FEM($contest) }
steps-into-capture = pone { EL($piece) } donde { $by } puede capturarl{ O($piece) }
takes-well-guarded = captura { UN($piece) } defendid{ O($piece) } { VECES($guards) }
takes-guarded = captura { UN($piece) } defendid{ O($piece) } por { $by }
opens-between-queens = abre la línea entre las damas
exposes = deja { $own } expuest{ O($own) } { AL($by) }
opens-line = abre la línea { DEL($by) } hacia { $square }
cuts-off = tapa { AL($guard) }, que defendía { $square }
pins-itself = autoclava { EL($piece) } contra { EL($behind) }
lines-up = pone { EL($piece) } en la línea { DEL($by) }
releases-pin = deshace la clavada sobre { $target }
takes-flight = le quita al rey la casilla de escape de { $square }
walks-out = saca al rey a campo abierto
loosens = debilita el escudo de peones del rey
castles-into-storm = enroca justo por donde viene una avalancha de peones
gives-up-castling = renuncia al enroque
enters-pawn-ending = entra en un final de peones
gives-for = entrega { $given } por { $won }
gives-up-for = cede { UN($gives) } por { UN($takes) }
makes-trade = cambia { $trade }
allows-trade =
    permite el cambio { ID($trade) ->
        [trade-of-dark-bishop] { DEL($trade) }
        [trade-of-light-bishop] { DEL($trade) }
        [trade-of-attacker] { DEL($trade) }
       *[other] de { $trade }
    }
releases-tension = resuelve la tensión entre los peones
doubles-own-pawns = deja doblados los peones propios en la columna { $file }
isolates-own-pawn = deja aislado el peón propio de la columna { $file }
weakens-own-pawns = debilita la propia estructura de peones
takes-knight-square = le quita al caballo su mejor casilla
grabs-pawn = se come un peón
too-slow = es una jugada demasiado lenta
blocks-own-pawn = bloquea el peón de la columna { $file } y el alfil que tiene detrás
sidelines = lleva { EL($piece) } a una casilla pasiva
loses-time =
    pierde un tiempo con { $number } { INITIAL($number) ->
        [u] pieza
       *[other] piezas
    } aún sin desarrollar
empty-check = da un jaque que no conduce a nada
only-chases = solo ahuyenta { AL($target) }
leaves-the-square = deja que { $passer } se le escape al rey
strays = se aleja { DEL($target) }
unblocks = levanta el bloqueo { DEL($passer) }
still-lets-promote = sigue permitiendo que un peón corone

## How a move meets the other side's idea.

takes-first = captura primero { $target }, con lo que ya no hay { $blow }
removes-helper = elimina { $target }, pieza en la que se basa { $blow }
removes-attacker = captura { $target }, que atacaba { AL($own) }
saves = pone a salvo { EL($piece) } atacad{ O($piece) }
trades-off-attacked = cambia { EL($piece) } atacad{ O($piece) }
blocks-line = corta la línea { DEL($piece) } hacia { $square }
lets-guard = permite que { EL($piece) } defienda { $square } frente a { $blow }
stops-advance = impide que el peón avance a { $square }
holds-back-advance = frena el avance del peón a { $square }
guards = defiende { $square }
guards-stopping = defiende { $square } y así impide { $blow }
guards-against = defiende { $square } frente a { $blow }
escapes-checks = permite al rey escapar de los jaques
avoids-fork = libra { AL($piece) } del doble de { $blow }
bars-pawn = cierra al peón enemigo el paso a { $square }
screens = resguarda { AL($own) } frente { AL($piece) } enemig{ O($piece) }
leaves-line = aparta { EL($piece) } de la línea { DEL($by) }
gives-retreat = da { AL($own) } una casilla de retirada en { $square }
avoids-mate = mantiene al rey fuera de la red de mate
withdraws = aleja a tiempo { $own } del peligro
gets-out-of-reach = pone { EL($piece) } fuera del alcance de { $blow }
makes-room = deja libre { $square } para el rey
leaves-no-time = no deja tiempo para { $blow }
restarts-count = pone a cero la cuenta de las cincuenta jugadas
avoids-repetition = evita la repetición
can-meet = permite responder a { $blow } con { $answer }
meets-with = responde a { $blow } con { $line }
opens-own-line = abre la línea { DEL($piece) }
gets-there-first = llega antes
steps-away = se aparta
stays-out-of-mate = evita el mate

## What a move keeps, where the mistake gave it up.

keeps-off-line = mantiene { EL($piece) } fuera de la línea { DEL($by) }
keeps-out-of-pin = evita que { EL($piece) } quede clavad{ O($piece) }
keeps-pawns = mantiene sana la estructura de peones
keeps-guard = mantiene { $square } defendida por { EL($piece) }
keeps-shut = mantiene cerrada la línea { DEL($piece) } hacia { $square }
keeps-safe = mantiene { EL($piece) } fuera de peligro
keeps-queens = mantiene las damas en el tablero
keeps-tension = mantiene la tensión
keeps-piece = conserva { EL($piece) }
keeps-closed = mantiene cerrada la columna { $file }
keeps-king-back = mantiene al rey en la retaguardia
keeps-cover = conserva el escudo de peones del rey
stays-in-the-square = mantiene al rey en condiciones de alcanzar { $passer }
