"""Makes the Linux app smaller, with the binutils that PyInstaller needs anyway."""

import os
import re
import struct
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from product import files_in

# Qt asks ICU only to sort text and to convert encodings.
_UNUSED_ICU_DATA = re.compile(
    r"""\w+/(
        (curr|lang|region|unit|zone)/.* | unames\.icu  # What things are called.
        | (brkitr|rbnf|translit)/.* | .*\.(cfu|spp)    # Breaking, spelling out, transliterating and vetting text.
        | (?!res_)[a-z]{2,3}(_\w+)?\.res               # Each locale's formats. Qt has its own.
        | coll/(ja|ko|yue|zh)[._].*                    # The largest national orders. Unicode's stands in.
    )""",
    re.VERBOSE,
)
_LARGEST_ENCODING = 50_000  # Beyond it are the East Asian encodings from before Unicode. Python decodes our files.


def shrink(app: Path) -> None:
    for library in libraries_in(app):
        if library.name.startswith("libicudata."):
            trim_icu_data(library)
        else:
            _strip(library)


def libraries_in(app: Path) -> list[Path]:
    return [file for file in files_in(app) if re.search(r"\.so[.\d]*$", file.name)]


def output_of(*command: str | Path) -> str:
    in_english = {**os.environ, "LC_ALL": "C"}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=in_english).stdout


def _strip(library: Path) -> None:
    """strip can misalign a library that was patched for its wheel, which then won't load. Such a one stays whole."""
    stripped = library.with_name("stripped")
    answer = subprocess.run(["strip", "--strip-unneeded", "-o", stripped, library], capture_output=True)
    if answer.returncode == 0 and not answer.stderr:
        segments = re.findall(r"LOAD +(\w+) (\w+) .* (\w+)$", output_of("readelf", "-lW", stripped), re.MULTILINE)
        if all((int(address, 16) - int(offset, 16)) % int(step, 16) == 0 for offset, address, step in segments):
            stripped.replace(library)
    stripped.unlink(missing_ok=True)


def trim_icu_data(library: Path) -> None:
    """The library is one symbol, an archive of 31 MiB from which ICU allows any item to be left out."""
    symbol = f"icudt{library.name.split('.')[2]}_dat"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        output_of("objcopy", "--output-target=binary", "--only-section=.rodata", library, scratch / "data")
        header, items = _read_archive((scratch / "data").read_bytes())
        kept = {name: item for name, item in items.items() if _is_used(name.decode(), len(item))}
        (scratch / "data").write_bytes(header + _archive_of(kept))
        (scratch / "data.s").write_text(
            f".section .rodata\n.balign 16\n.globl {symbol}\n.type {symbol}, %object\n"
            f'{symbol}:\n.incbin "data"\n.size {symbol}, . - {symbol}\n'
        )
        output_of("as", "--noexecstack", "-I", scratch, "-o", scratch / "data.o", scratch / "data.s")
        output_of("ld", "-shared", "-soname", library.name, "-o", library, scratch / "data.o")


def _is_used(name: str, size: int) -> bool:
    return size <= _LARGEST_ENCODING if name.endswith(".cnv") else not _UNUSED_ICU_DATA.fullmatch(name)


def _read_archive(data: bytes) -> tuple[bytes, dict[bytes, bytes]]:
    """After the header come a count, then for each item the offsets of its name and its content."""
    (header_size,) = struct.unpack_from("=H", data)
    header, body = data[:header_size], data[header_size:]
    if header[12:16] != b"CmnD":
        raise SystemExit("Qt's ICU data is not in the format that shrink.py knows.")
    (count,) = struct.unpack_from("=I", body)
    index = [*struct.iter_unpack("=II", body[4 : 4 + 8 * count]), (0, len(body))]
    return header, {body[name : body.index(0, name)]: body[start:end] for (name, start), (_, end) in pairwise(index)}


def _archive_of(items: dict[bytes, bytes]) -> bytes:
    names = b"".join(name + b"\0" for name in items)
    name_at = 4 + 8 * len(items)
    names += bytes(-(name_at + len(names)) % 16)  # Items are aligned, and each already ends in its padding.
    item_at = name_at + len(names)
    index = struct.pack("=I", len(items))
    for name, item in items.items():
        index += struct.pack("=II", name_at, item_at)
        name_at += len(name) + 1
        item_at += len(item)
    return index + names + b"".join(items.values())
