#!/bin/bash
# tools/check_layers passes this tree, and detects each kind of forbidden include.
set -euo pipefail
check=$(cd "$(dirname "$0")/../.." && pwd)/tools/check_layers
"$check"
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree"/{src/{compare,render,world,original,media,cpu6502,util,core/{exile,elite}},cli,web/engine,python,examples}
while read -r expected file line; do
    echo "$line" >"$tree/$file"
    "$check" "$tree" >/dev/null 2>&1 && actual=allowed || actual=rejected
    rm "$tree/$file"
    [ "$actual" = "$expected" ] || { echo "$file: $line was $actual" && exit 1; }
done <<'END'
allowed cli/run.c #include "util/text.h"
allowed python/a.c #include <beebworld/kit.h>
allowed src/render/a.c #include "world/world.h"
rejected src/world/a.c #include "render/canvas.h"
rejected src/core/a.c #include "util/text.h"
rejected src/core/exile/a.c #include "core/elite/bubble/slots.h"
rejected cli/diff.c #include "world/world.h"
rejected cli/map.c #include <src/compare/lockstep/verify.h>
rejected web/engine/a.h #include "world/world.h"
rejected examples/a.c #include "util/text.h"
rejected examples/a.c #include "../src/world/world.h"
END
