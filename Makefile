VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
LDFLAGS := -s -w -X main.version=$(VERSION)
LINT_VERSION := v2.15.0
LINT := .tools/$(LINT_VERSION)/golangci-lint
FUZZTIME ?= 4s
APPS := web-admin web-miniapp
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)
TIERS := go run ./internal/testkit/tiers
MAY_SKIP := test "$$KAIFAN_TEST_ALL" != 1
in_each_app = for app in $(APPS); do (cd $$app && npm run --silent $(1)) || exit 1; done

.PHONY: run build install dist test lint test-go test-web bench drill race generate clean
.DELETE_ON_ERROR:

run: build ## Start the sample shop
	bin/kaifan demo

build: $(APPS:%=%/dist/app/index.html) ## bin/kaifan, with both web apps inside
	go build -ldflags '$(LDFLAGS)' -o bin/kaifan ./cmd/kaifan

install: $(APPS:%=%/dist/app/index.html) ## The same, into GOBIN
	go install -ldflags '$(LDFLAGS)' ./cmd/kaifan

dist: $(APPS:%=%/dist/app/index.html) ## Archives for PLATFORMS, the mini-program and their checksums, in dist/. Needs zip
	rm -rf dist
	for platform in $(PLATFORMS); do $(MAKE) --no-print-directory archive OS=$${platform%/*} ARCH=$${platform#*/} || exit 1; done
	cd web-miniapp && npm run --silent build:weixin
	cd web-miniapp/build && zip -qr ../../dist/kaifan-$(VERSION)-weixin.zip weixin
	cd dist && $(SHA256) kaifan-* > SHA256SUMS

.PHONY: archive
archive: NAME = kaifan-$(VERSION)-$(OS)-$(ARCH)
archive:
	mkdir -p dist/$(NAME)/deploy
	CGO_ENABLED=0 GOOS=$(OS) GOARCH=$(ARCH) go build -trimpath -ldflags '$(LDFLAGS)' -o dist/$(NAME)/ ./cmd/kaifan
	cp -R LICENSE README.md docs dist/$(NAME)
	cp -R deploy/caddy deploy/nginx deploy/systemd dist/$(NAME)/deploy
	cd dist && $(if $(filter windows,$(OS)),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME) && rm -r $(NAME)

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --loglevel=error
.PRECIOUS: %/node_modules/.package-lock.json

.SECONDEXPANSION:
%/dist/app/index.html: %/node_modules/.package-lock.json $$(shell find $$*/src -type f ! -name '*.d.ts') $$(wildcard $$*/*.html $$*/*.ts)
	cd $* && npm run --silent build

# The linters run in the time that the tests spend waiting.
test: build ## Every check. KAIFAN_TEST_ALL=1 makes a skipped tier a failure
	nice -n 19 $(MAKE) --no-print-directory lint & linting=$$!; \
	$(MAKE) --no-print-directory test-go test-web; tested=$$?; \
	wait $$linting && exit $$tested

lint: $(LINT) $(APPS:%=%/node_modules/.package-lock.json)
	$(LINT) run
	$(call in_each_app,lint)
	$(call in_each_app,typecheck)

$(LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

test-go: build
	@$(TIERS) mysql redis nginx openssl || $(MAY_SKIP)
	go test -count=1 -vet=off -ldflags=-w ./...

test-web: build
	cd web-miniapp && npm run --silent build:weixin
	$(call in_each_app,test)
	if $(TIERS) chromium; then $(call in_each_app,e2e); else $(MAY_SKIP); fi

bench: ## Kaifan beside its baselines. Needs wrk, MariaDB and Redis
	go run ./bench $(BENCH)

drill: ## The fault runs and hostile input at full size, and a little of each fuzz test
	KAIFAN_DRILL=1 KAIFAN_TEST_ALL=1 go test -count=1 -p 1 -timeout 30m -v -run 'Drill|TheRush|EveryKindOfFault' ./test/cluster ./test/seckill ./test/wechat
	grep -roE --include='*_test.go' '^func Fuzz\w+' internal | while IFS=': ' read -r file _ name; do \
		go test -ldflags=-w -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) ./$$(dirname $$file) || exit 1; \
	done

# Watching bcrypt's rounds and SQLite's translated C would take most of the run.
race: UNWATCHED = golang.org/x/crypto/blowfish modernc.org/sqlite/lib
race: ## The Go tests under the race detector. Needs a C compiler
	CGO_ENABLED=1 go test -race $(UNWATCHED:%=-gcflags='%=-race=false -d=checkptr=0') -count=1 -vet=off -ldflags=-w -timeout 30m ./...

generate: ## Rewrite api/openapi.json from the route declarations
	go generate ./api

clean:
	rm -rf bin dist .tools $(APPS:%=%/dist/app) web-miniapp/build
