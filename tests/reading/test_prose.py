"""Reasoning above a list of moves speaks of moves without making them."""

import random
from itertools import product

import pytest

from hanoi_judge import judge
from hanoi_judge.reading.text.pieces import SAMPLE_BYTES
from tests.helpers import solve, write

SENTENCES = [
    "If disk {d} goes from {a} to {b}, the {w} one would be blocked.",
    "The {w} plan is to park {d} disks on {a}, keeping {b} free.",
    "At that point peg {a} holds disk {d}, while {b} stays {w}.",
    "We could move disk {d} from {a} to {b}, but that seems {w}.",
    "Going {a} -> {b} here looks {w}, so think again!",
    "Then the largest disk is free to travel from {a} to {b}.",
]
WORDINGS = [
    "Move disk {disk} from {source} to {target}\n",
    "{step}. disk {disk}: {source} -> {target}\n",
    "{source} -> {target}\n",
]
ANNOUNCEMENTS = ["Here is the solution:\n\n", "**Final answer:**\n", "## Answer\n\n"]


def reasoning(chance, sentences=SENTENCES, count=16):
    def sentence():
        a, b = chance.sample("ABC", 2)
        word = "".join(chance.choices("klmnpr", k=6))
        return chance.choice(sentences).format(d=chance.randint(1, 4), a=a, b=b, w=word)

    return "".join(sentence() + chance.choice(["\n", "\n\n", " "]) for _ in range(count)) + "\n"


def a_list(chance):
    disks = chance.randint(2, 4)
    moves = solve(disks)
    if chance.random() < 0.5:
        del moves[chance.randrange(len(moves))]
    return write(moves, chance.choice(WORDINGS)), {"disks": disks, "start": "A", "goal": "C"}


def grade(text, **options):
    result = judge(text, **options)
    return result.verdict, result.score


@pytest.mark.parametrize("seed", range(20))
def test_an_announced_answer_is_judged_as_if_it_stood_alone(seed):
    chance = random.Random(seed)
    moves, puzzle = a_list(chance)
    reply = reasoning(chance) + chance.choice(ANNOUNCEMENTS) + moves
    assert grade(reply, **puzzle) == grade(moves, **puzzle)


SEEDS = [*range(80), 1259, 1353, 1881]  # with the last three, the sentences open like a solution


@pytest.mark.parametrize(
    ("seed", "count"),
    sorted({(seed, 6) for seed in range(20)} | {(seed, 1 + seed % 8) for seed in SEEDS}),
)
def test_with_no_announcement_it_gets_that_grade_or_none(seed, count):
    chance = random.Random(seed)
    moves, puzzle = a_list(chance)
    reply = reasoning(chance, count=count) + moves
    assert grade(reply, **puzzle) in (grade(moves, **puzzle), ("unreadable", None))


def test_a_list_that_opens_soundly_needs_no_announcement():
    paragraph = (
        "If disk 1 goes from C to B, the next one would be blocked. "
        "If disk 3 goes from B to A, the other one would be blocked.\n"
    )
    assert judge(f"{paragraph}\nOkay.\n\nSo.\n{write(solve(3), WORDINGS[0])}").verdict == "optimal"


def test_the_answer_may_come_after_pages_of_reasoning():
    reply = reasoning(random.Random(1), count=700) + ANNOUNCEMENTS[0] + write(solve(4))
    assert len(reply) > SAMPLE_BYTES
    assert judge(reply).verdict == "optimal"


def test_a_sentence_still_states_the_number_of_disks():
    reply = "We are asked about a puzzle having 4 disks, nothing more.\nSolution:\n"
    assert judge(reply + write(solve(3))).disks == 4


def test_moves_in_sentences_count_where_the_list_is_only_their_rest():
    told = "Someone carefully carries disk {disk} from {source} to {target}.\n"
    moves = solve(3)
    text = f"{write(moves[:3], told)}The rest of the solution:\n{write(moves[3:], WORDINGS[0])}"
    assert judge(text, disks=3).verdict in ("optimal", "unreadable")


@pytest.mark.parametrize(
    "above",
    [
        "Nobody doubts that we start by moving disk 1 from A to B.\n",
        "Please enter your favourite number: disk 1 goes from A to B.\n",
    ],
)
def test_a_sentence_that_may_be_a_first_move_is_still_weighed(above, run):
    explained = run(
        "check", "-", "--explain", stdin=f"{above}\n-\n\n-\n{write(solve(3), WORDINGS[0])}"
    )
    assert "line 1 is" in explained.stdout


