"""Games that the released commit stored. They stand for people's own, so never make them again.

`format-1` is a small game under way. `format-1-full` has:

- `running/`, at turn 8 of 12, with a reshuffling rollback, an amendment, a change of seat, an
  absence, a resignation, a mended and a rejected file, mail, a moved deadline and waiting orders;
- `export/`, of a copy that was played to its end, and `kept/`, its players' own files;
- `war/`, the export of another game, with many battles.

In `format-1-defaults`, chance hides a winning rune outside the realm, and a wild unit of a house
pack is sacrificed in a battle already won.
"""

import io
import lzma
import zipfile

from tests.support.driving import ROOT


def unpack(name, folder):
    packed = lzma.decompress((ROOT / f"tests/released/{name}.zip.xz").read_bytes())
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    return folder
