#!/usr/bin/env bash
# STOCKFISH under a fixed name, so that the stored data fits whichever version a machine has.
# While the file `hold` exists, it does not search the position after 1. d4 d5 2. Bg5.
while IFS= read -r line; do
  while [[ $line == */3p2B1/3P4/* && -e hold ]]; do sleep 0.1; done
  echo "$line"
  [[ $line == quit ]] && break
done | "$STOCKFISH" | sed -u 's/^id name .*/id name Any Stockfish/; /^option name EvalFile/d'
