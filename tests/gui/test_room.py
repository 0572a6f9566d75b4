"""The window with the real server on loopback, and phones that speak its protocol."""

from contextlib import closing
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from PySide6.QtWidgets import QLabel, QMessageBox

from digitpad.gui.room.invitation import InvitationScreen
from digitpad.gui.room.review import Review
from digitpad.models.registry import KINDS
from digitpad.phones.codes import qr_rows, short_code
from digitpad.state.class_edits import begin_collection
from tests.benchmarks.speed.phone_crowd import written
from tests.benchmarks.speed.window import wait
from tests.gui.driver import click, pixels_of
from tests.gui.test_lectures import FOLDER, choose
from tests.gui.tour import cut_off
from tests.phones.helpers import Phones


@pytest.fixture
def join(window, until):
    room = window.workspace.room

    def join(**hello):
        until(lambda: room.invitation)
        host, port, code = room.invitation.host, room.invitation.port, room.invitation.code
        return phones.join(SimpleNamespace(origin=f"http://{host}:{port}", code=code), **hello)

    with closing(Phones()) as phones:
        yield join


@pytest.fixture
def page(window):
    window.tabs.open("data")
    click(window.data.invite)
    window.findChild(InvitationScreen).close()
    return window.data.view


def listening_ports():
    own = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return [c.laddr.port for each in own for c in each.net_connections() if c.status == "LISTEN"]


def next_of(phone, kind):
    """The window must go on working while the phone waits."""
    for _ in range(100):
        wait(0.11)  # a phone may send ten messages a second
        phone.send("ping")
        while (message := phone.receive())["type"] != "pong":
            if message["type"] == kind:
                return message
    pytest.fail(f"No '{kind}' message came.")


def test_it_listens_only_from_the_invitation_until_it_is_stopped(window, until, join):
    before, room = listening_ports(), window.workspace.room
    window.tabs.open("data")
    assert not window.status.listening.isVisible()
    click(window.data.invite)
    screen = window.findChild(InvitationScreen)
    join(name="<b>Rude</b>")
    until(lambda: screen.joined.text() == "1 phone joined")
    assert listening_ports() == [*before, room.invitation.port]
    assert screen.code.text() == short_code(room.invitation.code)
    squares, shown = np.array(qr_rows(screen.qr.url)), pixels_of(screen.qr).sum(axis=2) == 0
    rows, columns = (np.flatnonzero(shown.any(axis=axis)) for axis in (1, 0))
    step = (rows[-1] + 1 - rows[0]) // (len(squares) - 8)
    assert np.array_equal(
        shown[rows[0] : rows[-1] : step, columns[0] : columns[-1] : step], squares[4:-4, 4:-4]
    )
    assert not any("Rude" in label.text() for label in window.findChildren(QLabel))
    click(screen.way_on)
    assert "1 phone connected" in window.status.listening.text()
    click(window.status.stop_listening)
    assert room.is_open
    click(next(b for b in window.findChild(QMessageBox).buttons() if b.text() == "Stop listening"))
    assert (listening_ports(), window.status.listening.isVisible()) == (before, False)


def test_the_room_is_scored_and_trained_on_by_writer(window, until, join, page):
    room, rng, workspace = window.workspace.room, np.random.default_rng(0), window.workspace
    for _ in range(5):
        phone = join()
        for digit in range(4):
            phone.draw(str(digit), strokes=written(digit, rng))
    phone.draw("1")  # which is a 7
    until(lambda: room.answers.is_current and room.answers.scores.by_kind["cnn"].total == 21)
    collection, scores = room.inbox.collection, room.answers.scores
    for kind, score in scores.by_kind.items():
        answers = workspace.models[kind].run.model.scores(collection.images).argmax(axis=1)
        assert score.right == (answers == collection.labels).sum()
    until(lambda: len(page.fooling.rows))
    assert page.fooling.cell_text(0, 0).endswith("1 → 7 5 of 5")
    assert len(set(collection.writers)) == 5
    window.resize(window.minimumSize())
    assert not [*cut_off(window)]
    click(page.train)
    assert workspace.trainer.active.keys() == KINDS.keys()
    for kind in KINDS.keys() - {"softmax"}:
        workspace.trainer.stop(kind)
    until(
        lambda: workspace.models["softmax"].set_record and "softmax" not in workspace.trainer.active
    )
    assert workspace.models["softmax"].run.history.held_back.count in (4, 5)
    assert workspace.models["softmax"].set_record.key == collection.key


def test_a_phone_tries_the_models_and_nothing_is_kept(window, until, join, page):
    click(page.activities.buttons["try"])
    phone = join()
    while phone.state["activity"] != "try":
        phone.state = next_of(phone, "state")
    phone.send("try", id="abcdefgh", strokes=written(4, np.random.default_rng(0)))
    answers = next_of(phone, "answers")["answers"]
    assert [each["name"] for each in answers] == ["4"] * 5
    assert not len(window.workspace.room.inbox.collection)


