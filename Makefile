# Every target installs what it needs.
export PATH := $(or $(CARGO_HOME),$(HOME)/.cargo)/bin:$(PATH)
ENGINE := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/plytale/stockfish

.PHONY: run test engine install lint record schemas rust

run: rust engine
	cargo build --locked --release
	cargo run --locked --release --quiet -- tell examples/club-game.pgn --player White --out out/example

test: rust engine
	cargo test --locked --workspace

engine:
	@scripts/install.sh engine

install: rust engine
	cargo install --locked --path .

lint: rust
	@scripts/install.sh python shellcheck
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh deploy/engine/*.sh
	.venv/bin/ruff check bench
	.venv/bin/ruff format --check bench
	.venv/bin/mypy --strict bench

# Searches what the recorded answers lack, and drops what the tests no longer ask.
record: rust engine
	RECORD_WITH="$(ENGINE):/usr/games/stockfish" INSTA_UPDATE=always cargo test --locked --workspace --test recorded

schemas: rust
	WRITE_SCHEMAS=1 cargo test --locked --workspace --test cli schemas

rust:
	@scripts/install.sh rust
