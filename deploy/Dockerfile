# From the top of the source tree:  docker build -f deploy/Dockerfile -t plytale:0.1.0 .

FROM debian:bookworm-slim AS engine
# Stockfish's build wants curl even when, as here, it has nothing to download.
RUN apt-get update && apt-get install -y --no-install-recommends curl g++ make
COPY deploy/engine /engine
RUN /engine/bundle.sh /bundle

FROM rust:1.95-bookworm AS binary
WORKDIR /source
COPY . .
RUN cargo build --locked --release && install -s target/release/plytale /plytale

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10001 --create-home plytale \
  && install -d -o plytale -g plytale /store
COPY --from=engine /bundle /usr/local
COPY --from=binary /plytale /usr/local/bin/plytale
COPY LICENSE /usr/local/share/doc/plytale/LICENSE
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /home/plytale
ENTRYPOINT ["plytale"]
