import pytest

from digitpad.phones import listening
from tests.phones.helpers import Phones, Teacher


@pytest.fixture
def invite(tmp_path, monkeypatch):
    monkeypatch.setattr(listening, "USUAL_PORT", 0)  # two tests run at once
    teachers = []

    def invite(**options):
        teachers.append(Teacher(tmp_path / "room.jsonl", **options))
        return teachers[-1]

    yield invite
    for teacher in teachers:
        teacher.server.stop()


@pytest.fixture
def phones(invite):
    made = Phones()
    yield made
    made.close()
