### Sides, pieces, counts, standings and features of a position.

# Rey, dama, torre, alfil, caballo.
piece-letters = R D T A C
and = y

## A side. The value is the subject, which "tú" leaves unsaid. So a sentence that starts with a
## side chooses by ID, and a clause uses SUJ.
##   .suj   the subject and its space, or nothing: { SUJ($side) }cambia{ N($side) }
##   .n     the ending of a verb in the present, the imperfect or the conditional
##   .pret  the ending of an -ar verb in the preterite
##   .prep  after "para"
##   .te    the pronoun and its space before a verb, which only "tú" needs
##   .le    the pronoun before a verb that always takes one, as "costar" does
##   .a     the object after either of those, with its space: { TE($side) }permite{ A($side) }
##   .tras  the object after an infinitive: dar{ TRAS($side) }
##   .alrey, .delrey  its king, after "a" and "de"

you = tú
    .suj = {""}
    .n = s
    .pret = aste
    .prep = ti
    .te = te{" "}
    .le = te
    .a = {""}
    .tras = te
    .alrey = a tu rey
    .delrey = de tu rey
they = tu rival
    .suj = tu rival{" "}
    .n = {""}
    .pret = ó
    .prep = tu rival
    .te = {""}
    .le = le
    .a = {" "}a tu rival
    .tras = {" "}a tu rival
    .alrey = al rey rival
    .delrey = del rey rival
white = las blancas
    .suj = las blancas{" "}
    .n = n
    .pret = aron
    .prep = las blancas
    .te = {""}
    .le = les
    .a = {" "}a las blancas
    .tras = {" "}a las blancas
    .alrey = al rey blanco
    .delrey = del rey blanco
black = las negras
    .suj = las negras{" "}
    .n = n
    .pret = aron
    .prep = las negras
    .te = {""}
    .le = les
    .a = {" "}a las negras
    .tras = {" "}a las negras
    .alrey = al rey negro
    .delrey = del rey negro

## Pieces. .pl is the plural, and .o the ending of a word that agrees: clavad{ O($piece) }, l{ O($piece) }.

pawn = peón
    .el = el peón
    .al = al peón
    .del = del peón
    .un = un peón
    .pl = peones
    .o = o
knight = caballo
    .el = el caballo
    .al = al caballo
    .del = del caballo
    .un = un caballo
    .pl = caballos
    .o = o
bishop = alfil
    .el = el alfil
    .al = al alfil
    .del = del alfil
    .un = un alfil
    .pl = alfiles
    .o = o
rook = torre
    .el = la torre
    .al = a la torre
    .del = de la torre
    .un = una torre
    .pl = torres
    .o = a
queen = dama
    .el = la dama
    .al = a la dama
    .del = de la dama
    .un = una dama
    .pl = damas
    .o = a
king = rey
    .el = el rey
    .al = al rey
    .del = del rey
    .un = un rey
    .pl = reyes
    .o = o

## Pieces on the board. The value has its article, so never write "a" or "de" before one: use AL or DEL.

the-piece = { EL($piece) }
    .al = { AL($piece) }
    .del = { DEL($piece) }
    .o = { O($piece) }
the-piece-on = { EL($piece) } de { $square }
    .al = { AL($piece) } de { $square }
    .del = { DEL($piece) } de { $square }
    .o = { O($piece) }
two-alike = l{ O($piece) }s { PL($piece) } de { $first } y { $second }
    .al = a l{ O($piece) }s { PL($piece) } de { $first } y { $second }
# "Columna" is spelt out, as a bare "a" or "e" would read as a word.
the-passed-pawn = el peón pasado de la columna { $file }
    .al = al peón pasado de la columna { $file }
    .del = del peón pasado de la columna { $file }
the-king-in-the-centre = el rey en el centro
    .al = al rey en el centro
own-piece =
    { ID($side) ->
        [you] tu { $piece }
        [white] { EL($piece) } blanc{ O($piece) }
        [black] { EL($piece) } negr{ O($piece) }
       *[they] { EL($piece) } rival
    }
    .o = { O($piece) }
    .pieza = { ID($piece) }
