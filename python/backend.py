"""Builds the package and the command for pip: CMake compiles them, and this zips them as a wheel.

It uses the standard library alone, so that `pip install .` needs no package index.
`python3 python/backend.py DIRECTORY` builds in that CMake directory, and writes a wheel there.
"""
import base64
import hashlib
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TAG = "cp311-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "bench", "cli", "cmake",
           "docs/python.md", "include", "python", "scenes", "src", "tools/generate_signatures.c",
           "tools/packages")
EXTENSION = "beebworld/_core.abi3.so"
BUILD_HINT = ("beebworld could not be compiled. It needs GCC 16, CMake 4.4 and some "
              "libraries, which `tools/packages build python` in its checkout installs or lists.")


def read_version() -> str:
    header = (ROOT / "include/beebworld/base.h").read_text(encoding="utf-8")
    return str(re.findall(r'define BW_VERSION "(.*)"', header)[0])


def build_metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = ["Metadata-Version: 2.1", "Name: beebworld", f"Version: {read_version()}",
             f"Summary: {project['description']}", f"Requires-Python: {project['requires-python']}",
             "Description-Content-Type: text/markdown"]
    lines += [f"Requires-Dist: {requirement}" for requirement in project["dependencies"]]
    for extra, requirements in project["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}"]
        lines += [f'Requires-Dist: {requirement}; extra == "{extra}"'
                  for requirement in requirements]
    return "\n".join(lines + ["", ""]).encode() + (ROOT / str(project["readme"])).read_bytes()


def compile_targets(build_directory: Path) -> None:
    if not shutil.which("cmake"):
        sys.exit(BUILD_HINT)
    configure_command = ["cmake", "-S", str(ROOT), "-B", str(build_directory),
                         "--log-level=WARNING", "-DBEEBWORLD_TESTS=OFF", "-DBEEBWORLD_PYTHON=ON",
                         f"-DPython3_EXECUTABLE={sys.executable}"]
    compile_command = ["cmake", "--build", str(build_directory), "--target", "beebworld_python",
                       "beebworld", "--parallel", str(os.cpu_count() or 1)]
    configure_command += shlex.split(os.environ.get("CMAKE_FLAGS", ""))
    for command in (configure_command, compile_command):
        if subprocess.run(command, check=False).returncode:
            sys.exit(BUILD_HINT)


def format_record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def write_wheel(build_directory: Path, output_directory: Path) -> str:
    info_directory = f"beebworld-{read_version()}.dist-info"
    files = {path.relative_to(ROOT / "python").as_posix(): path.read_bytes()
             for path in sorted((ROOT / "python/beebworld").rglob("*"))
             if path.suffix in (".py", ".pyi", ".typed")}
    files[EXTENSION] = (build_directory / "python" / EXTENSION).read_bytes()
    command = f"beebworld-{read_version()}.data/scripts/beebworld"  # pip installs it in bin/
    files[command] = (build_directory / "beebworld").read_bytes()
    files[f"{info_directory}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info_directory}/METADATA"] = build_metadata()
    files[f"{info_directory}/WHEEL"] = ("Wheel-Version: 1.0\nGenerator: beebworld\n"
                                        f"Root-Is-Purelib: false\nTag: {TAG}\n").encode()
    record = "".join(format_record_line(*file) for file in files.items())
    record += f"{info_directory}/RECORD,,\n"
    files[f"{info_directory}/RECORD"] = record.encode()
    name = f"beebworld-{read_version()}-{TAG}.whl"
    with zipfile.ZipFile(output_directory / name, "w") as wheel:
        for path, contents in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | (0o755 if path == command else 0o644)) << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build_directory:
        compile_targets(Path(build_directory))
        return write_wheel(Path(build_directory), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"beebworld-{read_version()}"
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{name}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        with tempfile.NamedTemporaryFile(buffering=0) as file:
            file.write(build_metadata())
            archive.add(file.name, f"{name}/PKG-INFO")
    return f"{name}.tar.gz"


if __name__ == "__main__":
    output = Path(sys.argv[1])
    compile_targets(output)
    print(output / write_wheel(output, output))
