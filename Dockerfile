FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package mangala

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 mangala && install -d -o mangala /data
# For TLS to push services and to a hosted PostgreSQL.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/target/release/mangala /usr/local/bin/
USER 10001
ENV MANGALA_LISTEN=0.0.0.0:8080 MANGALA_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["mangala", "health"]
ENTRYPOINT ["mangala"]