def test_the_teacher_holds_hides_shuts_out_and_locks(window, until, join):
    begin_collection(window.workspace.datasets, "cat, house")
    window.tabs.open("data")
    click(window.data.invite)
    window.findChild(InvitationScreen).close()
    page, inbox = window.data.view, window.workspace.room.inbox
    kind, rude = join(), join(name="<i>X</i>")
    assert rude.draw("cat")["type"] == "saved"
    until(lambda: len(inbox.collection) == 1)
    choose(page.manage.menu(), "Hold new drawings for approval")
    for phone in (kind, kind, rude):
        phone.draw("house")
    until(lambda: len(inbox.waiting) == 3)
    assert len(page.newest.rows) == 1
    click(page.review)
    review = window.findChild(Review)
    click(review.grid.viewport(), review.grid.box_of(2).center().toPoint())
    assert review.writers.currentItem().text() == "Phone 2: 2 drawings (<i>X</i>)"
    click(review.shut_out)
    click(review.grid.viewport(), review.grid.box_of(0).center().toPoint())
    click(review.hide_selected)
    click(review.approve)
    assert (inbox.collection.writers.tolist(), len(inbox.waiting)) == (["Phone 1"], 0)
    assert (inbox.collection.name, inbox.collection.labels.tolist()) == ("cat, house", [1])
    choose(page.manage.menu(), "Lock the room")
    wait(0.3)
    with pytest.raises(AssertionError, match="locked"):
        join()
    window.workspace.undo()
    assert (len(inbox.collection), len(inbox.waiting)) == (0, 1)
    window.workspace.undo()
    assert (len(inbox.waiting), window.data.view) == (2, page)
    click(review.grid.viewport(), review.grid.box_of(1).center().toPoint())
    click(review.approve)
    assert (len(inbox.collection), len(inbox.waiting)) == (1, 1)
    click(page.newest.viewport(), page.newest.box_of(0).center().toPoint())
    choose(page.manage.menu(), "Hide this drawing")
    assert (len(inbox.collection), window.workspace.pad.drawing.is_blank) == (0, True)


def test_writers_stay_themselves_through_a_new_invitation_and_other_classes(
    window, until, join, page
):
    room, phones = window.workspace.room, [join(), join()]
    for phone in phones:
        phone.draw()
    until(lambda: len(room.inbox.collection) == room.joined == 2)
    room.shut_out_writer("Phone 1")
    room.stop()
    click(page.code)
    window.findChildren(InvitationScreen)[-1].close()
    second, first = (join(id=phone.id) for phone in reversed(phones))
    assert (second.welcome["writer"], first.state["activity"]) == ("Phone 2", "shut-out")
    begin_collection(window.workspace.datasets, "cat, house")
    click(window.data.invite)
    assert next_of(second, "state")["classes"] == ["cat", "house"]
    for label in ("7", "cat"):  # the first was still on its way
        second.draw(label)
    until(lambda: len(room.inbox.collection))
    assert [(each.name, each.labels.tolist()) for each in window.workspace.datasets.own] == [
        ("The class", [7, 7]),
        ("cat, house", [0]),
    ]


def test_votes_show_only_with_the_answer(window, until, join):
    window.open_files([FOLDER / "talk.md"])
    until(lambda: window.tabs.name == "lessons")
    window.workspace.lecture_player.go_to(5)
    slide = window.lessons.slides.slide
    click(window.lessons.slides.invite)
    window.findChild(InvitationScreen).close()
    phones = [join() for _ in range(3)]
    poll = phones[0].state["poll"]
    assert (poll["choices"], poll["right"]) == (["Nothing", "10% each"], [])
    for phone, choice in zip(phones, (1, 1, 1), strict=True):
        phone.send("vote", poll=poll["id"], choice=choice)
    until(lambda: "3 of 3 have voted" in slide.footer and slide.is_current)
    hidden = pixels_of(slide)
    phones[0].send("vote", poll=poll["id"], choice=0)
    room, step = window.workspace.room, window.workspace.lecture_player.step
    until(lambda: room.votes_on(step) == (1, 2))
    assert np.array_equal(pixels_of(slide), hidden)
    window.clicker.turn(1)
    assert "Nothing: 1 vote" in slide.accessibleDescription()
    assert next_of(phones[1], "state")["poll"]["right"] == [1]
    assert not window.workspace.datasets.own
    window.clicker.turn(-1)
    wait(0.3)
    phones[0].send("vote", poll=poll["id"], choice=1)
    assert next_of(phones[0], "refused")["reason"] == "closed"
    assert not window.lessons.slides.notes.text.isVisible()


def test_a_server_that_is_killed_comes_back_and_loses_nothing(window, until, join, page):
    room, phone = window.workspace.room, join()
    assert phone.draw(id="first123")["type"] == "saved"
    port, pid = room.invitation.port, room.server.process.pid
    psutil.Process(pid).kill()
    until(lambda: room.invitation and room.server.process.pid != pid)
    assert room.invitation.port == port
    again = join(id=phone.id)
    for id in ("first123", "second12"):
        again.draw(id=id)
    room.stop()
    assert room.inbox.collection.writers.tolist() == ["Phone 1"] * 2
