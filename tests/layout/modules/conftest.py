import shutil

import pytest

from layout import modules
from tests import shops


def teach(folder, design):
    with modules.Library.editing(folder, create=True) as library:
        for view in ("bar", "card0", "row0"):
            library.add(shops.SALE[view], design, view)
    modules.train(folder)
    return folder


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Not to be changed."""
    return teach(tmp_path_factory.mktemp("library"), shops.home())


@pytest.fixture
def lib(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "lib")
