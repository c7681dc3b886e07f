"""The judge, from text to verdict, against a plain simulator and breadth-first search."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hanoi_judge import judge
from tests.helpers import distances_from, legal_moves, letters, write


@st.composite
def games(draw):
    """A puzzle, and moves that are mostly best, sometimes just legal, now and then anything."""
    pegs, disks = draw(st.sampled_from([(3, 1), (3, 2), (3, 3), (3, 4), (4, 3), (5, 2)]))
    rule = draw(st.sampled_from(["classic", "classic", "adjacent", "cyclic"]))
    peg = st.integers(0, pegs - 1)
    position = peg.map(lambda at: (at,) * disks) | st.tuples(*[peg] * disks)
    start, goal = draw(position), draw(position)
    assume(start != goal)
    moves, here = [], start
    for mood in draw(st.lists(st.integers(0, 24), min_size=1, max_size=30)):
        if here == goal and mood < 20:
            break
        options = dict(legal_moves(here, pegs, rule))
        if mood < 22:
            move = min(options, key=lambda m: distances_from(options[m], pegs, rule)[goal])
        elif mood < 24:
            move = draw(st.sampled_from(sorted(options)))
        else:
            move = draw(st.tuples(st.integers(1, disks), peg, peg))
        moves.append(move)
        here = options.get(move, here)
    return pegs, rule, start, goal, moves


def expected(pegs, rule, start, goal, moves):
    def remaining(position):
        return distances_from(position, pegs, rule)[goal]

    here, illegal, detour = start, None, None
    for number, move in enumerate(moves, 1):
        following = dict(legal_moves(here, pegs, rule)).get(move)
        if following is None:
            illegal = number
            break
        if detour is None and remaining(following) >= remaining(here):
            detour = number
        here = following
    fewest = remaining(start)
    partial = round(50 * (max(0, fewest - remaining(here)) / fewest), 2)
    if illegal:
        return "illegal", partial, illegal, detour
    if here == goal and not detour:
        return "optimal", 100, None, None
    if here == goal:
        return "suboptimal", round(60 + 30 * fewest / len(moves), 2), None, detour
    if len(set(goal)) == len(set(here)) == 1 and here != start:
        return "wrong_target", 50, None, detour
    return "incomplete", partial, None, detour


@settings(max_examples=600)
@given(games())
def test_verdict_score_and_findings(game):
    pegs, rule, start, goal, moves = game
    puzzle = {"pegs": pegs, "rule": rule, "start": letters(start), "goal": letters(goal)}
    result = judge(write(moves), disks=len(start), **puzzle)
    findings = [found and found.move for found in (result.first_illegal, result.first_non_optimal)]
    assert (result.verdict, result.score, *findings) == expected(*game)
    assert result.moves == len(moves)
