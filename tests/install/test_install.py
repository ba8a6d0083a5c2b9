"""Gets Culet in each way that docs/installing.md describes, and draws with it."""

import json
import math
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from bare_machine import hiding, install_driver
from door import DOOR, SMALL, DoorTest, door_scene

CHECKOUT = Path(__file__).resolve().parents[2]
CONSUMER = CHECKOUT / "tests/install/consumer"
BUILD = Path(os.environ["BUILD"]).resolve()
CMAKE, CC, CXX = (os.environ[name] for name in ("CMAKE", "CC", "CXX"))
VULKAN_DATA = os.environ["VULKAN_DATA"]
ENVIRONMENT = Path(VULKAN_DATA).resolve().parents[1] if VULKAN_DATA else None
OWN_FOLDERS = sorted({CHECKOUT, BUILD, ENVIRONMENT} - {None}, reverse=True)
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command, **how):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **how)
    if done.returncode:
        raise AssertionError(f"{command}: status {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


# Of each library's licence, and of those of what is compiled in: words that only the full text has.
MIT, APACHE = "Permission is hereby granted, free of charge", "END OF TERMS AND CONDITIONS"
ZLIB, BSD = "must not be misrepresented", "Redistributions in binary form must reproduce"
GCC = ["GCC RUNTIME LIBRARY EXCEPTION", "GNU GENERAL PUBLIC LICENSE Version 3"]
LIBRARY_TERMS = {
    "libOpenEXRCore": ("openexr", BSD),
    "libSDL3": ("sdl3", ZLIB),
    "libassimp": ("assimp", BSD),
    "libdeflate": ("libdeflate", MIT),
    "libdraco": ("draco", APACHE),
    "libfreetype": ("libfreetype6", "The FreeType Project LICENSE"),
    "libgcc_s": ("libgcc", *GCC),
    "libiconv": ("libiconv", "GNU LESSER GENERAL PUBLIC LICENSE Version 2.1"),
    "libjansson": ("jansson", MIT),
    "libjpeg": ("libjpeg-turbo", BSD, "LEGAL ISSUES"),
    "libmeshoptimizer": ("meshoptimizer", MIT),
    "libminiz": ("miniz", MIT),
    "libopenjph": ("openjph", BSD),
    "libpng16": ("libpng", "PNG Reference Library License version 2"),
    "libsharpyuv": ("libwebp-base", BSD),
    "libstdc++": ("libstdcxx", *GCC),
    "libturbojpeg": ("libjpeg-turbo", BSD, "LEGAL ISSUES"),
    "libvulkan": ("libvulkan-loader", APACHE),
    "libwebp": ("libwebp-base", BSD),
    "libz": ("libzlib", ZLIB),
}
COMPILED_IN_TERMS = [
    ("font-ttf-source-code-pro", "PERMISSION & CONDITIONS"),
    ("libgcc", *GCC),
    ("libstdcxx", *GCC),
    ("libvulkan-headers", APACHE),
    ("vulkan-memory-allocator", MIT, "Advanced Micro Devices"),
]


class UserTest(DoorTest):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        cls.variables = dict(os.environ)
        if ENVIRONMENT:
            manifest = install_driver(ENVIRONMENT, cls.home / "driver")["VK_DRIVER_FILES"]
            cls.variables = {"VK_DRIVER_FILES": str(manifest)}
        cls.hide = hiding(OWN_FOLDERS)

    def start(self, program, *arguments):
        """Runs a program with a driver, and with nothing of the build."""
        found = re.findall(r"=> (/.*) \(0x", run("ldd", program, env=self.variables))
        for folder in OWN_FOLDERS:
            self.assertFalse(
                [path for path in found if Path(path).resolve().is_relative_to(folder)]
            )
        return run(*self.hide, program, *arguments, cwd=self.folder, env=self.variables)

    def assert_draws(self, program):
        self.start(program)
        header, _, pixels = self.read("first_picture.ppm").partition(b"\n")
        (self.folder / "first_picture.ppm").unlink()
        self.assertEqual((header, len(pixels)), (b"P6 640 360 255", 640 * 360 * 3))

        def colour(x, y):
            return pixels[(y * 640 + x) * 3 :][:3]

        # A flat triangle that points up, before a sky and a ground of other colours.
        corners, outside = (
            [(320, 100), (240, 268), (400, 268)],
            [(280, 130), (360, 130), (320, 290)],
        )
        alike = [math.dist(colour(*place), colour(320, 180)) < 12 for place in corners + outside]
        self.assertEqual(alike, [True] * 3 + [False] * 3)

    def assert_imports(self, program):
        objects = sum("mesh" in node for node in door_scene()["nodes"])
        self.assertEqual(self.start(program, "door.gltf"), f"{objects} objects\n")
        (self.folder / "plate.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.assertEqual(self.start(program, "plate.obj"), "1 objects\n")

    def assert_command_draws(self, prefix):
        self.start(prefix / "bin/culet", "render", "door.gltf", SMALL, "--ids=i.npy")
        self.assertEqual(self.rows("i.npy")[10][16], DOOR)

    def assert_licensed(self, libraries, licenses):
        if not ENVIRONMENT:
            self.skipTest("the texts come from conda's packages")
        bundled = [LIBRARY_TERMS[path.name.partition(".")[0]] for path in libraries.iterdir()]
        self.assertTrue(bundled)
        wanted = {package: terms for package, *terms in bundled + COMPILED_IN_TERMS}
        self.assertCountEqual([path.name for path in licenses.iterdir()], wanted)
        for package, terms in wanted.items():
            texts = b" ".join(path.read_bytes() for path in (licenses / package).iterdir())
            for words in terms:
                self.assertTrue(words.encode() in b" ".join(texts.split()), (package, words))

    def assert_linked(self, program, is_static):
        self.assertEqual("libculet" not in run("ldd", program), is_static)

    def build_consumer(self, via, *options):
        """Builds the project in consumer/, and checks the picture of both kinds of library."""
        build = self.folder / "build"
        tools = [
            "-G",
            os.environ["GENERATOR"],
            f"-DCMAKE_MAKE_PROGRAM={os.environ['MAKE_PROGRAM']}",
        ]
        run(CMAKE, "-S", CONSUMER, "-B", build, *tools, f"-DVIA={via}", *options)
        run(CMAKE, "--build", build, "--parallel", 2)
        for name, is_static in ("picture", False), ("picture_static", True):
            self.assert_linked(build / name, is_static)
            self.assert_draws(build / name)
            (build / name).unlink()
        return build


class Installed(UserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run(CMAKE, "--install", BUILD, "--prefix", cls.home / "first")
        cls.prefix = (cls.home / "first").rename(cls.home / "moved")

    def test_the_command_draws(self):
        self.assert_command_draws(self.prefix)

    def test_the_work_of_others_has_its_licences(self):
        self.assert_licensed(self.prefix / "lib/culet", self.prefix / "share/doc/culet/licenses")

    def try_to_draw(self, variables, *options):
        command = [self.prefix / "bin/culet", "render", "door.gltf", SMALL, "--ids=i.npy", *options]
        return subprocess.run(
            command, cwd=self.folder, env=variables, capture_output=True, text=True
        )

    def test_validation_is_found_as_the_docs_say(self):
        if not ENVIRONMENT:
            self.skipTest("there is no environment")
        page = (CHECKOUT / "docs/installing.md").read_text()
        folders = {".env": ENVIRONMENT, "build": BUILD}
        exports = re.findall(r"export (VK_\w+)=\$PWD/([^/]+)/(.*)", page)
        variables = {name: str(folders[top] / rest) for name, top, rest in exports}
        # The system's folders, in which the loader might find another layer.
        variables |= dict.fromkeys(["XDG_DATA_DIRS", "XDG_CONFIG_DIRS"], str(self.folder))
        done = self.try_to_draw(variables, "--validate")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_without_a_driver_it_says_what_to_install(self):
        broken = {
            "file_format_version": "1.0.1",
            "ICD": {"library_path": "libabsent.so", "api_version": "1.3.0"},
        }
        (self.folder / "broken.json").write_text(json.dumps(broken))
        for manifest in "absent.json", "broken.json":
            done = self.try_to_draw({"VK_DRIVER_FILES": str(self.folder / manifest)})
            self.assertEqual(done.returncode, 3)
            self.assertRegex(done.stderr, "no Vulkan driver was found.*lavapipe")

    def test_a_portability_driver_is_found(self):
        if not ENVIRONMENT:
            self.skipTest("there is no environment")
        driver = json.loads(Path(self.variables["VK_DRIVER_FILES"]).read_text())
        driver["ICD"]["is_portability_driver"] = True
        (self.folder / "portable.json").write_text(json.dumps(driver))
        done = self.try_to_draw({"VK_DRIVER_FILES": str(self.folder / "portable.json")})
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_command_cannot_reload_shaders(self):
        self.assertFalse(b"CULET_SHADER_DIR" in (self.prefix / "bin/culet").read_bytes())

    def test_the_libraries_define_what_the_headers_declare_and_no_more(self):
        text = "".join(path.read_text() for path in (self.prefix / "include").rglob("*.h"))
        declared = re.findall(r"(?m)^CULET_API\b[^(;]*\b(culet_\w+)\(", text)
        self.assertIn("culet_render", declared)
        for suffix, table in (".so", "--dynamic"), (".a", "--extern-only"):
            files = [self.prefix / f"lib/lib{name}{suffix}" for name in ("culet", "culet_import")]
            symbols = run(os.environ["NM"], "--defined-only", table, *files)
            self.assertCountEqual(re.findall(r"(?m)^[0-9a-f]+ \w (.*)$", symbols), declared)

    def test_each_header_compiles_alone(self):
        headers = sorted((self.prefix / "include").rglob("*.h"))
        self.assertEqual(len(headers), len(list((CHECKOUT / "include").rglob("*.h"))))
        paths = [f"-I{self.prefix}/include", "-idirafter", os.environ["VULKAN_INCLUDE"]]
        for header in headers:
            for compiler in (CC, "-xc", "-std=c11"), (CXX, "-xc++", "-std=c++11"):
                source = f"#include <{header.relative_to(self.prefix / 'include')}>\n"
                run(*compiler, *STRICT, *paths, "-fsyntax-only", "-", input=source)

    def compile(self, source, package, is_static, compiler=(CC,)):
        variables = {**os.environ, "PKG_CONFIG_PATH": str(self.prefix / "lib/pkgconfig")}
        options = ["--cflags", "--libs", *["--static"] * is_static]
        flags = run(os.environ["PKG_CONFIG"], *options, package, env=variables)
        if is_static:
            flags = re.sub(r"-l(culet\w*)", r"-l:lib\1.a", flags)
        program = self.folder / "program"
        run(*compiler, source, *shlex.split(flags), "-o", program)
        self.assert_linked(program, is_static)
        return program

    def test_pkg_config(self):
        for is_static in False, True:
            with self.subTest(is_static=is_static):
                picture = CHECKOUT / "examples/first_picture.c"
                self.assert_draws(self.compile(picture, "culet", is_static))
                self.assert_imports(
                    self.compile(CONSUMER / "importer.c", "culet-import", is_static)
                )

    def test_a_cxx_program_gets_the_runtime_that_assimp_needs(self):
        (self.folder / "uses.cpp").write_text("#include <string>\nstd::string text(99, 'x');\n")
        compiler = CXX, self.folder / "uses.cpp", "-xc"
        self.assert_imports(self.compile(CONSUMER / "importer.c", "culet-import", False, compiler))

    def test_find_package(self):
        build = self.build_consumer("find_package", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assert_imports(build / "importer")
        self.assert_imports(build / "importer_static")


class Archive(UserTest):
    def test_it_runs_where_it_is_unpacked(self):
        run(os.environ["CPACK"], "--config", BUILD / "CPackConfig.cmake", "-B", self.home / "made")
        (archive,) = (self.home / "made").glob("culet-*.tar.gz")
        elsewhere = self.home / "some other place"
        elsewhere.mkdir()
        run(CMAKE, "-E", "tar", "xf", archive, cwd=elsewhere)
        shutil.rmtree(self.home / "made")
        (prefix,) = elsewhere.iterdir()
        self.assert_command_draws(prefix)
        self.assertFalse(os.fsencode(CHECKOUT) in (prefix / "bin/culet").read_bytes())
        self.build_consumer("find_package", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assert_licensed(prefix / "lib/culet", prefix / "share/doc/culet/licenses")


class Packs(UserTest):
    def test_the_work_of_others_has_its_licences(self):
        for game in os.environ["GAMES"].split():
            pack = self.home / game
            run(CMAKE, "--install", BUILD, "--component", f"pack_{game}", "--prefix", pack)
            self.assert_licensed(pack / "lib", pack / "licenses")
            self.assertFalse(list(pack.glob("lib/libassimp*")))


class Subproject(UserTest):
    def start(self, program, *arguments):
        """Such a program uses the dependencies where they are."""
        return run(program, *arguments, cwd=self.folder, env=self.variables)

    def commit_the_core(self):
        """A repository of the files as they are now, committed or not."""
        repository = self.home / "repository"
        for name in "cmake", "common", "include", "shaders", "src":
            shutil.copytree(CHECKOUT / name, repository / name)
        shutil.copy(CHECKOUT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@invalid"]
        for step in "init --initial-branch=main", "add .", "commit --no-gpg-sign --message=Culet":
            run(*git, *step.split())
        return repository.as_uri()

    def test_fetch_content_and_add_subdirectory(self):
        dependencies = os.environ["DEPENDENCIES"].replace(":", ";")
        options = [f"-DCMAKE_PREFIX_PATH={dependencies}", "-DCULET_BUILD_IMPORT=OFF"]
        self.build_consumer("FetchContent", f"-DURL={self.commit_the_core()}", *options)
        self.build_consumer("add_subdirectory")
