"""The page in real Chromium, against the real server."""

import errno
import os
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import sync_playwright

from digitpad.data.classes import DIGITS
from digitpad.phones import limits
from digitpad.phones.codes import short_code
from digitpad.phones.messages import Answered, Asked, Attendance, ModelAnswer, Poll, Votes
from tests.phones.browser import SIDEWAYS, UPRIGHT, Student, launch, phone_context
from tests.phones.helpers import free_port, wait_until

NO_STORAGE = """Object.defineProperty(window, "localStorage", { get() { throw Error("No."); } });"""
MARKUP = "<img src=x>"

pytestmark = pytest.mark.usefixtures("forking")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def context(browser, invite):
    with phone_context(browser) as made:
        yield made


@pytest.fixture
def student_at(context):
    students = []

    def student_at(url):
        students.append(Student(context, url))
        return students[-1]

    yield student_at
    assert [fault for student in students for fault in student.faults] == []


def labels(teacher):
    return [str(line["label"]) for line in teacher.lines()]


def test_a_student_draws_what_is_asked_for(invite, student_at):
    teacher = invite(classes=DIGITS.called([MARKUP, "fish"]))
    student = student_at(teacher.url)
    assert student.prompt() == MARKUP
    student.draw([(0.5, 0.05), (0.5, 0.5), (0.5, 0.99)])  # a fast swipe
    student.tap("#send", times=2)
    student.sees("#counts", "1 sent")
    assert student.prompt() == "fish"
    student.tap("#rename")
    student.page.fill("#name", "Zoë")
    student.page.keyboard.press("Enter")
    student.draw()
    student.tap("#clear")
    student.draw([(0.25, 0.25), (0.75, 0.5)])
    student.draw()
    student.tap("#undo")
    teacher.choose(classes=DIGITS)
    for size in (SIDEWAYS, {"width": 320, "height": 450}, UPRIGHT):
        student.page.set_viewport_size(size)
        assert student.has_ink()
        pad = student.box("#pad")
        assert pad["width"] == pad["height"] > 190
        for box in (pad, student.box("#send"), student.box("#prompt")):
            assert 0 <= box["x"] <= size["width"] - box["width"]
            assert 0 <= box["y"] <= size["height"] - box["height"]
    assert student.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    student.tap("#send")
    student.sees("#counts", "2 sent")
    assert labels(teacher) == [MARKUP, "fish"]
    assert teacher.lines()[1]["strokes"] == [[[7, 7], [21, 14]]]
    assert teacher.lines()[1]["name"] == "Zoë"
    assert student.prompt() in DIGITS.names
    teacher.server.stop()
    student.sees("#note", "invitation has ended")


def test_a_wrong_code_the_right_one_a_lock_and_a_second_tab(invite, student_at):
    teacher = invite(is_locked=True)
    student = student_at(teacher.origin)
    for code, place, text in [
        ("000000", "#code-text", "That code is wrong"),
        (short_code(teacher.code).lower(), "#note", "locked the room"),
    ]:
        student.page.fill("#code", code)
        student.tap("#join")
        student.sees(place, text)
    teacher.choose(is_locked=False)
    student.send_one()
    student.sees("#counts", "1 sent")
    assert student.page.url == teacher.url
    student_at(teacher.url).sees("#counts", "1 sent")
    student.sees("#note", "another tab")
    assert teacher.wait_for(Attendance).names == {"Phone 1": ""}


def test_a_kill_after_an_acknowledgement_loses_nothing(invite, student_at):
    teacher = invite(in_a_process=True, port=free_port())
    student = student_at(teacher.url)
    asked = [student.send_one()]
    student.sees("#counts", "1 sent")
    student.page.evaluate("sockets[0].onmessage = null")  # so the next acknowledgement is lost
    asked.append(student.send_one())
    wait_until(lambda: teacher.invitation.journal.read_bytes().count(b"\n") == 2)
    psutil.Process(teacher.server.pid).kill()
    wait_until(lambda: teacher.server.has_ended)
    assert labels(teacher) == asked
    student.sees("#status", "Not connected")
    asked.append(student.send_one())
    student.sees("#counts", "1 sent · 2 waiting")
    teacher.start()
    student.page.reload()
    student.sees("#counts", "3 sent")
    assert labels(teacher) == asked == ["0", "1", "2"]
    assert {line["writer"] for line in teacher.lines()} == {"Phone 1"}