GIVING_UP = [
    "Hmm, that puts the big disk on the wrong peg. Again:",
    "That ends badly.\n\nSecond attempt:",
    "Scratch that, the parity is off.",
    "Non, ça ne va pas. Je recommence :",
    "等等，这样不对。我重新开始：",
]
UNKNOWN_WORDS = "Chwileczkę, największy krążek trafia wtedy na zły słupek."
PLANS = [
    "- Move 3 disks from A to B\n  - Move 2 disks from A to C\n  - Move disk 3 from A to B\n"
    "  - Move 2 disks from C to B\n- Move disk 4 from A to C\n- Move 3 disks from B to C\n",
    "H(3, A, B)\n  H(2, A, C)\n  disk 3: A -> B\n  H(2, C, B)\ndisk 4: A -> C\nH(3, B, C)\n",
]
FOUR = {"disks": 4, "start": "A", "goal": "C"}
FINAL_LISTS = [solve(4), solve(4)[:-2], solve(4)[:6] + solve(4)[7:]]


def after_an_attempt(chance, between):
    wording, final = chance.choice(WORDINGS), chance.choice(FINAL_LISTS)
    attempt = chance.choice([solve(3)[:2], solve(3)[:4], [*solve(4)[:3], (4, 0, 1)]])
    return f"{write(attempt, wording)}\n{between}\n\n{write(final, wording)}", write(final, wording)


@pytest.mark.parametrize("seed", range(25))
def test_an_attempt_that_is_given_up_does_not_count(seed):
    reply, final = after_an_attempt(random.Random(seed), GIVING_UP[seed % len(GIVING_UP)])
    assert grade(reply, **FOUR) == grade(final, **FOUR)


@pytest.mark.parametrize("seed", range(10))
def test_in_unknown_words_it_gets_that_grade_or_none(seed):
    reply, final = after_an_attempt(random.Random(seed), UNKNOWN_WORDS)
    assert grade(reply, **FOUR) in (grade(final, **FOUR), ("unreadable", None))


@pytest.mark.parametrize("between", [UNKNOWN_WORDS, "Hups, väärin.", "Uudestaan:", "ผิดแล้ว เอาใหม่"])
@pytest.mark.parametrize("wording", [*WORDINGS, "- **Disk {disk}**: {source} → {target}\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_finished_attempt_in_unknown_words_is_never_judged_as_the_answer(between, wording, gap):
    right, elsewhere = solve(4), solve(4, 0, 1, 2)
    spoilt, short = [*right[:5], (2, 2, 0), *right[6:]], right[:6] + right[7:]
    for attempt, final in product([right, elsewhere, spoilt], [right, elsewhere, spoilt, short]):
        reply = f"{write(attempt, wording)}{gap}{between}\n{gap}{write(final, wording)}"
        assert grade(reply, **FOUR) in (grade(write(final, wording), **FOUR), ("unreadable", None))


def test_an_attempt_may_look_like_a_solution_for_fewer_disks_than_its_heading_states():
    attempt, final = write(solve(2), WORDINGS[1]), write(solve(4), WORDINGS[1])
    reply = f"4 disks\n{attempt}{UNKNOWN_WORDS}\n{final}"
    assert judge(reply, **FOUR).verdict in ("optimal", "unreadable")


@pytest.mark.parametrize(
    "offer", ["Start again? (y/n) y", "Press 1 to start over", "2. Start over"]
)
def test_a_programs_offer_to_start_again_excuses_no_run(offer):
    faulty = write([*solve(3)[:-1], (3, 2, 0)], WORDINGS[0])
    assert judge(f"{faulty}{offer}\n{write(solve(3), WORDINGS[0])}").verdict == "illegal"


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize("moves", FINAL_LISTS)
def test_a_plan_above_the_list_is_no_part_of_it(plan, wording, moves):
    final = write(moves, wording)
    assert grade(f"{plan}\nIn full:\n{final}", **FOUR) == grade(final, **FOUR)


@pytest.mark.parametrize(
    "plan",
    [
        "First move 2 disks from A to B, then the largest to C.\n",
        "Move 2 disks to B.\nMove disk 3 to C.\nMove 2 disks to C.\n\nIn full:\n",
    ],
)
def test_a_plan_does_not_state_the_number_of_disks(plan):
    result = judge(f"Hanoi with 3 disks\n{plan}{write(solve(3)[:3], WORDINGS[0])}")
    assert (result.verdict, result.disks) == ("incomplete", 3)


@pytest.mark.parametrize(
    ("box", "verdict"),
    [(r"A \to C,\ A \to B,\ C \to B,\ A \to C", "incomplete"), ("7", "optimal")],
)
def test_a_box_of_moves_is_the_answer_and_a_box_with_a_count_is_not(box, verdict):
    reply = f"{write(solve(3), WORDINGS[0])}\nSo we get\n\\[ \\boxed{{{box}}} \\]\n"
    assert judge(reply, disks=3).verdict == verdict


SHORT_SENTENCES = ["Good.", "That frees {a}.", "Now {a} to {b} looks {w}.", "Okay, {w} again."]


@pytest.mark.parametrize("seed", range(5))
def test_short_sentences_above_an_announced_answer_are_not_weighed(seed, run):
    above = reasoning(random.Random(seed), SHORT_SENTENCES, count=40)
    explained = run("check", "-", "--explain", stdin=above + ANNOUNCEMENTS[0] + write(solve(3)))
    assert explained.stdout.startswith("optimal")
    assert "behind by" not in explained.stdout
