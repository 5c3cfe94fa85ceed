#!/bin/sh
# What Trunk cannot do by itself. It runs this on the files of the site or of the package.
set -eu

# tools/bindgen splits the page in two, and Trunk knows only of the first part.
find "${CARGO_TARGET_DIR:-target}/wasm-bindgen/$TRUNK_PROFILE" -name 'deferred-*.wasm' \
  -exec mv {} "$TRUNK_STAGING_DIR" \;

# The package's WebAssembly becomes a script; see www/package/module/load.js.
for wasm in "$TRUNK_STAGING_DIR"/*/arena_*_bg.wasm; do
  { printf 'export default "'; base64 <"$wasm" | tr -d '\n'; printf '";\n'; } >"${wasm%.wasm}.js"
  rm "$wasm"
done