def test_a_backlog_outlasts_a_dead_socket_a_full_disk_and_the_rate_limit(
    invite, context, student_at, monkeypatch
):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 3)
    context.clock.install()
    teacher = invite()
    student = student_at(teacher.url)
    student.prompt()
    student.page.evaluate("void (sockets[0].send = () => {})")  # it looks open, and is dead
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        asked = [student.send_one() for _ in range(6)]
        student.sees("#counts", "6 waiting")
        context.clock.run_for(6500)
        student.sees("#notice", "cannot save just now")
    wait_until(lambda: context.clock.run_for(500) or student.text("#counts") == "6 sent")
    assert labels(teacher) == asked


def test_with_no_storage_a_phone_goes_on_through_lost_wifi_and_a_reload(
    invite, context, student_at
):
    context.add_init_script(NO_STORAGE)
    teacher = invite()
    student = student_at(teacher.url)
    student.prompt()
    context.set_offline(True)
    student.sees("#status", "Not connected")
    student.send_one()
    student.draw()
    context.set_offline(False)
    student.sees("#counts", "1 sent")
    student.page.reload()
    assert student.has_ink()
    student.tap("#send")
    student.sees("#counts", "2 sent")
    assert [line["writer"] for line in teacher.lines()] == ["Phone 1"] * 2


def test_a_long_drawing_is_thinned_and_an_oversized_message_is_refused(invite, student_at):
    teacher = invite()
    student = student_at(teacher.url)
    student.prompt()
    pad, mouse = student.box("#pad"), student.page.mouse
    mouse.move(pad["x"] + 20, pad["y"] + 20)
    mouse.down()
    student.page.evaluate("""() => {
        for (let n = 0; n < 3000; n++) dispatchEvent(new PointerEvent("pointermove", {
            pointerId: 1, clientX: 200 + 150 * Math.sin(n / 30), clientY: 250 + n / 20,
        }));
    }""")
    mouse.up()
    student.page.click("#send")
    student.sees("#counts", "1 sent")
    assert limits.POINTS / 2 < len(teacher.lines()[0]["strokes"][0]) <= limits.POINTS
    student.page.evaluate("size => sockets[0].send('x'.repeat(size))", limits.MESSAGE_BYTES + 1)
    student.sees("#notice", "over the limit of 16,000 bytes")
    student.page.evaluate("sockets[0].send('x'.repeat(1e6))")
    student.send_one()
    student.sees("#counts", "2 sent")


def test_a_student_tries_the_models_and_votes(invite, student_at):
    teacher = invite(activity="try")
    student = student_at(teacher.url)
    student.sees("#hint", "Draw anything")
    student.draw()
    answer = ModelAnswer(MARKUP, "7", "99.1%", "#a6457f")
    teacher.server.send(Answered(teacher.wait_for(Asked).ticket, (answer,)))
    student.sees("#answers", f"{MARKUP}799.1%")

    poll = Poll("first", MARKUP, ("One", MARKUP))
    teacher.choose(activity="question", poll=poll)
    student.sees("#question-text", MARKUP)
    for choice, counts in enumerate([(1, 0), (0, 1)]):
        student.tap(f"#choices button >> nth={choice}")
        teacher.wait_for(Votes, lambda votes, counts=counts: votes.counts == counts)
    teacher.server.stop()
    teacher.start()
    student.page.reload()
    student.sees("#status", "Connected")
    assert teacher.wait_for(Votes).counts == (0, 1)
    teacher.choose(poll=replace(poll, is_closed=True, right=(0,)))
    student.sees("#choices", f"One✓ RightB{MARKUP}Your vote")
    teacher.choose(activity="wait")
    student.sees("#note", "Look at the screen")
