#!/usr/bin/env bash
# Sets up what a task needs, once, and then does it. See docs/development.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

readonly cache="${XDG_CACHE_HOME:-$HOME/.cache}/arbiter-arena"
readonly wasm=wasm32-unknown-unknown
readonly native_packages=(--package arbiter-arena --package arena-workspace --package tour)
readonly unoptimised=(--config profile.release.opt-level=0 --config profile.release.lto=false)

usage() {
  cat <<'END'
./x serve    build the sandbox and serve it on 127.0.0.1 (PORT picks the port)
./x test     format, lints, and every test: native, wasm and end to end
./x build    write the static site to dist/ and the command line to target/release/arena
./x package  write the site as an archive, and the JavaScript package, to target/
./x bench    run the benchmarks, native and in Chrome; with a name, only the native ones that match
./x figures  measure every figure of a fight in the README and the manual, and write it there
./x pictures make the README's animation and screenshot again
./x firefox  a smoke test and the pinned checksums in Firefox
./x lint     only format and lints
./x e2e      only the end-to-end tests
./x exec …   run a command with the toolchain on PATH
END
}

say() { printf '\n== %s\n' "$*" >&2; }
fail() { printf 'x: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# Makes a micromamba environment, unless a finished one is there, and activates it.
conda_environment() {
  local prefix="$cache/$1"
  shift
  if [[ ! -e "$prefix/.ready" ]]; then
    say "Installing into $prefix"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" "$@"
    touch "$prefix/.ready"
  fi
  # Its activation scripts tell Cargo which linker to use. They read variables that may be unset.
  set +u
  eval "$(micromamba shell activate --shell bash --stack --prefix "$prefix")"
  set -u
}

# Builds a crate's programs, unless they are there, and puts them on PATH.
cargo_tool() {
  local crate="$1" program="$2" root="$cache/${1/@/-}"
  shift 2
  if [[ ! -x "$root/bin/$program" ]]; then
    say "Building $crate; this happens once"
    cargo install --root "$root" "$crate" "$@"
  fi
  PATH="$root/bin:$PATH"
}

apt_install() {
  local as_root=()
  has apt-get || fail "please install $*, then run this again"
  if [[ $EUID -ne 0 ]]; then
    sudo -n true 2>/dev/null || fail "please run: sudo apt-get install $*"
    as_root=(sudo)
  fi
  say "Installing $*"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# Whether the Trunk on PATH is at least the version that Trunk.toml asks for.
has_trunk() {
  local least found
  least=$(sed -n 's/^trunk-version = ">=\(.*\)"/\1/p' Trunk.toml)
  found=$(trunk --version 2>/dev/null) && printf '%s\n' "$least" "${found#trunk }" | sort -CV
}

need_rust() {
  has cc || has micromamba || fail "please install a C compiler, which Rust needs for linking"
  if has micromamba; then
    conda_environment "toolchain-$(cksum <environment.yml | cut -d' ' -f1)" --file environment.yml
    # Everything that Trunk would download is on PATH.
    export TRUNK_OFFLINE=true
  elif has rustup; then
    rustup target list --installed | grep -x "$wasm" >/dev/null || rustup target add "$wasm"
    has_trunk || cargo_tool trunk@0.21.14 trunk --locked "${unoptimised[@]}"
  else
    fail "please install either rustup or micromamba, then run this again"
  fi
}

bindgen_version() {
  grep -A1 -x 'name = "wasm-bindgen"' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p'
}

need_wasm_tools() {
  need_rust
  local root
  root="$cache/bindgen-$(bindgen_version)-$(cat tools/bindgen/*.rs | cksum | cut -d' ' -f1)"
  if [[ ! -x "$root/bin/wasm-bindgen" ]]; then
    say "Building wasm-bindgen; this happens once"
    cargo install --quiet --locked --root "$root" --path tools/bindgen --example wasm-bindgen \
      --profile serve --target-dir target/tools
  fi
  PATH="$root/bin:$PATH"
}

need_wasm_test_runner() {
  cargo_tool "wasm-bindgen-cli@$(bindgen_version)" wasm-bindgen-test-runner \
    --bin wasm-bindgen-test-runner --no-default-features "${unoptimised[@]}"
}

need_node() {
  if ! has npm || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    has micromamba || fail "please install Node.js 20 or later, then run this again"
    conda_environment node --channel conda-forge nodejs
  fi
  if [[ ! tests/e2e/node_modules/.package-lock.json -nt tests/e2e/package-lock.json ]]; then
    npm ci --prefix tests/e2e
  fi
}

find_browser() {
  CHROME="${CHROME:-$(type -P google-chrome chromium chromium-browser | sed -n 1p || true)}"
  CHROMEDRIVER="${CHROMEDRIVER:-$(type -P chromedriver || true)}"
  export CHROME CHROMEDRIVER
}

need_browser() {
  find_browser
  if [[ -z $CHROME ]]; then
    has apt-get || fail "please install Chrome or Chromium, or set CHROME to its path"
    apt_install chromium
    find_browser
  fi
}

# Only the wasm tests use a driver, which has to be of the browser's own version.
need_driver() {
  need_browser
  if [[ -z $CHROMEDRIVER ]]; then
    [[ $CHROME == */chromium ]] && has apt-get ||
      fail "please set CHROMEDRIVER to the chromedriver that matches $CHROME"
    apt_install chromium-driver
    find_browser
  fi
}

need_firefox() {
  [[ -n ${FIREFOX:-} ]] || has firefox-esr || has firefox || apt_install firefox-esr
  export FIREFOX="${FIREFOX:-$(type -P firefox-esr || type -P firefox)}"
}

lint() {
  cargo_tool leptosfmt@0.1.33 leptosfmt --locked "${unoptimised[@]}"
  say "Format and lints"
  cargo fmt --all --check
  leptosfmt --check --quiet www/page/src
  cargo clippy --locked --all-targets --no-default-features -- -D warnings
  cargo clippy --locked --all-targets "${native_packages[@]}" -- -D warnings
  cargo clippy --locked --all-targets --package bindgen -- -D warnings
  cargo clippy --locked --all-targets --workspace --exclude bindgen --target "$wasm" -- -D warnings
  npm run --silent --prefix tests/e2e lint
}

test_library() {
  say "The five designs alone, and the examples"
  cargo test --locked --no-default-features
  for example in arbiter scorer scanner scheduler placer; do
    cargo run --locked --quiet --no-default-features --example "$example"
  done
}

build_site() {
  say "The site"
  trunk build --release --locked
  if [[ -n ${ARENA_PUBLIC_URL:-} ]]; then
    local file page mark='og:image" content="'
    for file in dist/index.html dist/tour/index.html; do
      page=$(<"$file")
      printf '%s\n' "${page/"$mark"/"$mark${ARENA_PUBLIC_URL%/}/"}" >"$file"
    done
  fi
}

# An npm tarball is a folder called "package", so making one needs no npm.
build_package() {
  say "The JavaScript package"
  local folder=target/npm/package
  mkdir -p "$folder"
  trunk build --release --locked --dist "$PWD/$folder" www/package/index.html
  rm "$folder/index.html"
  cp docs/library.md "$folder/README.md"
  tar -czf target/arbiter-arena.tgz -C target/npm package
}

end_to_end() {
  build_site
  build_package
  # With the targets and features of the native tests, so that nothing is compiled twice.
  cargo test --locked "${native_packages[@]}" --test native --no-run
  say "End-to-end tests"
  npm test --silent --prefix tests/e2e
}

bench() {
  need_rust
  if [[ ${1:-} != browser ]]; then
    cargo bench --locked --bench designs --bench engine -- "$@"
  fi
  if [[ $# -eq 0 ]]; then
    cargo bench --locked --bench memory
  fi
  if [[ ${1:-browser} == browser ]]; then
    need_wasm_tools
    need_node
    need_browser
    build_site
    node tests/e2e/bench/browser.js "${@:2}"
  fi
}

serve() {
  local port="${PORT:-8080}"
  while [[ -z ${PORT:-} ]] && (: </dev/tcp/127.0.0.1/"$port") 2>/dev/null; do port=$((port + 1)); done
  say "Building; the sandbox will be at http://127.0.0.1:$port/"
  # Its own folder, so that dist/ stays free of Trunk's reload script.
  mkdir -p target
  exec trunk serve --port "$port" --dist target/site
}

task="${1:-help}"
shift || true
case "$task" in
  serve)
    need_rust
    # Beside the tools' build, so that each fills the cores that the other leaves idle.
    cargo build --locked --package page --target "$wasm" --profile serve &
    need_wasm_tools
    # An error shows again in Trunk, which then waits for the fix.
    wait $! || true
    serve
    ;;
  test)
    need_wasm_tools
    need_node
    need_driver
    need_wasm_test_runner
    lint
    test_library
    say "Native tests"
    cargo test --locked "${native_packages[@]}"
    say "Wasm tests in headless Chrome"
    cargo test --locked --target "$wasm" --test determinism
    end_to_end
    ;;
  build)
    need_wasm_tools
    build_site
    cargo build --locked --release --bin arena
    ;;
  package)
    need_wasm_tools
    build_site
    mkdir -p target
    tar -czf target/arbiter-arena-site.tar.gz LICENSE-MIT LICENSE-APACHE -C dist .
    build_package
    say "Unpack target/arbiter-arena-site.tar.gz into any folder of a static host"
    say "Install target/arbiter-arena.tgz with npm"
    ;;
  bench) bench "$@" ;;
  figures)
    need_rust
    cargo build --locked --release --bin arena --example figures
    target/release/examples/figures "$@"
    ;;
  pictures)
    need_wasm_tools
    need_node
    need_browser
    build_site
    node tests/e2e/pictures.js
    ;;
  firefox)
    need_wasm_tools
    need_node
    need_firefox
    build_site
    node --test --test-reporter=spec tests/e2e/firefox/smoke.test.js
    ;;
  lint)
    need_rust
    need_node
    lint
    ;;
  e2e)
    need_wasm_tools
    need_node
    need_browser
    end_to_end
    ;;
  exec)
    need_wasm_tools
    exec "$@"
    ;;
  help | --help | -h) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
