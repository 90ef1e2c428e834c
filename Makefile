# `make test` runs the checks, fetching what it needs. See docs/contributing.md.

# Every step compiles with the flags of a release, so SQLite and esbuild compile
# once. Only the race detector needs a second build. Debug information would be
# stripped anyway, and a lazier collector makes the compiler and linters quicker.
export CGO_ENABLED := 0
export GOFLAGS := $(sort $(shell go env GOFLAGS) -trimpath -gcflags=all=-dwarf=false)
export GOGC := 400

# Installed by version, outside go.mod, so that users never download it.
STATICCHECK_VERSION := v0.8.2
STATICCHECK := .tools/staticcheck-$(STATICCHECK_VERSION)/staticcheck
NODE_MODULES := node_modules/.package-lock.json

.PHONY: test build dist baselines fixture setup system-packages compile lint lint-go lint-web test-go test-arm64 test-browser test-other-browsers test-oracle format

# Set-up mostly waits for the network, so its parts overlap. The checks run one
# at a time, quickest first.
test:
	@$(MAKE) --no-print-directory -j4 setup
	@$(MAKE) --no-print-directory -j1 lint test-go test-arm64 test-oracle test-browser

build:
	go build -o . ./cmd/...

# For example: make dist VERSION=v1.0.0 TARGETS="host windows/amd64"
dist:
	go run ./internal/tools/dist -version "$(VERSION)" $(TARGETS)

# Records today's interfaces as promised, and lists any promise that this gives up.
baselines:
	go test -vet=off ./e2e/promises -v -run '^TestInterface' -record-baselines

# Records what the coming release stores. Earlier releases' fixtures stay.
fixture:
	go test -vet=off ./e2e/promises -run '^TestRecordFixture$$' -record-fixture

setup: system-packages compile $(STATICCHECK) $(NODE_MODULES)

system-packages:
	@scripts/install-system-packages

compile:
	go build ./...

$(STATICCHECK):
	GOBIN="$(CURDIR)/$(@D)" go install honnef.co/go/tools/cmd/staticcheck@$(STATICCHECK_VERSION)

$(NODE_MODULES): package.json package-lock.json
	@command -v npm >/dev/null || { echo "These checks need Node.js 20 or later, with npm: https://nodejs.org" >&2; exit 1; }
	npm ci --no-audit --no-fund

lint: lint-web lint-go

lint-go: $(STATICCHECK)
	@unformatted=$$(gofmt -l .) || exit; \
	if [ -n "$$unformatted" ]; then echo "Run 'make format' for:" $$unformatted >&2; exit 1; fi
	go vet ./...
	$(STATICCHECK) ./...

lint-web: $(NODE_MODULES)
	npm run lint
	npm run typecheck

test-go:
	scripts/with-postgres scripts/test-go

# Other processors check the NEON routines under emulation, which needs Linux.
test-arm64:
	GOARCH=arm64 go vet ./internal/engine/nnue
ifeq ($(shell go env GOHOSTOS GOHOSTARCH),linux amd64)
	GOARCH=arm64 go test -vet=off -exec qemu-aarch64 ./internal/engine/nnue
endif

test-oracle: $(NODE_MODULES)
	go run ./internal/tools/lab oracle --positions 5000

test-browser: $(NODE_MODULES)
	browser=$$(scripts/find-chromium) && CHROMIUM="$$browser" npm run e2e

# No part of `make test`, because the two browsers are large downloads.
test-other-browsers: $(NODE_MODULES)
	scripts/install-system-packages other-browsers
	npx playwright test --config e2e/other-browsers

format: $(NODE_MODULES)
	gofmt -w .
	npm run format