own-passed-pawn =
    { ID($side) ->
        [you] tu peón pasado
        [white] el peón pasado blanco
        [black] el peón pasado negro
       *[they] el peón pasado rival
    }
    .pieza = pawn

## Lists. Only lists of pieces on the board are asked for .al.

list = { $first } y { $second }
    .al = { AL($first) } y { AL($second) }
longer-list = { $first }, { $rest }
    .al = { AL($first) }, { AL($rest) }

## Material.

a-piece = { UN($piece) }
some-pieces = { $number } { PL($piece) }
the-exchange = la calidad
material = material
in-exchange = { $won } por { $given }

## Counts.

# Where the value can be 1, it counts "piezas".
number =
    { $count ->
        [0] cero
        [1] una
        [2] dos
        [3] tres
        [4] cuatro
        [5] cinco
        [6] seis
        [7] siete
        [8] ocho
       *[other] { $count }
    }
    .veces =
        { $count ->
            [1] una vez
           *[other] { number } veces
        }
# The value is masculine. A rook, a queen or a square takes .fem.
contest = atacado { VECES($attackers) } y defendido { VECES($defenders) }
    .fem = atacada { VECES($attackers) } y defendida { VECES($defenders) }
at-least = al menos { $net }
share-under = menos del { $percent }%
share-about = alrededor del { $percent }%
share-over = más del { $percent }%

## Checks and mates. A mate's .el follows "forzar" and "permitir".

check = jaque
double-check = jaque doble
discovered-check = jaque { DEL($piece) } a la descubierta
mate = mate
    .el = el mate
back-rank-mate = mate del pasillo
    .el = el mate del pasillo
mate-in = mate en { $count }
    .el = mate en { $count }
mate-within = mate en un máximo de { $count } jugadas
    .el = mate en un máximo de { $count } jugadas

## What follows "tablas por".

perpetual = jaque perpetuo
stalemate = ahogado
too-little-material = material insuficiente
repetition = triple repetición
fifty-moves = la regla de las cincuenta jugadas

## How a side stands. .verbo is the verb that it goes with. "Estar ganado" is avoided, as it would
## give the reader a gender. .adj describes "la posición".

level = una posición más o menos igualada
    .verbo = tener
    .adj = más o menos igualada
slightly-better = ligeramente mejor
    .verbo = estar
    .adj = ligeramente superior
slightly-worse = ligeramente peor
    .verbo = estar
    .adj = ligeramente inferior
better = mejor
    .verbo = estar
    .adj = superior
worse = peor
    .verbo = estar
    .adj = inferior
clearly-better = claramente mejor
    .verbo = estar
    .adj = claramente superior
clearly-worse = claramente peor
    .verbo = estar
    .adj = claramente inferior
winning = una posición ganadora
    .verbo = tener
    .adj = ganadora
losing = una posición perdida
    .verbo = tener
    .adj = perdida

## What follows "un final".

ending-won = ganado
ending-drawn = de tablas
ending-lost = perdido

## What follows "pasa por alto".

chance-material = la ocasión de ganar material
chance-perpetual = un jaque perpetuo
chance-fork = un ataque doble
chance-capture = la ocasión de capturar gratis
chance-pin = la ocasión de aprovechar una clavada
chance-skewer = una enfilada
chance-discovery = un ataque a la descubierta
chance-double-check = un jaque doble
chance-trap = la ocasión de atrapar una pieza
chance-removal = la ocasión de eliminar un defensor
chance-deflection = una desviación
chance-decoy = una atracción
chance-interference = una interferencia
chance-x-ray = un ataque de rayos X

## What follows "cambia". Those that start with "el" have a .del, which allows-trade asks for by ID.

