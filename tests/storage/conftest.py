import pytest

from digitpad.state.workspace import Workspace
from digitpad.storage.autosave import Autosave
from tests.storage.helpers import close


@pytest.fixture
def launch():
    opened = []

    def workspace():
        opened.append(new := Workspace())
        new.news, new.errors = [], []
        new.told.connect(new.news.append)
        new.failed.connect(new.errors.append)
        new.autosave = Autosave(new)
        new.autosave.resume()
        return new

    yield workspace
    for each in opened:
        close(each)
