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

## Labels. These must be plain text, with no braces.

page-white = Blancas
page-black = Negras
page-games = Partidas
page-statistics = Estadísticas
page-puzzles = Ejercicios
page-accuracy = Precisión
page-start = Inicio
page-nothing = No hay nada que mostrar.
page-choose = Elige una jugada marcada para ver su explicación.
page-no-mistakes = No hay errores que comentar.
page-key-moments = Momentos clave
page-other-moments = Otros momentos
page-highlights = Buenas jugadas
page-ask-next = También puedes preguntar
page-back = Atrás
page-forward = Adelante
page-flip = Girar el tablero
page-keys = Teclas: ← → paso a paso · n, p momento siguiente y anterior · b jugada recomendada · f girar · Esc volver a la partida
page-refuted = Lo que no funciona
page-road = Otras defensas
page-branch = Lo que prueban los jugadores
page-engine = La línea del módulo
page-consequence = Lo que costó
page-correct = La jugada recomendada
page-merit = Lo que consigue
page-alternative = La alternativa
page-won = Victoria
page-lost = Derrota
page-drawn = Tablas
page-search = Buscar
page-search-hint = Jugador, apertura o fecha
page-any-result = Cualquier resultado
page-any-colour = Cualquier color
page-any-speed = Cualquier ritmo
page-any-tactic = Cualquier tema táctico
page-games-found = Partidas encontradas:
page-game = Partida
page-result = Resultado
page-moments = Momentos
page-date = Fecha
page-show-more = Mostrar más
page-ultrabullet = Ultrabullet
page-bullet = Bullet
page-blitz = Blitz
page-rapid = Rápida
page-classical = Clásica
page-correspondence = Por correspondencia
