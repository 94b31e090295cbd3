# shellcheck shell=bash
# Building the page's modules, and knowing whether they need it. It is sourced after tools.sh.

SOURCES=(Cargo.toml Cargo.lock build.rs build .cargo crates src lang www index.html style.css styles sw.js
  manifest.webmanifest icons examples scripts package-lock.json)

# is_fresh NAME: whether nothing that goes into that build has changed since it began.
is_fresh() {
  local stamp=target/$1.stamp
  [ -f "$stamp" ] && [ "$(cat "$stamp")" = "${FANGKUAI_SERVER:-}" ] &&
    [ -z "$(find "${SOURCES[@]}" -newer "$stamp" -print -quit)" ]
}

is_dist_fresh() {
  is_fresh dist && [ -f dist/fangkuai.html ] && [ -f pkg/fangkuai_bg.wasm ] &&
    [ -z "$(find pkg -newer dist/fangkuai.html -print -quit)" ]
}

# record_build NAME COMMAND: runs the command, and notes for `is_fresh` when it began.
record_build() {
  local stamp=target/$1.stamp
  mkdir -p target
  rm -f "$stamp"
  echo "${FANGKUAI_SERVER:-}" >"$stamp.new"
  "$2"
  mv "$stamp.new" "$stamp"
}

# build_module FOLDER PROFILE CARGO_FLAG…: writes the module and its script to the folder.
build_module() {
  cargo build --quiet --lib --target wasm32-unknown-unknown --profile "${@:2}"
  wasm-bindgen --target web --no-typescript --remove-producers-section --out-dir "$1" "target/wasm32-unknown-unknown/$2/fangkuai.wasm"
}

# optimise FOLDER WASM_OPT_FLAG…: also shortens the module's names, and lists them for site.mjs to shorten in its script.
optimise() {
  wasm-opt "${@:2}" --minify-imports-and-exports-and-modules --strip-debug --strip-target-features \
    "$1/fangkuai_bg.wasm" -o "$1/fangkuai_bg.wasm" >"$1/names.json"
}
