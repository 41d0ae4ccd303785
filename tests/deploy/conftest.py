from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--plytale", help="the binary")
    parser.addoption("--stockfish", help="the engine")
    parser.addoption("--keda", help="a folder with KEDA's resource definitions")


@pytest.fixture(scope="session")
def given(request):
    def path(name):
        value = request.config.getoption(name)
        assert value and Path(value).exists(), f"--{name} must name a file or a folder"
        return Path(value).resolve()

    return path
