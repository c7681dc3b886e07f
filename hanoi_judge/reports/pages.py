"""Fill a template to make one self-contained page."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(page: str, **fields: object) -> str:
    return _environment().get_template(f"{page}.html").render(**fields)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("hanoi_judge.reports"), autoescape=True, undefined=StrictUndefined
    )
