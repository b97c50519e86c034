import os
import shutil
import subprocess
import tarfile

import pytest
from hypothesis import HealthCheck, settings

from tests.support import SHARED, Project

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PLAYBOOK_LS_NO_SKIP"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test sees or changes the settings, cache or log of whoever runs it."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", os.path.expanduser("~/.cache/huggingface")))
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "PLAYBOOK_LS_LOG"):
        monkeypatch.setenv(name, str(folder / name.lower()))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder."""
    (folder := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


@pytest.fixture
def project(tmp_path):
    """Makes a `Project` from a fixture string."""
    return lambda fixture="", name="project": Project(tmp_path / name, fixture)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the corpora and labelled sets in ../shared")
    return SHARED


@pytest.fixture
def corpus(shared, tmp_path):
    """Unpacks a real library by name, and gives its root."""

    def unpack(name):
        with tarfile.open(shared / "corpora" / f"{name}.tar.xz") as archive:
            archive.extractall(tmp_path, filter="data")
        return tmp_path / name

    return unpack


@pytest.fixture
def npm_package(tmp_path):
    """Unpacks an npm package, without its dependencies, and gives its folder."""
    if not (npm := shutil.which("npm")):
        pytest.skip("needs Node and npm")

    def unpack(name):
        packed = subprocess.run(
            [npm, "pack", "--silent", name], cwd=tmp_path, check=True, capture_output=True, text=True
        )
        with tarfile.open(tmp_path / packed.stdout.strip()) as archive:
            archive.extractall(tmp_path / "npm", filter="data")
        return tmp_path / "npm" / "package"

    return unpack
