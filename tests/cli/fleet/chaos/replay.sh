#!/usr/bin/env bash
# An engine that repeats what Stockfish answered before, so that many can run on few cores.
# STOCKFISH answers what the folder RECORDED lacks. Each search adds a byte to the file `searches`.

# answer COMMANDS LAST_WORD
answer() {
  local key file
  key=$(md5sum <<<"$1")
  file=$RECORDED/${key%% *}
  if [[ ! -e $file ]]; then
    coproc ENGINE { exec "$STOCKFISH"; }
    printf '%s\n' "$1" >&"${ENGINE[1]}"
    sed "/^Stockfish/d; /^$2/q" <&"${ENGINE[0]}" >"$file.$$" && mv "$file.$$" "$file"
    echo quit >&"${ENGINE[1]}"
    wait
  fi
  printf '%s\n' "$(<"$file")"
}

while IFS= read -r line; do
  case $line in
    uci) answer uci uciok ;;
    isready) echo readyok ;;
    quit) exit ;;
    *"name Hash"*) hash=$line ;;
    *"name MultiPV"*) lines=$line ;;
    position*) position=$line ;;
    go*)
      echo >>searches
      answer "$(printf '%s\n' "setoption name UCI_Chess960 value true" "$hash" "$lines" "$position" "$line")" bestmove
      ;;
  esac
done
