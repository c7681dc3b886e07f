import random
from dataclasses import replace
from pathlib import Path

import pytest

from hanoi_judge.reading.content import Content
from hanoi_judge.store.assignments import add_assignment
from hanoi_judge.store.contents import CHUNK_BYTES, pack
from hanoi_judge.store.database import BATCH_ROWS, open_store
from hanoi_judge.store.forgetting import forget
from hanoi_judge.store.overrides import add_override
from hanoi_judge.store.recording import add_judgements, record_attempts
from tests.store.support import ILLEGAL, OPTIMAL, dump, judgement, new_attempt, stored

NOTHING = {"attempts": 0, "judgements": 0, "assignments": 0, "overrides": 0}


def fill(store):
    large = pack(Content.of(random.Random(0).randbytes(CHUNK_BYTES + 1)))
    plain = new_attempt("bob", ILLEGAL)
    record_attempts(
        store,
        [
            new_attempt("ada\0\udcff", assignment="hw", extra={"file": "a"}),
            new_attempt("gone"),
            replace(new_attempt(), content=large),
            replace(new_attempt(), content=None),
            *(replace(plain, fingerprint=str(number)) for number in range(BATCH_ROWS)),
        ],
    )
    forget(store, "gone")  # leaves a gap in the ids
    add_judgements(store, {1: judgement(disks=4)})
    for points in 8, None:
        add_assignment(store, "hw", {"points": points})
        add_override(store, "hw", "bob", points, "appeal", "prof")


def test_a_history_goes_in_and_out_without_loss(run, store):
    with open_store("first.db") as first:
        fill(first)
        everything = dump(first)
    assert run("import", "first.db").returncode == run("export", "copy.db").returncode == 0
    with open_store("copy.db") as copy:
        assert dump(copy) == dump(store) == everything
    assert run("import", "copy.db", "--format", "json").json == NOTHING
    assert record_attempts(store, [new_attempt()])[0].id == BATCH_ROWS + 5


def test_two_histories_merge_and_the_later_judgement_counts(run, store):
    with open_store("other.db") as other:
        record_attempts(other, [new_attempt("bob", ILLEGAL), new_attempt(fingerprint="both")])
    record_attempts(store, [new_attempt(fingerprint="both", disks=4), new_attempt("cy")])
    assert run("import", "other.db", "--format", "json").json == NOTHING | {
        "attempts": 1,
        "judgements": 2,
    }
    found = [(attempt.id, attempt.user, attempt.result.disks) for attempt in stored(store)]
    assert found == [(2, "cy", 3), (1, "ada", 4), (3, "bob", 3)]
    assert run("show", 3, "--trace").stdout == ILLEGAL


def test_assignments_that_disagree_stop_an_import(run, store):
    with open_store("other.db") as other:
        add_assignment(other, "hw", {"points": 5})
        record_attempts(other, [new_attempt()])
    add_assignment(store, "hw", {"points": 10})
    assert "version 1 of assignment hw differently" in run("import", "other.db").stderr
    assert stored(store) == []


def test_export_overwrites_nothing(run):
    Path("kept").write_text("precious")
    assert "exists already" in run("export", "kept").stderr
    assert Path("kept").read_text() == "precious"


@pytest.mark.parametrize("data", [b"", b"A -> C\n" * 100])
def test_only_an_export_is_imported(run, data):
    Path("file").write_bytes(data)
    assert "as a file that `export` wrote" in run("import", "file").stderr
    assert Path("file").read_bytes() == data


def test_forget_asks_first(run, store):
    record_attempts(store, [new_attempt()])
    for answer in "", "n\n":
        assert run("forget", "--user", "ada", stdin=answer).returncode == 2
    assert len(stored(store)) == 1
    assert run("forget", "--user", "ADA", stdin="y\n").returncode == 0
    assert not any(dump(store).values())
    assert "holds nothing on ada" in run("forget", "--user", "ada", "--yes").stderr


def test_forget_spares_what_others_handed_in_and_reuses_no_id(run, store):
    record_attempts(store, [new_attempt("bob"), new_attempt(), new_attempt(trace=ILLEGAL)])
    add_override(store, "hw", "ada", 8, "appeal", "prof")
    forgotten = run("forget", "--user", "ada", "--yes", "--format", "json")
    assert forgotten.json == {"attempts": 2, "overrides": 1}
    assert run("show", 1, "--trace").stdout == OPTIMAL
    assert len(dump(store)["chunks"]) == 1
    assert record_attempts(store, [new_attempt()])[0].id == 4


def test_forgotten_bytes_leave_the_file(run, tmp_path):
    secret = random.Random(0).randbytes(300)  # which no compression disguises
    for user, trace in ("lovelace", secret), ("bob", OPTIMAL):
        run("submit", "-", "--user", user, stdin=trace)
    assert secret in (tmp_path / "store.db").read_bytes()
    run("forget", "--user", "lovelace", "--yes")
    left = b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))
    assert secret[:20] not in left
    assert b"lovelace" not in left
