# Every target installs what it needs.
export PATH := $(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH)
INSTALLED := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/plytale
TARGET := $(or $(CARGO_TARGET_DIR),target)
# The engine does nearly all of the example's work, so it is told by a build that is quick to make.
PLYTALE := $(TARGET)/debug/plytale
TUNED := $(TARGET)/release/plytale
EXAMPLE := examples/club-game.pgn --player White --out out/example
TEST := cargo test --locked --workspace
FUZZ_SECONDS := 600
SEEDS := 50
FIRST_SEED := 1
GAMES := 20
PARTS := cold judging engines
STOCKFISH = $(firstword $(wildcard $(INSTALLED)/stockfish /usr/games/stockfish) $(shell command -v stockfish))

.PHONY: run open fleet test test-rabbitmq4 test-s3 test-deploy test-image test-games chaos engine game-engines install package measure bench lint record schemas fuzz
.PHONY: rust programs binary tuned test-tools

run: programs
	"$(PLYTALE)" tell $(EXAMPLE)
	"$(PLYTALE)" report out/example

open: programs
	"$(PLYTALE)" open

fleet: programs
	@scripts/install.sh servers
	scripts/fleet.sh "$(PLYTALE)" "$(PLYTALE)" tell $(EXAMPLE) --fleet

test: test-tools
	$(TEST)

test-rabbitmq4: test-tools
	@scripts/install.sh rabbitmq4
	RABBITMQ_BIN="$(INSTALLED)/conda-rabbitmq4/lib/rabbitmq/sbin:$(INSTALLED)/conda-rabbitmq4/bin" $(TEST) --test cli fleet::

test-s3: test-tools
	@scripts/install.sh s3
	scripts/s3.sh "$(INSTALLED)/conda-s3/bin/weed" $(TEST) --test cli fleet::

test-games: rust game-engines
	$(TEST) --test cli -- --ignored concepts::

chaos: test-tools
	CHAOS_SEEDS=$(SEEDS) CHAOS_FIRST=$(FIRST_SEED) $(TEST) --test cli -- fleet::chaos --nocapture

# KEDA names a folder with the definitions of ScaledObject and TriggerAuthentication.
test-deploy: test-tools
	@scripts/install.sh python kubernetes deploy-tools
	$(TEST) --no-run
	PATH="$(INSTALLED)/conda-kubernetes/bin:$(INSTALLED)/conda-deploy/bin:$$PATH" .venv/bin/pytest -q tests/deploy \
	  --keda="$(KEDA)" --plytale="$(TARGET)/debug/plytale" \
	  --stockfish="$(STOCKFISH)"

test-image: rust
	@scripts/install.sh servers image-tools
	scripts/image.sh "$(INSTALLED)/images"
	scripts/try-image.sh "$(INSTALLED)/images"

# WHAT is themes, maia, rungs, cost, explainability, puzzles, tries, evolve, or generator, which is rates and then finds.
measure: rust engine
	cargo build --locked --release --bins --examples
	"$(TARGET)/release/examples/measure" $(WHAT) "$(DATA)"

# PARTS may also name thousand, tide, review, turns and clients; warm and queue, which need 1,000 games; nights, which needs 2,000;
# and depth-24 and depth-32, which take an hour each.
bench: rust engine
	@scripts/install.sh servers python
	cargo build --locked --release --bins --example waiting-engine
	PYTHONPATH=bench .venv/bin/python -m speed --plytale "$(TUNED)" --engine "$(STOCKFISH)" \
	  --pgn "$(or $(PGN),$(error name a file of games: make bench PGN=FILE))" --games $(GAMES) $(PARTS)

package: tuned
	scripts/package.sh "$(TUNED)"

engine:
	@scripts/install.sh engine

# KataGo and Fairy-Stockfish, for the concepts of Go and shogi.
game-engines:
	@scripts/install.sh game-engines

install: rust engine
	cargo install --locked --path .

lint: rust
	@scripts/install.sh python shellcheck npm
	cargo fmt --all --check
	rustfmt --edition 2024 --check fuzz/targets/*.rs
	cargo clippy --locked --workspace --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh bench/*.sh deploy/engine/*.sh tests/cli/*/*.sh tests/cli/fleet/chaos/*.sh
	npx --yes @biomejs/biome@2.2.4 ci --error-on-warnings
	npx --yes --package typescript@5.9.3 tsc --project web
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy --strict bench scripts
	.venv/bin/pytest -q tests/scripts
	.venv/bin/python scripts/rings.py src */src

# Searches what the recorded answers lack, and drops what the tests no longer ask.
record: rust engine
	RECORD_WITH="$(INSTALLED)/stockfish:/usr/games/stockfish" INSTA_UPDATE=always $(TEST) --test recorded

schemas: rust
	WRITE_SCHEMAS=1 $(TEST) --test cli -- schemas api::what

# Without a sanitizer, which needs a nightly compiler and has no unsafe code to watch.
fuzz: rust
	cargo fuzz --version || cargo install --locked cargo-fuzz
	for target in input story-set uci; do mkdir -p fuzz/corpus/$$target && \
	  cargo fuzz run --sanitizer none $$target fuzz/corpus/$$target fuzz/seeds/$$target \
	    -- -max_total_time=$(FUZZ_SECONDS) -timeout=30 || exit; done

# Side by side, as each build leaves a core idle for part of its time.
programs: rust
	@$(MAKE) --no-print-directory --jobs 2 binary engine

binary: rust
	cargo build --locked

tuned: rust
	cargo build --locked --release

test-tools: rust engine
	@scripts/install.sh servers test-tools

rust:
	@scripts/install.sh rust
