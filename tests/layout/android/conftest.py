import pytest


@pytest.fixture
def res(tmp_path):
    return tmp_path / "app/src/main/res"
