#!/usr/bin/env bash
# package.sh SERVER COMMAND FOLDER: writes an archive of the two programs and dist/ to the folder, and prints its path.
set -euo pipefail
name="fangkuai-$("$2" --version | cut -d' ' -f2)-$(rustc --print host-tuple)"
mkdir -p "$3/$name"
cp "$1" "$2" LICENSE "$3/$name"
cp -R dist "$3/$name/site"
tar -czf "$3/$name.tar.gz" -C "$3" "$name"
rm -r "${3:?}/$name"
echo "$3/$name.tar.gz"