traded-alike = { PL($piece) }
traded-unlike = { $piece } por { $takes }
trade-of-alike-behind = { PL($gives) } con material de menos
trade-behind = piezas con material de menos
trade-for-undeveloped = { UN($gives) } desarrollad{ O($gives) } por { UN($takes) } sin desarrollar
trade-for-bad-bishop = { UN($gives) } por un alfil malo, encerrado por sus propios peones
trade-for-pinned = { UN($gives) } por { UN($takes) } que estaba clavad{ O($takes) }
trade-with-king-in-centre = damas cuando el rey enemigo sigue en el centro
trade-of-bishop-pair = un alfil por un caballo, cediendo la pareja de alfiles
trade-of-active = { UN($gives) } activ{ O($gives) } por { UN($takes) } pasiv{ O($takes) }
trade-of-dark-bishop = el alfil que defendía las casillas negras
    .del = del alfil que defendía las casillas negras
trade-of-light-bishop = el alfil que defendía las casillas blancas
    .del = del alfil que defendía las casillas blancas
trade-helping-development = piezas, lo que ayuda al bando menos desarrollado
trade-of-attacker = { EL($gives) } que atacaba al rey
    .del = { DEL($gives) } que atacaba al rey

## Features. The last five follow "lleva a", so they must not start with "el".

more-material = más material
two-pieces-for-a-rook = dos piezas contra una torre
rook-for-a-piece = una torre contra una pieza menor
extra-piece = una pieza de más
only-queen = la única dama del tablero
passed-pawn-on = un peón pasado en la columna { $file }
far-passed-pawn = un peón pasado en la columna { $file }, ya cerca de coronar
pawn-on-the-seventh = un peón pasado en la columna { $file }, a un paso de coronar
traded-down =
    menos material y, como mucho, { $count ->
        [1] una pieza
        [2] dos piezas
       *[other] tres piezas
    } para luchar
protected-passed-pawn = un peón pasado protegido en la columna { $file }
connected-passed-pawns = peones pasados y ligados en las columnas { $file } y { $next }
doubled-pawns = peones doblados en la columna { $file }
isolated-pawn = un peón aislado en la columna { $file }
backward-pawn = un peón retrasado en { $square }
pawn-centre = un centro de peones en las columnas d y e
wedge = espacio, con un peón defendido en { $square }
outpost = una casilla fuerte para { EL($piece) } en { $square }
central-knight = un caballo centralizado en { $square }
open-file = la columna { $file } abierta para una torre
doubled-rooks = torres dobladas en la columna { $file }
# Players say "en séptima" of either colour's rook.
seventh-rank = una torre en séptima
rook-behind-passed-pawn = una torre detrás del peón pasado de la columna { $file }
bishop-pair = la pareja de alfiles
long-diagonal = la gran diagonal para el alfil de { $square }
invader =
    { UN($piece) } en { $square }, { ID($enemy) ->
        [you] en el corazón de tu posición
       *[other] en el corazón de la posición de { $enemy }
    }
development = ventaja de desarrollo
freedom = mucha más libertad de movimientos para las piezas
passive-piece = { UN($piece) } en { $square } casi sin casillas
knight-on-the-rim = un caballo en la banda, en { $square }
bad-bishop = un alfil malo, con tres peones fijados en casillas de su color
pinned-to-king = { UN($piece) } en { $square } clavad{ O($piece) } contra el rey
pinned-to-queen = { UN($piece) } en { $square } clavad{ O($piece) } contra la dama
boxed-rook = una torre en { $square } encerrada por su propio rey
sheltered-king = un rey resguardado en el flanco
king-in-centre = el rey en el centro
king-stuck = el rey atascado en el centro
bare-king = el rey sin escudo de peones
thin-cover = como mucho un peón para cubrir al rey
king-drawn-out = el rey al descubierto
open-file-at-king = el rey bajo presión por la columna { $file }
pieces-at-king = { $number } piezas apuntando { ALREY($enemy) }
queen-at-king = una dama en { $square }, cerca { DELREY($enemy) }
active-king = el rey más activo
pawn-ending = un final de peones
rook-ending = un final de torres
minor-piece-ending = un final de piezas menores
opposite-bishops = un final de alfiles de distinto color
queens-off = una posición sin damas
