# shellcheck shell=bash
# Sourced by the scripts beside this folder. Each `need_…` uses what is on PATH, and otherwise
# installs it into .tools/ (or, for browsers, with the system's package manager).

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit 1
TOOLS="$PWD/.tools"
PATH="$PWD/node_modules/.bin:$PATH:$TOOLS/bin"
# The scripts and the tests look for what cargo builds here.
export CARGO_TARGET_DIR="$PWD/target"

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# conda_install NAME PACKAGE…: one folder for each tool, so that none shadows the system's programs.
conda_install() {
  local name=$1
  shift
  have micromamba && micromamba create --yes --quiet --prefix "$TOOLS/$name" --channel conda-forge "$@" >&2
}

# conda_tool PROGRAM PACKAGE
conda_tool() {
  conda_install "$2" "$2" && mkdir -p "$TOOLS/bin" && ln -sf "../$2/bin/$1" "$TOOLS/bin/$1"
}

system_install() {
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  have apt-get && $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

need_node_packages() {
  have npm || fail "Node.js 20 or later is needed: https://nodejs.org"
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    say "Installing the npm packages that bundle, serve and check the page"
    npm ci --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json node_modules/.installed-lock
  fi
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

need_wasm_target() {
  have cargo || fail "Rust is needed: https://rustup.rs"
  has_wasm_target && return
  if [ ! -x "$TOOLS/rust/bin/rustc" ]; then
    say "Installing Rust's wasm32-unknown-unknown target"
    have rustup && RUSTUP_DOWNLOAD_TIMEOUT=30 rustup target add wasm32-unknown-unknown && return
    say "rustup could not add it; installing a Rust that has it into .tools/"
    conda_install rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
      fail "could not install the wasm target; try: rustup target add wasm32-unknown-unknown"
  fi
  PATH="$TOOLS/rust/bin:$PATH"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  PATH="$TOOLS/bin:$PATH"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  say "Installing wasm-bindgen $version, which must match the crate (about a minute, once)"
  # It runs for only seconds, so it is built unoptimised, and without the TLS that only its test runner uses.
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --force --debug --no-default-features --root "$TOOLS" \
    --version "$version" --bin wasm-bindgen wasm-bindgen-cli
  hash -r
}

need_wasm_tools() {
  need_node_packages
  need_wasm_target
  need_wasm_bindgen
}

need_wasm_pack() {
  have wasm-pack && return
  say "Installing wasm-pack, which builds the npm package"
  conda_tool wasm-pack wasm-pack || cargo install --quiet --debug --root "$TOOLS" wasm-pack
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 && return
  say "Installing rustfmt and clippy, which check the Rust code"
  rustup component add rustfmt clippy
}

need_shellcheck() {
  have shellcheck && return
  say "Installing shellcheck, which checks these scripts"
  conda_tool shellcheck shellcheck || system_install shellcheck || { have brew && brew install shellcheck; } ||
    fail "could not install shellcheck; install it and try again"
}

# find_program SETTING NAME…: exports SETTING as the first of those programs, unless it is set already.
find_program() {
  local setting=$1 name
  shift
  for name in "${!setting:-}" "$@"; do
    if [ -n "$name" ] && have "$name"; then
      export "$setting=$(command -v "$name")"
      return
    fi
  done
  return 1
}

find_chromium() {
  find_program CHROMIUM chromium google-chrome chromium-browser \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

find_firefox() { find_program FIREFOX firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox; }

need_chromium() {
  find_chromium && return
  say "Installing Chromium, in which the page is tested"
  { system_install chromium fonts-noto-cjk && find_chromium; } || fail "install Chromium or Chrome, or set CHROMIUM to its path"
}

need_firefox() {
  find_firefox && return
  say "Installing Firefox, in which the page is tested"
  { system_install firefox-esr && find_firefox; } || fail "install Firefox, or set FIREFOX to its path"
}

find_webkit() { have Xvfb && find_program WEBKIT_DRIVER WebKitWebDriver; }

need_webkit() {
  find_webkit && return
  if ! have apt-get; then
    say "WebKitGTK's driver and Xvfb are not here, and there is no apt to install them: the game in WebKit will be skipped"
    return
  fi
  say "Installing WebKitGTK, Safari's engine, in which the page is tested"
  { system_install webkit2gtk-driver xvfb && find_webkit; } ||
    fail "install Xvfb and WebKitGTK's WebKitWebDriver, or set WEBKIT_DRIVER to its path"
}

find_nginx() { find_program NGINX_BIN nginx /usr/sbin/nginx; }

need_nginx() {
  find_nginx && return
  say "Installing nginx, behind which two servers are tested"
  { system_install nginx || { have brew && brew install nginx; }; } || true
  find_nginx || fail "install nginx, or set NGINX_BIN to its path"
}

# Debian keeps its programs off the PATH.
find_postgres() {
  find_program INITDB initdb /usr/lib/postgresql/*/bin/initdb && POSTGRES_BIN=$(dirname "$INITDB") && export POSTGRES_BIN
}

need_postgres() {
  find_postgres && return
  say "Installing PostgreSQL, on which the server's storage is tested"
  { system_install postgresql || { have brew && brew install postgresql; }; } || true
  find_postgres || fail "install PostgreSQL, or set INITDB to the path of its initdb"
}

need_sqlite() {
  have sqlite3 && return
  say "Installing sqlite3, with which the guide's backup is tested"
  system_install sqlite3 || conda_tool sqlite3 sqlite || fail "install sqlite3"
}

need_openssl() {
  have openssl && return
  say "Installing openssl, which makes a certificate for the tests' PostgreSQL"
  system_install openssl || conda_tool openssl openssl || fail "install openssl"
}
