"""The project's settings, and the user's own. Only the user's can allow anything outside the workspace."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from playbook_ls.errors import UnreadableError, UsageError
from playbook_ls.workspace.disk import read_text

PROJECT_FILE = ".playbook-ls.toml"
T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    exclude: tuple[str, ...] = ()
    external_skills: tuple[str, ...] = ()
    severity: dict[str, Literal["error", "warning", "hint", "off"]] = {}
    tokenizer: Literal["o200k", "claude"] = "o200k"
    semantic: bool = False
    semantic_model: str = "Xenova/all-MiniLM-L6-v2"


class UserSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    allow: tuple[str, ...] = ()
    log: bool = True


def read_settings(path: Path, model: type[T]) -> T:
    if not path.exists():
        return model()
    try:
        return msgspec.toml.decode(read_text(str(path)).removeprefix("\ufeff"), type=model)
    except UnreadableError as error:
        raise UsageError(f"{path.name} {error}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"{path.name} is not valid: {error}") from None


def user_settings() -> UserSettings:
    from platformdirs import user_config_path

    return read_settings(user_config_path("playbook-ls", appauthor=False) / "config.toml", UserSettings)
