# Usage: includes.sh TOOLS
# Runs tools/check_includes.py on a small tree that breaks each rule once.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p include/culet src/base src/gpu import apps/command apps/scenes
touch include/culet/culet.h src/base/log.h src/gpu/device.h import/gltf.h
printf '#include %s\n' '"base/log.h"' '"device.h"' '<culet/culet.h>' '<stdio.h>' >src/gpu/device.c
touch apps/scenes/device.h
echo '#include "device.h"' >apps/command/run.c
python3 "$1/check_includes.py" .

echo '#include "gpu/device.h"' >src/base/log.c
echo '#include <base/log.h>' >import/gltf.c
echo '#include "../import/gltf.h"' >apps/main.c
touch src/stray.c
python3 "$1/check_includes.py" . 2>found && exit 1
diff - found <<'END'
src/base/log.c:1: src/base/ may not include src/gpu/device.h
src/stray.c: is in none of the layers (base, gpu, graph, scene, view, frame, upload, cull, raster, shade, resolve, diagnostics, renderer)
import/gltf.c:1: import/ may not include src/base/log.h
apps/main.c:1: apps/ may not include import/gltf.h
END

# The layers of import/, whose base/ is not that of src/.
rm src/base/log.c src/stray.c import/gltf.c apps/main.c
mkdir import/base import/model import/gltf import/stray
touch import/base/log.h import/model/node.h import/model/pose.h import/gltf/reader.h
printf '#include %s\n' '"gltf/reader.h"' '"model/node.h"' >import/load.c
printf '#include %s\n' '"model/node.h"' '"base/log.h"' '<jansson.h>' >import/gltf/reader.c
printf '#include %s\n' '"model/pose.h"' '"model/node.h"' >import/model/pose.c
python3 "$1/check_includes.py" .

printf '#include %s\n' '"gltf/reader.h"' '"model/pose.h"' '<jansson.h>' >import/model/node.c
touch import/stray/file.c
python3 "$1/check_includes.py" . 2>found && exit 1
diff - found <<'END'
import/model/node.c: only a reader may know JSON
import/model/node.c:1: import/model/ may not include import/gltf/reader.h
import/stray/file.c: is in none of the layers (base, decode, text, cook, model, gltf, assimp, cooked, trajectory, hdr)
these include each other: import/model/node, import/model/pose
END
