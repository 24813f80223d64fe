version: "2"

run:
  timeout: 20m

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, exhaustive, forbidigo, misspell, nilerr, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: var-naming
          arguments: [[], [], [{ skipPackageNameChecks: true }]]
        - name: indent-error-flow
        - name: unused-parameter
    forbidigo:
      analyze-types: true
      forbid:
        - { pattern: ^time\.Now$, msg: "business time comes from the transaction or the injected clock" }
        - { pattern: '\.BeginTxx?$', msg: "use db.InTx" }
    depguard:
      rules:
        # A new package starts as a leaf: it may import platform and nothing else of ours.
        leaf:
          list-mode: lax
          files:
            - "**/internal/**"
            - "!$test"
            - "!**/internal/dish/**"
            - "!**/internal/setmeal/**"
            - "!**/internal/menu/**"
            - "!**/internal/menusheet/**"
            - "!**/internal/cart/**"
            - "!**/internal/seckill/**"
            - "!**/internal/checkout/**"
            - "!**/internal/reconcile/**"
            - "!**/internal/dayclose/**"
            - "!**/internal/export/**"
            - "!**/internal/wechat/**"
            - "!**/internal/httpapi/**"
            - "!**/internal/app/**"
            - "!**/internal/demo/**"
            - "!**/internal/testkit/**"
          allow: [kaifan/internal/platform/]
          deny: &upward
            - { pkg: kaifan/, desc: "imports point down: see docs/architecture.md" }
            - { pkg: github.com/gin-gonic/gin, desc: Gin stays in httpapi }
            - { pkg: github.com/gorilla/websocket, desc: sockets stay in httpapi }
        dish:
          list-mode: lax
          files: ["**/internal/dish/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/category$
          deny: *upward
        setmeal:
          list-mode: lax
          files: ["**/internal/setmeal/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/category$
            - kaifan/internal/dish$
          deny: *upward
        menu:
          list-mode: lax
          files: ["**/internal/menu/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/category$
            - kaifan/internal/dish$
            - kaifan/internal/setmeal$
            - kaifan/internal/stock$
          deny: *upward
        menusheet:
          list-mode: lax
          files: ["**/internal/menusheet/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/category$
            - kaifan/internal/dish$
            - kaifan/internal/menu$
          deny: *upward
        cart:
          list-mode: lax
          files: ["**/internal/cart/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/menu$
          deny: *upward
        seckill:
          list-mode: lax
          files: ["**/internal/seckill/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/menu$
            - kaifan/internal/stock$
          deny: *upward
        checkout:
          list-mode: lax
          files: ["**/internal/checkout/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/address$
            - kaifan/internal/cart$
            - kaifan/internal/diner$
            - kaifan/internal/menu$
            - kaifan/internal/order$
            - kaifan/internal/payment$
            - kaifan/internal/seckill$
            - kaifan/internal/shop$
            - kaifan/internal/stock$
            - kaifan/internal/ticket$
          deny: *upward
        reconcile:
          list-mode: lax
          files: ["**/internal/reconcile/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/payment$
          deny: *upward
        books:
          list-mode: lax
          files: ["**/internal/dayclose/**", "**/internal/export/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/order$
            - kaifan/internal/payment$
          deny: *upward
        wechat:
          list-mode: lax
          files: ["**/internal/wechat/**", "!$test"]
          allow:
            - kaifan/internal/platform/
            - kaifan/internal/diner$
            - kaifan/internal/payment$
          deny: *upward
        httpapi:
          list-mode: lax
          files: ["**/internal/httpapi/**", "!**/internal/httpapi/openapi/**", "!$test"]
          deny:
            - { pkg: kaifan/internal/platform/db$, desc: handlers reach only entry points }
            - { pkg: kaifan/internal/app$, desc: imports point down }
            - { pkg: kaifan/internal/demo, desc: the demo is wired in by app alone }
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^(internal/platform/|internal/testkit/|internal/httpapi/(hub|middleware)/|bench/|test/)|_test\.go$
        linters: [forbidigo]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [kaifan]

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
