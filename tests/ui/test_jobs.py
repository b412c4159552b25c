import threading

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint
from desktop_app.ui.base.jobs import JobBoard
from desktop_app.ui.compare import results
from tests.ui.driving import click, panel, settle, type_into


def endless(*_asked):
    while True:
        checkpoint(0.25)
        threading.Event().wait(0.001)


def test_a_restarted_job_delivers_only_its_last_result(window):
    job, gate, seen = window.context.jobs.new_job("Testing"), threading.Event(), []
    job.start(lambda: gate.wait() and "stale", seen.append, seen.append)
    job.start(lambda: gate.wait() and "fresh", seen.append, seen.append)
    gate.set()
    settle(window)
    assert seen == ["fresh"]


def test_bad_input_arrives_as_its_message(window):
    def refuse():
        raise InputError("too many")

    done, refused = [], []
    window.context.jobs.new_job("Testing").start(refuse, done.append, refused.append)
    settle(window)
    assert (done, refused) == ([], ["too many"])


def test_slow_work_shows_progress_and_cancelling_takes_the_old_numbers_away(window, monkeypatch, qtbot):
    attacks, status = panel(window, "Weapons").cards[0].stats.fields["attacks"], window.statusBar()
    with monkeypatch.context() as patch:
        patch.setattr(results, "scoreboard_of", endless)
        type_into(attacks, "9")
        qtbot.waitUntil(status.progress.isVisible)
        qtbot.waitUntil(lambda: "from before your edit" in window.view.headline.text())
        assert window.view.picture() is None
        click(status.cancel_button)
    assert window.view.headline.text().startswith("Cancelled")
    assert window.view.chart.odds.series == ()
    type_into(attacks, "3")
    settle(window)
    assert len(window.view.chart.odds.series) == 3


def test_a_question_is_worked_on_once_until_it_changes_or_is_dropped(qtbot):
    board, answers = JobBoard(), []
    job = board.new_job("Counting")

    def ask(question):
        job.ask(question, lambda: question * 2, answers.append, answers.append)
        qtbot.waitUntil(lambda: not job.running)

    for question in (1, 1, 2, 2, 1):
        ask(question)
    job.drop()
    ask(1)
    assert answers == [2, 4, 2, 2]
