"""The folder that holds profiles, and safe reading and writing in it."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from screenbot.errors import BadInputError
from screenbot.files import explaining, write_atomically
from screenbot.profiles import codec
from screenbot.profiles.history import History
from screenbot.profiles.profile import Profile
from screenbot.vision.images import Image, encode_png

LARGEST_PROFILE = 100_000  # bytes; a real one has about 2,000
SUFFIX = ".toml"
_NAME = re.compile(r"\w[\w.-]{0,63}")
_PACKAGE = Path(__file__).parent.parent
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
SHIPPED_NAMES = ("practice",)


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise BadInputError(f"expected a profile name of up to 64 letters, digits, '.', '-' or '_', got {name!r}")
    return name


@dataclass(frozen=True)
class Home:
    root: Path
    folder: str = "calibration"  # of the TOML files; "" for one that was given by a path outside any home

    @classmethod
    def find(cls) -> "Home":
        if chosen := os.environ.get("SCREENBOT_HOME"):
            return cls(Path(chosen).expanduser())
        here = Path.cwd()
        has_both = (here / "calibration").is_dir() and (here / "templates").is_dir()
        return cls(here if has_both else user_data_path("screenbot", appauthor=False))

    @classmethod
    def resolve(cls, given: str | os.PathLike[str]) -> tuple["Home", str]:
        """The home and the name of a profile that is given by its name, or by the path of its TOML file."""
        home, path = cls.find(), Path(given).absolute()
        if isinstance(given, str) and (path.suffix != SUFFIX or given in home.names()):
            return home, checked_name(given)
        if path.suffix != SUFFIX:
            raise BadInputError(f"expected the path of a profile's {SUFFIX} file, got {given}")
        is_in_a_home = path.parent.name == cls.folder
        return cls(path.parents[1]) if is_in_a_home else cls(path.parent, ""), checked_name(path.stem)

    def path_of(self, name: str) -> Path:
        return self.root / self.folder / f"{checked_name(name)}{SUFFIX}"

    def reference_to(self, name: str) -> str:
        """What a command needs to find this profile."""
        return name if self == Home.find() else str(self.path_of(name))

    def names(self) -> list[str]:
        """Of the profiles here and those that ship."""
        files = (self.root / self.folder).glob(f"*{SUFFIX}")
        return sorted({*self._shipped_names(), *(path.stem for path in files if _NAME.fullmatch(path.stem))})

    def ships(self, name: str) -> bool:
        """Whether `name` means a profile that comes with screenbot, which playing never rewrites."""
        return name in SHIPPED_NAMES and self.holder_of(name).root.resolve() == SHIPPED.resolve()

    def holder_of(self, name: str) -> "Home":
        for home in (self, Home(SHIPPED)) if name in self._shipped_names() else (self,):
            if home.path_of(name).exists():
                return home
        raise BadInputError(
            f"there is no profile {name!r} in {self.root} (known: {', '.join(self.names()) or 'none'}). "
            f"Make it with `screenbot calibrate {self.reference_to(name)} --window TITLE`."
        )

    def load(self, name: str) -> Profile:
        home = self.holder_of(name)
        with suppress(BadInputError):
            return home._read(name)
        # Another run may have been replacing its pictures. A read-only home cannot be locked.
        with suppress(OSError), History(home.root, name).lock:
            return home._read(name)
        return home._read(name)

    def _shipped_names(self) -> tuple[str, ...]:
        """A path means that file and no other."""
        return SHIPPED_NAMES if self == Home.find() else ()

    def _read(self, name: str) -> Profile:
        path, pictures = self.path_of(name), self.root / "templates" / name
        try:
            if path.stat().st_size > LARGEST_PROFILE:
                raise ValueError(f"it is larger than {LARGEST_PROFILE} bytes")
            text = path.read_text(encoding="utf-8-sig")
            return codec.decode(name, text, pictures)
        except (OSError, ValueError, BadInputError) as error:
            cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else str(error).rstrip(".")
            raise BadInputError(
                f"cannot use the profile {path}: {cause}. Mend it, or run `screenbot calibrate {name}` again."
            ) from error

    def save(self, profile: Profile, *, afresh: bool) -> Path:
        """Pictures go first and the text last, so a failure at any point leaves the old profile whole.

        With `afresh`, pictures that are there already are written again.
        """
        assert profile.templates is not None
        path, folder = self.path_of(profile.name), self.root / "templates" / profile.name
        with explaining(path), History(self.root, profile.name).lock:
            previous = path.read_text(encoding="utf-8-sig") if path.exists() else None
            text, pictures = codec.encode(profile, profile.templates, previous)
            for name, picture in pictures.items():
                if afresh or not (folder / name).exists():
                    write_atomically(
                        folder / name, picture.read_bytes() if isinstance(picture, Path) else encode_png(picture)
                    )
            if text != previous:
                write_atomically(path, text.encode())
            self._remove_pictures(profile.name, keep=set(pictures))
        return path

    def set_aside(self, name: str) -> Path:
        """Keep a profile that cannot be loaded, with its pictures, under a name that is free."""
        spare = next(each for n in count(1) if (each := f"{name[:50]}.old{n}") not in self.names())
        with explaining(self.path_of(spare)):
            if (pictures := self.root / "templates" / name).is_dir():
                shutil.copytree(pictures, pictures.with_name(spare), dirs_exist_ok=True)
            return self.path_of(name).replace(self.path_of(spare))

    def remove(self, name: str) -> None:
        if self.holder_of(name) != self or self.ships(name):
            raise BadInputError(f"the profile {name!r} ships with screenbot, and cannot be removed")
        history = History(self.root, name)
        with explaining(self.path_of(name)):
            with history.lock as lock:
                for path in (self.path_of(name), self.path_of(name).with_suffix(".png"), *history.paths):
                    path.unlink(missing_ok=True)
                self._remove_pictures(name, keep=set())
            Path(lock.lock_file).unlink(missing_ok=True)  # only now, since Windows cannot delete an open file

    def save_overview(self, name: str, image: Image) -> Path:
        path = self.path_of(name).with_suffix(".png")
        write_atomically(path, encode_png(image))
        return path

    def stuck_folder(self, name: str) -> Path:
        return self.root / "stuck" / checked_name(name)

    def _remove_pictures(self, name: str, keep: set[str]) -> None:
        for path in (self.root / "templates" / name).glob("*.png"):
            if codec.OUR_PICTURE.fullmatch(path.name) and path.name not in keep:
                path.unlink()


def load_profile(given: str | os.PathLike[str]) -> Profile:
    home, name = Home.resolve(given)
    return home.load(name)
