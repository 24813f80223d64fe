# From the repository's root: docker build -f deploy/Dockerfile -t kaifan .

FROM node:22-bookworm-slim AS web
WORKDIR /src
COPY web-admin/package.json web-admin/package-lock.json web-admin/
COPY web-miniapp/package.json web-miniapp/package-lock.json web-miniapp/.npmrc web-miniapp/
RUN npm ci --prefix web-admin --no-audit --no-fund && npm ci --prefix web-miniapp --no-audit --no-fund
COPY api/openapi.json api/
COPY web-admin web-admin
COPY web-miniapp web-miniapp
RUN npm run --prefix web-admin build && npm run --prefix web-miniapp build

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=web /src/web-admin/dist/app web-admin/dist/app
COPY --from=web /src/web-miniapp/dist/app web-miniapp/dist/app
ARG VERSION=development
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /kaifan ./cmd/kaifan

FROM alpine:3.22
RUN adduser -D -H -u 10001 kaifan && mkdir -m 700 /data && chown kaifan /data
COPY --from=build /kaifan /usr/local/bin/kaifan
USER 10001
ENV KAIFAN_DATA=/data KAIFAN_LISTEN=:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["kaifan"]
CMD ["serve"]
