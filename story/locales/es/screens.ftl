### Headings and labels, in the terminal and on pages.

heading = { CAP($text) }
name-of-user = { $name } (tú)
performance = { $name }: { $percent }% de precisión, { $errors }
errors =
    { $blunders ->
        [one] 1 error grave
       *[other] { $blunders } errores graves
    }, { $mistakes ->
        [one] 1 error
       *[other] { $mistakes } errores
    }, { $inaccuracies ->
        [one] 1 imprecisión
       *[other] { $inaccuracies } imprecisiones
    }
more-moments =
    --all muestra { $count ->
        [one] 1 momento más
       *[other] { $count } momentos más
    }.
searched-to = Profundidad del análisis: { $depth }.
no-mistakes = No hay errores que comentar.

## Notes that follow a defence's moves.

road-is-mated = recibe mate
road-loses = pierde al menos { $net }
road-may-escape = podría evitar la pérdida
branch-share = la juega alrededor del { $percent }%

## Tactics, as headings. These must be plain text, with no braces.

theme-mate = Mates
theme-fork = Ataques dobles
theme-hanging-piece = Piezas colgadas
theme-pin = Clavadas
theme-skewer = Enfiladas
theme-discovered-attack = Ataques a la descubierta
theme-double-check = Jaques dobles
theme-trapped-piece = Piezas atrapadas
theme-capturing-defender = Eliminación del defensor
theme-deflection = Desviaciones
theme-attraction = Atracciones
theme-interference = Interferencia
theme-x-ray-attack = Rayos X
theme-intermezzo = Jugadas intermedias
theme-sacrifice = Sacrificios
theme-promotion = Coronaciones
theme-under-promotion = Subpromociones
theme-back-rank-mate = Mates del pasillo
theme-smothered-mate = Mates de la coz
theme-attacking-withdrawal = Retirada ofensiva
theme-knight-on-the-rim = Caballo en la banda
theme-sacrifice-to-stalemate = Sacrificio en busca del ahogado
theme-novotny = Novotny
theme-unprotected-position = Posición desprotegida
theme-paralysis = Parálisis
theme-bristol = Bristol
theme-king-on-tour = El paseo del rey
theme-switchback = Retorno

## What helps a player who keeps missing or allowing a tactic.

habit-checks = Revisa todos los jaques, de ambos bandos.
habit-loose-pieces = Antes de cada jugada, mira qué piezas están atacadas y sin defensa.
habit-two-targets = Fíjate en dos objetivos que una pieza pueda atacar a la vez.
habit-one-line = Fíjate en dos piezas situadas en la misma línea.
habit-behind = Mira qué hay detrás de una pieza que puede moverse.
habit-way-back = Cuenta las casillas a las que puede retirarse una pieza.
habit-defender = Pregúntate qué pasa si desaparece un defensor.
habit-further = Calcula un paso más una jugada forzante, aunque entregue material.
habit-in-between = Antes de recapturar, busca un jaque o una amenaza mayor.
habit-passed-pawn = Cuenta las jugadas que necesita un peón pasado.
habit-quiet-moves = Mira también las jugadas tranquilas.
