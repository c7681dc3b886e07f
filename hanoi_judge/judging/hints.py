"""Say what is wrong with one slot of the recursive program, without giving the solution away."""

from hanoi_judge.judging.programs import FIXED, Program, Roles

Hint = tuple[str, str]  # a stable code, and a message

_ROLES = ("source", "target", "spare")
_QUESTIONS = {
    "first": "where must the smaller disks wait while the largest moves?",
    "second": "where are the smaller disks by then, and where must they end up?",
}
_PRINTS = {
    "base_move": "the base case",
    "middle_move": "the move between the two recursive calls",
    "every_move": "the line that prints a move",
}
_STEPS = {
    "1": "first recursive call",
    "m": "move of the largest disk",
    "2": "second recursive call",
}


def hint_for(program: Program, slot: str) -> Hint:
    if slot.endswith("_call"):
        return _call(slot.removesuffix("_call"), getattr(program, slot))
    if slot in _PRINTS:
        return _print(slot, program.base_move if slot == "base_move" else program.middle_move)
    if slot == "order":
        return _order(program.order)
    if program.base_size == 0:
        return (
            "base_case_wrong_size",
            "the recursion stops too late: it moves a disk when none is left",
        )
    return "base_case_wrong_size", "the recursion stops too early: it moves two disks as one"


def _call(which: str, roles: Roles) -> Hint:
    source, target, spare = (_ROLES[role] for role in roles)
    if len(set(roles)) < 3:
        fault = f"is given one peg twice ({source}, {target}, {spare}): which peg is left out?"
    else:
        fault = f"moves the smaller disks from the {source} to the {target}: {_QUESTIONS[which]}"
    return f"{which}_call_wrong_pegs", f"the {which} recursive call {fault}"


def _print(slot: str, move: int | None) -> Hint:
    if move is None:
        return "base_case_prints_nothing", "the base case returns without printing its move"
    if move >= FIXED and slot == "every_move":
        return "every_move_hard_coded", (
            "every move names the same pegs: they are fixed in the line that prints it, or the "
            "recursive calls pass them on unchanged"
        )
    if move >= FIXED:
        return f"{slot}_hard_coded", f"{_PRINTS[slot]} always names the same pegs, not its call's"
    wrong = [
        f"the {_ROLES[role]} peg where it should name the {right}"
        for role, right in zip(divmod(move, 4), _ROLES, strict=False)
        if _ROLES[role] != right
    ]
    return f"{slot}_wrong_peg", f"{_PRINTS[slot]} names {', and '.join(wrong)}"


def _order(order: str) -> Hint:
    for step, name in _STEPS.items():
        if step not in order:
            return "step_missing", f"the {name} is missing"
        if order.count(step) > 1:
            return "step_repeated", f"the {name} is made twice"
    return "steps_out_of_order", (
        "the two recursive calls and the move are in the wrong order: what must be true before "
        "the largest disk can move, and what is left to do after it?"
    )
